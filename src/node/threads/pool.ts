import pLimit, { type LimitFunction } from 'p-limit';
import { RunError } from '../../core/text/errors.js';
import type { Chunk, ChunkResult, Executor } from '../../core/chunks/batch.js';
import { takeSpare } from './auditions.js';
import { filesIn, type Errand, type Job, type JobResult, type Runner } from './job.js';
import { Death, PlayProcess } from './play-process.js';
import { PlayThread } from './play-thread.js';
import { retrace } from './retrace.js';

function newThread(): Runner {
  return new PlayThread((stream, text) => process[stream].write(text));
}

/**
 * Plays chunks and runs errands on this machine's threads, each in a process of its own once it has a strategy file to play. A bot
 * that hangs or kills its thread or process is a fault, and the pool goes on.
 */
export class ThreadPool implements Executor {
  private readonly runners: (Runner | undefined)[];
  /** The indices of the runners that are free. */
  private readonly idle: number[];
  private readonly limit: LimitFunction;
  private isClosed = false;

  /** Threads past the first `ready` start only when they are needed. */
  constructor(
    readonly slots: number,
    ready = slots,
  ) {
    // There is a spare when strategy files have just been read.
    const spare = takeSpare();
    this.runners = Array.from({ length: slots }, (_, index) =>
      index >= ready ? undefined : !spare ? newThread() : index === 0 ? spare : new PlayProcess(),
    );
    this.idle = [...this.runners.keys()];
    this.limit = pLimit(slots);
  }

  play(chunk: Chunk): Promise<ChunkResult> {
    return this.run(chunk);
  }

  /** Rejects with the policy's fault, if it has one. */
  async runErrand<Value>(errand: Errand): Promise<{ value: Value; seconds: number; warnings: readonly string[] }> {
    const { fault, value, seconds, warnings = [] } = await this.run(errand);
    if (fault) throw new RunError([fault.what, fault.detail].filter(Boolean).join('\n'));
    return { value: value as Value, seconds, warnings };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.runners.map(async (runner) => runner?.close()));
  }

  private run(job: Job): Promise<JobResult> {
    return this.limit(async () => {
      const index = this.idle.shift()!;
      try {
        this.checkOpen();
        return await this.runOn(index, job).finally(() => this.checkOpen());
      } finally {
        this.idle.unshift(index);
      }
    });
  }

  private async runOn(index: number, job: Job): Promise<JobResult> {
    let runner = this.runners[index];
    const needsProcess = filesIn(job).length > 0;
    if (!runner || runner.isSpent || (needsProcess && runner instanceof PlayThread)) {
      await runner?.close();
      this.checkOpen();
      runner = this.runners[index] = needsProcess ? new PlayProcess() : newThread();
    }
    try {
      return await runner.run(job);
    } catch (error) {
      if (!(error instanceof Death) || this.isClosed) throw error;
      return retrace(job, (this.runners[index] = new PlayProcess()));
    }
  }

  /** What closing the pool does to a chunk is no bot's fault. */
  private checkOpen(): void {
    if (this.isClosed) throw new RunError('The threads were stopped before the chunk was played.');
  }
}
