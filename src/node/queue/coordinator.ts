import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { RunError } from '../../core/text/errors.js';
import { withoutPassword } from './url.js';
import type { Chunk, ChunkResult, Executor } from '../../core/chunks/batch.js';
import { commandLine } from '../../output/command-words.js';
import { VERSION } from '../files/installation.js';
import { announce, audit, liveRuns, QUEUE_OPTIONS, receive, removeRun } from './board.js';
import type { Message, Notice, Order, Outcome } from './board.js';
import { BundleSender } from './bundles.js';
import { Casualties } from './casualties.js';
import { briefly, connect, isRefusal, reasonOf, RETRY_MS, unusable, withFix } from './connection.js';
import { EvictionWatch } from './eviction.js';
import { ProofMaker } from './proofs.js';
import { Roster, unlikeText } from './roster.js';

const TICK_MS = 500;
const PATIENCE_MS = 2000;
const REMINDER_MS = 30_000;
/** Results are committed in order, so the other threads need work in hand while a dead worker's chunk is retaken. */
const SLOTS_A_THREAD = 6;
/** The ticks for which a server may leave audits unanswered and still count as reached. */
const UNANSWERED_TICKS = 8;
/** How often a bundle is sent, with no chunk finished in between, before the server is given up on. */
const MOST_SENDINGS = 20;

interface Pending {
  readonly order: Order;
  resolve(result: ChunkResult): void;
  reject(error: Error): void;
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
  /** The jobs that have gone to the server, until an audit finds them gone. */
  private readonly placed = new Set<string>();
  private readonly roster = new Roster();
  private readonly casualties = new Casualties((job) => this.pending.get(job)?.order);
  private readonly evictions = new EvictionWatch((what) => this.warn(`${this.title} ${what}`));
  private readonly bundles: BundleSender;
  /** By digest, since a chunk was last finished. */
  private readonly sendings = new Map<string, number>();
  private readonly queue: Queue<Order>;
  /** Takes no job, but puts back those of dead workers. A worker doing so would write after the run's end. */
  private readonly rescuer: Worker;
  private readonly inbox: Redis;
  private readonly closing = new AbortController();
  private readonly proofs = new ProofMaker((text) => this.warn(text), this.closing.signal);
  /** The workers whose bots play otherwise, once each has been told of. */
  private readonly leftOut = new Set<string>();
  private failure?: RunError;
  private complaint = { text: '', at: -Infinity };
  private servedAt = performance.now();
  private unanswered = 0;

  constructor(
    private readonly url: string,
    private readonly redis: Redis,
    private readonly notice: Notice,
    private readonly warn: (text: string) => void,
  ) {
    const shared = { ...QUEUE_OPTIONS, connection: redis };
    this.queue = new Queue(notice.id, { ...shared, streams: { events: { maxLen: 100 } } });
    this.rescuer = new Worker(notice.id, null, {
      ...shared,
      autorun: false,
      stalledInterval: TICK_MS,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
    });
    this.inbox = redis.duplicate();
    this.bundles = new BundleSender(redis, notice.id, this.closing.signal, (why) => this.fail(`${this.title} ${why}`));
    // A lost connection is reported once, by `explainWait`.
    this.queue.on('error', (error) => this.failIfRefused(error));
    this.rescuer.on('error', (error) => this.failIfRefused(error));
    this.inbox.on('error', (error) => this.failIfRefused(error));
    for (const connection of [redis, this.inbox]) {
      connection.on('close', () => {
        this.evictions.noteBreak();
        this.roster.clear(); // a worker that leaves meanwhile cannot say so
      });
    }
  }

