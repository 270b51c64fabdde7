import { hostname } from 'node:os';
import { WaitingError, Worker, type Job } from 'bullmq';
import type { Redis } from 'ioredis';
import type { LimitFunction } from 'p-limit';
import { MODEL_MARK, needsCode, needsProgram } from '../entrants/entrant.js';
import { messageOf } from '../../core/text/errors.js';
import { playersIn, type Chunk } from '../chunks/batch.js';
import { ThreadPool } from '../threads/pool.js';
import { VERSION } from '../files/installation.js';
import { post, PREFIX, type Notice, type Outcome, type Refusal } from './board.js';
import { briefly, RETRY_MS } from './connection.js';

/** How long a dead worker keeps a chunk. A live one that is late in renewing only has the chunk played twice. */
const LOCK_MS = 2500;

/** What a worker brings to every run that it serves. */
export interface Workshop {
  readonly name: string;
  readonly redis: Redis;
  readonly allowCode: boolean;
  /** Shares the worker's threads between the runs. */
  readonly limit: LimitFunction;
  readonly say: (text: string) => void;
}

function holdsCode({ batch, bundles }: Chunk): boolean {
  const players = playersIn(batch);
  // A chunk is not trusted to be well formed: one player could name both a built-in strategy and a program.
  return (
    Object.keys(bundles).some((hash) => !hash.startsWith(MODEL_MARK)) ||
    players.some(needsCode) ||
    players.some(needsProgram)
  );
}

/** A worker's service to one run. It has threads of its own, so that the run's code and programs end with it. */
export class Shift {
  /** Whether it lost its connection while starting, and so must be replaced. */
  broken = false;
  private refusal?: Refusal;
  private consumer?: Worker<Chunk>;
  private pool?: ThreadPool;
  private stopping?: Promise<void>;
  private readonly held = new Set<Job<Chunk>>();

  constructor(
    private readonly run: Notice,
    private readonly shop: Workshop,
  ) {
    if (run.version !== VERSION) {
      this.refuse('version', `it is on capicu ${run.version}, and this worker on ${VERSION}`);
      return;
    }
    this.consumer = new Worker<Chunk>(run.id, (job) => this.take(job), {
      connection: shop.redis,
      prefix: PREFIX,
      autorun: false,
      concurrency: shop.limit.concurrency,
      lockDuration: LOCK_MS,
      lockRenewTime: LOCK_MS / 3,
      runRetryDelay: RETRY_MS,
      drainDelay: 1,
      skipStalledCheck: true,
    });
    this.consumer.on('error', () => {}); // lost locks and jobs are the run's to make good
    this.consumer.run().catch(() => (this.broken = true));
  }

  /** Tells the run what this worker offers. */
  report(threads = this.shop.limit.concurrency): Promise<void> {
    const { redis, name: worker } = this.shop;
    return post(redis, this.run.id, { worker, version: VERSION, threads, refusal: this.refusal });
  }

  /** Hands back the chunks that it holds, and ends its threads. */
  stop(): Promise<void> {
    return (this.stopping ??= this.windUp());
  }

  private async windUp(): Promise<void> {
    await this.consumer?.pause(true);
    await briefly(Promise.allSettled([...this.held].map((job) => job.moveToWait(job.token))));
    await Promise.all([this.consumer && briefly(this.consumer.close(true)), this.pool?.close()]);
  }

  private get title(): string {
    return `run ${this.run.id.slice(0, 8)} from ${this.run.host}`;
  }

  private refuse(refusal: Refusal, why: string): void {
    if (!this.refusal) this.shop.say(`Refusing ${this.title}: ${why}.`);
    this.refusal = refusal;
    void this.stop();
  }

  private async take(job: Job<Chunk>): Promise<void> {
    if (!this.shop.allowCode && holdsCode(job.data)) {
      this.refuse('code', 'it has a strategy file or a program, which needs --allow-code');
    }
    if (this.stopping) {
      await job.moveToWait(job.token);
      throw new WaitingError();
    }
    this.held.add(job);
    const outcome = await this.shop.limit(() => this.play(job.data));
    this.held.delete(job);
    if (!outcome || this.stopping) throw new WaitingError();
    // Not awaited, to save a round trip. If the result is lost, the run adds the job again.
    post(this.shop.redis, this.run.id, { job: job.id!, ...outcome }).catch(() => {});
  }

  private async play(chunk: Chunk): Promise<Outcome | undefined> {
    if (this.stopping) return undefined;
    try {
      if (!this.pool) this.shop.say(`Playing for ${this.title}.`);
      this.pool ??= new ThreadPool(this.shop.limit.concurrency);
      return { result: await this.pool.play(chunk) };
    } catch (error) {
      return { failure: `The worker on ${hostname()} failed. ${messageOf(error)}` };
    }
  }
}
