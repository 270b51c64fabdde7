import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import pLimit from 'p-limit';
import { withoutPassword } from './url.js';
import { liveRuns, type Notice } from './board.js';
import { briefly, connect, reasonOf, unusable } from './connection.js';
import { Shift, type Workshop } from './shift.js';

const LOOK_MS = 200;

interface WorkerSettings {
  readonly threads: number;
  readonly allowCode: boolean;
  readonly signal: AbortSignal;
  readonly say: (text: string) => void;
}

/** Keeps one shift for each run under way. */
async function follow(runs: readonly Notice[], shifts: Map<string, Shift>, shop: Workshop): Promise<void> {
  for (const [id, shift] of shifts) {
    if (!shift.broken && runs.some((run) => run.id === id)) continue;
    shifts.delete(id);
    void shift.stop();
  }
  for (const run of runs) if (!shifts.has(run.id)) shifts.set(run.id, new Shift(run, shop));
  await Promise.all([...shifts.values()].map((shift) => shift.report()));
}

async function watchRuns(shifts: Map<string, Shift>, shop: Workshop, signal: AbortSignal): Promise<void> {
  let lastReason = '';
  while (!signal.aborted) {
    try {
      const runs = await liveRuns(shop.redis);
      if (!signal.aborted) await follow(runs, shifts, shop);
      lastReason = '';
    } catch (error) {
      const reason = reasonOf(error, shop.redis);
      if (reason !== lastReason && !signal.aborted) shop.say(`The queue failed: ${reason}. Trying again.`);
      lastReason = reason;
    }
    await sleep(LOOK_MS);
  }
}

function reportBreaks(redis: Redis, say: (text: string) => void): void {
  redis.once('reconnecting', () => {
    say('Lost the queue. Waiting for it to come back.');
    redis.once('ready', () => {
      say('The queue is back.');
      reportBreaks(redis, say);
    });
  });
}

/** Plays chunks for every run on a server, until the signal. */
export async function serve(url: string, { threads, allowCode, signal, say }: WorkerSettings): Promise<void> {
  const redis = await connect(url);
  try {
    await liveRuns(redis).catch((error) => Promise.reject(unusable(url, reasonOf(error, redis))));
    redis.setMaxListeners(0); // each run's queue listens
    reportBreaks(redis, say);
    const offer = `${threads} ${threads === 1 ? 'thread' : 'threads'}, ${allowCode ? 'any code' : 'built-in strategies only'}`;
    say(`Waiting for runs at ${withoutPassword(url)} (${offer}).`);

    const shifts = new Map<string, Shift>();
    void watchRuns(shifts, { name: randomUUID(), redis, allowCode, limit: pLimit(threads), say }, signal);
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    await Promise.all([...shifts.values()].flatMap((shift) => [shift.stop(), briefly(shift.report(0))]));
  } finally {
    redis.disconnect();
  }
}
