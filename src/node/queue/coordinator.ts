import { createHash, randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { RunError } from '../../core/text/errors.js';
import { withoutPassword } from './url.js';
import type { Chunk, ChunkResult, Executor } from '../chunks/batch.js';
import { commandLine } from '../chunks/commands.js';
import { VERSION } from '../files/installation.js';
import { announce, liveRuns, missingJobs, PREFIX, receive, removeRun, type Message, type Notice } from './board.js';
import { briefly, connect, reasonOf, RETRY_MS, unusable } from './connection.js';
import { Roster } from './roster.js';

const TICK_MS = 500;
const PATIENCE_MS = 2000;
const REMINDER_MS = 30_000;
/** Results are committed in order, so the other threads need work in hand while a dead worker's chunk is retaken. */
const SLOTS_A_THREAD = 6;

interface Pending {
  readonly chunk: Chunk;
  readonly waiting: { resolve(result: ChunkResult): void; reject(error: Error): void }[];
}

function diedHere({ host, pid }: Notice): boolean {
  try {
    if (host === hostname()) process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}

/** Hands chunks to workers. It alone knows what is still wanted, so the server may lose or repeat anything. */
class Coordinator implements Executor {
  private readonly pending = new Map<string, Pending>();
  private readonly roster = new Roster();
  private readonly queue: Queue<Chunk>;
  /** Takes no job, but puts back those of dead workers. A worker doing so would write after the run's end. */
  private readonly rescuer: Worker;
  private readonly inbox: Redis;
  private readonly closing = new AbortController();
  private failure?: RunError;
  private complaint = { text: '', at: -Infinity };
  private servedAt = performance.now();

  constructor(
    private readonly url: string,
    private readonly redis: Redis,
    private readonly notice: Notice,
    private readonly warn: (text: string) => void,
  ) {
    const shared = { connection: redis, prefix: PREFIX };
    const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
    this.queue = new Queue(notice.id, { ...shared, defaultJobOptions, streams: { events: { maxLen: 100 } } });
    this.rescuer = new Worker(notice.id, null, {
      ...shared,
      autorun: false,
      stalledInterval: TICK_MS,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    this.inbox = redis.duplicate();
    // A lost connection is reported once, by `explainWait`.
    this.queue.on('error', () => {});
    this.rescuer.on('error', () => {});
    this.inbox.on('error', () => {});
  }

  async start(): Promise<void> {
    await Promise.all([this.queue.waitUntilReady(), this.rescuer.waitUntilReady()]);
    await this.rescuer.startStalledCheckTimer();
    void this.repeat(0, async () =>
      (await receive(this.inbox, this.notice.id)).forEach((message) => this.take(message)),
    );
    void this.repeat(TICK_MS, () => this.restore());
    void this.repeat(TICK_MS, () => this.explainWait());
  }

  get slots(): number {
    return Math.max(1, this.roster.threads * SLOTS_A_THREAD);
  }

  play(chunk: Chunk): Promise<ChunkResult> {
    if (this.failure) return Promise.reject(this.failure);
    const job = createHash('sha256').update(JSON.stringify(chunk)).digest('hex');
    if (!this.pending.has(job)) {
      this.pending.set(job, { chunk, waiting: [] });
      this.add(job).catch((error) => this.failIfRefused(error));
    }
    return new Promise((resolve, reject) => this.pending.get(job)!.waiting.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.inbox.disconnect();
    await briefly(Promise.all([this.rescuer.close(true), this.queue.close()]));
    await briefly(removeRun(this.redis, this.notice.id));
    this.redis.disconnect();
  }

  private async add(job: string): Promise<void> {
    const chunk = this.pending.get(job)?.chunk;
    if (chunk && !this.closing.signal.aborted) await this.queue.add('chunk', chunk, { jobId: job });
  }

  private take(message: Message): void {
    if (!('job' in message)) return this.roster.hear(message);
    for (const { resolve, reject } of this.pending.get(message.job)?.waiting ?? []) {
      if ('result' in message) resolve(message.result);
      else reject(new RunError(message.failure));
    }
    this.pending.delete(message.job);
  }

  /** Renews the lease, and adds again whatever a restart or a broken connection has lost. */
  private async restore(): Promise<void> {
    const [, missing] = await Promise.all([
      announce(this.redis, this.notice),
      missingJobs(this.redis, this.notice.id, [...this.pending.keys()]),
    ]);
    // A job that has only just finished is missing too, with its result on the way.
    if (missing.length > 0) await sleep(RETRY_MS, undefined, { signal: this.closing.signal });
    await Promise.all(missing.map((job) => this.add(job)));
  }

  private explainWait(): void {
    const [now, server] = [performance.now(), withoutPassword(this.url)];
    const connected = this.redis.status === 'ready';
    this.roster.forgetSilent();
    if (connected && this.roster.threads > 0) [this.servedAt, this.complaint.text] = [now, ''];
    if (now - this.servedAt < PATIENCE_MS) return;
    const text = connected
      ? `Waiting for a worker. ${this.roster.whyIdle(commandLine(['worker', '--queue', server]))}`
      : `The queue at ${server} cannot be reached. The run goes on when it is back.`;
    if (text === this.complaint.text && now - this.complaint.at < REMINDER_MS) return;
    this.complaint = { text, at: now };
    this.warn(text);
  }

  private async repeat(pause: number, step: () => Promise<void> | void): Promise<void> {
    const { signal } = this.closing;
    const rest = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {});
    while (!signal.aborted) {
      try {
        await step();
        if (pause > 0) await rest(pause);
      } catch (error) {
        this.failIfRefused(error);
        await rest(RETRY_MS);
      }
    }
  }

  /** A broken connection mends itself. A server that answers no, being full or forbidding, ends the run. */
  private failIfRefused(error: unknown): void {
    if ((error as Error).name !== 'ReplyError') return;
    this.failure ??= new RunError(`The queue at ${withoutPassword(this.url)} refused: ${reasonOf(error, this.redis)}.`);
    for (const { waiting } of this.pending.values()) for (const { reject } of waiting) reject(this.failure);
    this.pending.clear();
  }
}

/** An executor whose chunks are played by `capicu worker` processes. */
export async function openQueue(url: string, warn: (text: string) => void): Promise<Executor> {
  const redis = await connect(url);
  const notice = { id: randomUUID(), version: VERSION, host: hostname(), pid: process.pid };
  let coordinator: Coordinator | undefined;
  try {
    for (const run of await liveRuns(redis)) if (diedHere(run)) await removeRun(redis, run.id);
    await announce(redis, notice);
    coordinator = new Coordinator(url, redis, notice, warn);
    await coordinator.start();
    return coordinator;
  } catch (error) {
    await coordinator?.close();
    redis.disconnect();
    throw unusable(url, reasonOf(error, redis));
  }
}
