import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import pLimit from 'p-limit';
import { withoutPassword } from './url.js';
import { liveRuns, type Notice } from './board.js';
import { newBundleCache } from './bundles.js';
import { briefly, connect, isRefusal, reasonOf, unusable, withFix } from './connection.js';
import { Shift, type Workshop } from './shift.js';

const LOOK_MS = 200;
/** A run that has left the board may only have been evicted from it, so its threads are kept for a while. */
const GRACE_MS = 1500;
const REMINDER_MS = 30_000;

interface WorkerSettings {
  readonly threads: number;
  readonly allowCode: boolean;
  readonly signal: AbortSignal;
  readonly say: (text: string) => void;
}

/** Says what is wrong with the server, without repeating itself at every retry. */
class Troubles {
  private readonly saidAt = new Map<string, number>();
  private isCutOff = false;

  constructor(
    private readonly redis: Redis,
    private readonly say: (text: string) => void,
  ) {
    redis.on('error', (error) => this.note(error));
    redis.on('reconnecting', () => {
      if (!this.isCutOff) say('Lost the queue. Waiting for it to come back.');
      this.isCutOff = true;
    });
  }

  /** Other errors are of a broken connection, which is told of once. */
  note(error: unknown): void {
    if (isRefusal(error)) this.tell(error);
  }

  tell(error: unknown): void {
    const reason = reasonOf(error, this.redis);
    if (performance.now() - (this.saidAt.get(reason) ?? -Infinity) < REMINDER_MS) return;
    this.saidAt.set(reason, performance.now());
    this.say(`The queue ${isRefusal(error) ? 'refuses this worker' : 'failed'}: ${withFix(reason)}`);
  }

  answered(): void {
    if (this.isCutOff) this.say('The queue is back.');
    this.isCutOff = false;
  }
}

/** Keeps one shift for each run under way. */
async function follow(runs: readonly Notice[], shop: Workshop): Promise<void> {
  const { shifts } = shop;
  for (const [id, shift] of shifts) {
    if (runs.some((run) => run.id === id)) shift.seenAt = performance.now();
    if (!shift.broken && performance.now() - shift.seenAt < GRACE_MS) continue;
    shifts.delete(id);
    void shift.stop();
  }
  for (const run of runs) if (!shifts.has(run.id)) shifts.set(run.id, new Shift(run, shop));
  await Promise.all([...shifts.values()].map((shift) => shift.report()));
}

async function watchRuns(shop: Workshop, troubles: Troubles, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    try {
      const runs = await liveRuns(shop.redis);
      if (signal.aborted) return;
      troubles.answered();
      await follow(runs, shop);
    } catch (error) {
      if (!signal.aborted) troubles.tell(error);
    }
    await sleep(LOOK_MS);
  }
}

/** Plays chunks for every run on a server, until the signal. */
export async function serve(url: string, { threads, allowCode, signal, say }: WorkerSettings): Promise<void> {
  const redis = await connect(url);
  try {
    await liveRuns(redis).catch((error) => Promise.reject(unusable(url, error, redis)));
    redis.setMaxListeners(0); // each run's queue listens
    const troubles = new Troubles(redis, say);
    const offer = `${threads} ${threads === 1 ? 'thread' : 'threads'}, ${allowCode ? 'any code' : 'built-in strategies only'}`;
    say(`Waiting for runs at ${withoutPassword(url)} (${offer}).`);

    const shifts = new Map<string, Shift>();
    const complain = (error: unknown): void => troubles.note(error);
    const means = { redis, limit: pLimit(threads), cache: newBundleCache(), shifts };
    void watchRuns({ name: randomUUID(), allowCode, say, complain, ...means }, troubles, signal);
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener('abort', resolve));
    await Promise.all([...shifts.values()].flatMap((shift) => [shift.stop(), briefly(shift.report(0))]));
  } finally {
    redis.disconnect();
  }
}