  async start(): Promise<void> {
    await this.evictions.askPolicy(this.redis);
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

  async play(whole: Chunk): Promise<ChunkResult> {
    const { bundles, ...chunk } = whole;
    const proofs = await this.proofs.proofsFor(whole);
    if (this.failure) throw this.failure;
    const job = randomUUID();
    const order = { ...chunk, proofs, digests: this.bundles.offer(bundles) };
    return new Promise((resolve, reject) => {
      this.pending.set(job, { order, resolve, reject });
      void this.add(job, order);
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.inbox.disconnect();
    await this.proofs.close();
    await briefly(Promise.all([this.rescuer.close(true), this.queue.close()]));
    await briefly(removeRun(this.redis, this.notice.id, [...this.placed]));
    this.redis.disconnect();
  }

  private async add(job: string, order: Order): Promise<void> {
    if (this.closing.signal.aborted) return;
    await this.queue.add('chunk', order, { jobId: job }).catch((error) => this.failIfRefused(error));
    this.placed.add(job);
  }

  private take(message: Message): void {
    if ('job' in message) return this.settle(message.job, message);
    if ('gone' in message) return this.review(message.gone);
    if ('wanted' in message) return void this.supply(message.wanted).catch((error) => this.failIfRefused(error));
    this.roster.hear(message);
    if (message.refusal === 'play' && !this.leftOut.has(message.worker)) {
      this.leftOut.add(message.worker);
      this.warn(unlikeText(message));
    }
    this.casualties.revive(message.worker);
  }

  private settle(job: string, outcome: Outcome): void {
    const pending = this.pending.get(job);
    if (!pending) return;
    this.pending.delete(job);
    this.casualties.acquit(pending.order);
    this.sendings.clear();
    if ('result' in outcome) pending.resolve(outcome.result);
    else pending.reject(new RunError(outcome.failure));
  }

  /** Acts on an audit: adds again the jobs that were lost, and counts the workers that were. */
  private review(gone: readonly string[]): void {
    this.unanswered = 0;
    for (const job of gone) {
      const order = this.placed.delete(job) && this.pending.get(job)?.order;
      if (!order) continue;
      this.evictions.noteLoss();
      void this.add(job, order);
    }
    for (const last of this.roster.dropSilent()) {
      const verdict = this.casualties.bury(last);
      if (verdict) this.fail(verdict);
    }
  }

  private async supply(digest: string): Promise<void> {
    if (!(await this.bundles.send(digest))) return;
    const times = (this.sendings.get(digest) ?? 0) + 1;
    this.sendings.set(digest, times);
    if (times < MOST_SENDINGS) return;
    this.fail(
      `${this.title} keeps dropping the run's code or models. Free some of its memory, or raise its maxmemory.`,
    );
  }

  /** Renews the lease and the queue's settings, and asks what the server has lost. */
  private async restore(): Promise<void> {
    const { redis, queue, notice } = this;
    const [wasListed] = await Promise.all([
      announce(redis, notice),
      redis.hset(queue.keys.meta, queue.metaValues),
      this.bundles.keepOnly([...this.pending.values()].map(({ order }) => order)),
      audit(redis, notice.id, [...this.placed]),
    ]);
    this.evictions.noteRenewal();
    if (!wasListed) this.evictions.noteLoss();
  }

  private get title(): string {
    return `The queue at ${withoutPassword(this.url)}`;
  }

  private explainWait(): void {
    const now = performance.now();
    const connected = this.redis.status === 'ready' && this.unanswered++ < UNANSWERED_TICKS;
    if (connected && this.roster.threads > 0) [this.servedAt, this.complaint.text] = [now, ''];
    if (now - this.servedAt < PATIENCE_MS) return;
    const idle = this.roster.whyIdle(commandLine(['worker', '--queue', withoutPassword(this.url)]));
    const text = connected
      ? [`Waiting for a worker. ${idle}`, this.casualties.account].filter(Boolean).join('\n')
      : `${this.title} cannot be reached. The run goes on when it is back.`;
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

  private failIfRefused(error: unknown): void {
    if (isRefusal(error)) this.fail(`${this.title} refused: ${withFix(reasonOf(error, this.redis))}`);
  }

  private fail(why: string): void {
    this.failure ??= new RunError(why);
    for (const { reject } of this.pending.values()) reject(this.failure);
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
    throw unusable(url, error, redis);
  }
}
