import { hostname } from 'node:os';
import { WaitingError, Worker, type Job } from 'bullmq';
import type { Redis } from 'ioredis';
import type { LimitFunction } from 'p-limit';
import { isData, needsCode, needsProgram } from '../../core/chunks/entrant.js';
import { messageOf } from '../../core/text/errors.js';
import { playersIn, type Chunk } from '../../core/chunks/batch.js';
import { ThreadPool } from '../threads/pool.js';
import { VERSION } from '../files/installation.js';
import { post, QUEUE_OPTIONS, type Notice, type Order, type Outcome, type Refusal } from './board.js';
import { BundleFetcher, type BundleCache } from './bundles.js';
import { MOST_DEATHS } from './casualties.js';
import { ProofChecker } from './proofs.js';
import { briefly, isRefusal, reasonOf, RETRY_MS, withFix } from './connection.js';

/** How long a dead worker keeps a chunk. A live one that is late in renewing only has the chunk played twice. */
const LOCK_MS = 2500;
/** BullMQ keeps trying, so a refusal that has not come again for this long is over. */
const DENIAL_MS = 3000;

/** What a worker brings to every run that it serves. */
export interface Workshop {
  readonly name: string;
  readonly redis: Redis;
  readonly allowCode: boolean;
  /** Shares the worker's threads between the runs. */
  readonly limit: LimitFunction;
  readonly cache: BundleCache;
  /** By run. */
  readonly shifts: Map<string, Shift>;
  readonly say: (text: string) => void;
  /** Tells the worker's user of an error, if it is the server's refusal. */
  readonly complain: (error: unknown) => void;
}

function holdsCode({ batch, digests, proofs = [] }: Order): boolean {
  const players = [batch, ...proofs.map((proof) => proof.batch)].flatMap(playersIn);
  // A chunk is not trusted to be well formed: one player could name both a built-in strategy and a program.
  return Object.keys(digests).some((hash) => !isData(hash)) || players.some(needsCode) || players.some(needsProgram);
}

/** Does `work` while holding every one of `limit`'s places. */
function alone<T>(limit: LimitFunction, work: () => Promise<T>): Promise<T> {
  let release: () => void;
  const done = new Promise<void>((resolve) => (release = resolve));
  for (let place = 1; place < limit.concurrency; place++) void limit(() => done);
  return limit(work).finally(() => release());
}

/** A worker's service to one run. It has threads of its own, so that the run's code and programs end with it. */
export class Shift {
  /** Whether it lost its connection while starting, and so must be replaced. */
  broken = false;
  /** When its run was last on the board. */
  seenAt = performance.now();
  private refusal?: Refusal;
  private denial?: { text: string; at: number };
  /** How a bot here differs from the run's. */
  private objection?: string;
  private readonly proofs = new ProofChecker();
  private consumer?: Worker<Order>;
  private pool?: ThreadPool;
  private stopping?: Promise<void>;
  private readonly held = new Set<Job<Order>>();
  private readonly playing = new Set<Job<Order>>();
  private readonly fetcher: BundleFetcher;

  constructor(
    private readonly run: Notice,
    private readonly shop: Workshop,
  ) {
    this.fetcher = new BundleFetcher(shop.redis, run.id, shop.cache);
    if (run.version !== VERSION) {
      this.refuse('version', `it is on capicu ${run.version}, and this worker on ${VERSION}`);
      return;
    }
    this.consumer = new Worker<Order>(run.id, (job) => this.take(job), {
      ...QUEUE_OPTIONS,
      connection: shop.redis,
      autorun: false,
      concurrency: shop.limit.concurrency,
      lockDuration: LOCK_MS,
      lockRenewTime: LOCK_MS / 3,
      runRetryDelay: RETRY_MS,
      drainDelay: 1,
      skipStalledCheck: true,
      removeOnComplete: { count: 0 },
      removeOnFail: { count: 0 },
    });
    this.consumer.on('error', (error) => this.noteDenial(error));
    this.consumer.run().catch(() => (this.broken = true));
  }

  /** Tells the run what this worker offers. */
  report(threads = this.shop.limit.concurrency): Promise<void> {
    const { redis, name: worker } = this.shop;
    const denial = this.denial && performance.now() - this.denial.at < DENIAL_MS ? this.denial.text : undefined;
    return post(redis, this.run.id, {
      worker,
      version: VERSION,
      threads,
      refusal: this.refusal ?? (denial ? 'access' : undefined),
      denial: this.objection ?? denial,
      host: hostname(),
      playing: [...this.playing].map((job) => job.id!),
      shared: this.shop.shifts.size > 1,
    });
  }

  /** Hands back the chunks that it holds, and ends its threads. */
  stop(): Promise<void> {
    return (this.stopping ??= this.windUp());
  }

  private async windUp(): Promise<void> {
    this.fetcher.stop();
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

  /** Other errors are of lost locks and jobs, which are the run's to make good. */
  private noteDenial(error: unknown): void {
    if (!isRefusal(error)) return;
    this.denial = { text: withFix(reasonOf(error, this.shop.redis)), at: performance.now() };
    this.shop.complain(error);
  }

  private async take(job: Job<Order>): Promise<void> {
    if (!job.data.batch) return; // the server lost its data, and the run will add it again
    if (!this.shop.allowCode && holdsCode(job.data)) {
      this.refuse('code', 'it has a strategy file or a program, which needs --allow-code');
    }
    if (this.stopping) {
      await job.moveToWait(job.token);
      throw new WaitingError();
    }
    this.held.add(job);
    const outcome = await this.fulfil(job);
    this.held.delete(job);
    if (!outcome || this.stopping) throw new WaitingError();
    // Not awaited, to save a round trip. If the result is lost, the run adds the job again.
    post(this.shop.redis, this.run.id, { job: job.id!, ...outcome }).catch(() => {});
  }

  private async fulfil(job: Job<Order>): Promise<Outcome | undefined> {
    const { digests, batch, from, sets, moveTimeout } = job.data;
    const { limit } = this.shop;
    try {
      const chunk = { batch, from, sets, moveTimeout, bundles: await this.fetcher.fetch(digests) };
      const play = (): Promise<Outcome | undefined> => this.play(job, chunk);
      // A chunk has the worker to itself for its last chance, so that it cannot be blamed for another's crash.
      return await (job.stalledCounter >= MOST_DEATHS - 1 ? alone(limit, play) : limit(play));
    } catch (error) {
      return { failure: `The worker on ${hostname()} failed. ${messageOf(error)}` };
    }
  }

  private async play(job: Job<Order>, chunk: Chunk): Promise<Outcome | undefined> {
    if (this.stopping) return undefined;
    if (!this.pool) this.shop.say(`Playing for ${this.title}.`);
    this.pool ??= new ThreadPool(this.shop.limit.concurrency);
    this.playing.add(job);
    // Users' code may end the process before the next regular report.
    if (holdsCode(job.data)) this.report().catch(() => {});
    try {
      const { bundles, moveTimeout } = chunk;
      const objection = await this.proofs.objection(job.data.proofs ?? [], {
        executor: this.pool,
        bundles,
        moveTimeout,
      });
      if (!objection) return { result: await this.pool.play(chunk) };
      this.objection = objection;
      this.refuse('play', objection.replace(' there', ' here'));
      await this.stop();
      await this.report();
      return undefined;
    } finally {
      this.playing.delete(job);
    }
  }
}
