import pLimit, { type LimitFunction } from 'p-limit';
import { RunError } from '../../core/text/errors.js';
import type { Chunk, ChunkResult, Executor } from '../chunks/batch.js';
import { takeSpare } from './auditions.js';
import { filesIn, type Runner } from './job.js';
import { Death, PlayProcess } from './play-process.js';
import { PlayThread } from './play-thread.js';
import { retrace } from './retrace.js';

function newThread(): Runner {
  return new PlayThread((stream, text) => process[stream].write(text));
}

/**
 * Plays chunks on this machine's threads, each in a process of its own once it has a strategy file to play. A bot
 * that hangs or kills its thread or process is a fault, and the pool goes on.
 */
export class ThreadPool implements Executor {
  private readonly runners: Runner[];
  /** The indices of the runners that are free. */
  private readonly idle: number[];
  private readonly limit: LimitFunction;
  private isClosed = false;

  constructor(readonly slots: number) {
    // There is a spare when strategy files have just been read.
    const spare = takeSpare();
    this.runners = Array.from({ length: slots }, (_, index) =>
      !spare ? newThread() : index === 0 ? spare : new PlayProcess(),
    );
    this.idle = [...this.runners.keys()];
    this.limit = pLimit(slots);
  }

  play(chunk: Chunk): Promise<ChunkResult> {
    return this.limit(async () => {
      const index = this.idle.shift()!;
      try {
        this.checkOpen();
        return await this.playOn(index, chunk).finally(() => this.checkOpen());
      } finally {
        this.idle.push(index);
      }
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.runners.map((runner) => runner.close()));
  }

  private async playOn(index: number, chunk: Chunk): Promise<ChunkResult> {
    const runner = this.runners[index];
    const needsProcess = filesIn(chunk).length > 0;
    if (runner.isSpent || (needsProcess && runner instanceof PlayThread)) {
      await runner.close();
      this.checkOpen();
      this.runners[index] = needsProcess ? new PlayProcess() : newThread();
    }
    try {
      return await this.runners[index].run(chunk);
    } catch (error) {
      if (!(error instanceof Death) || this.isClosed) throw error;
      return retrace(chunk, (this.runners[index] = new PlayProcess()));
    }
  }

  /** What closing the pool does to a chunk is no bot's fault. */
  private checkOpen(): void {
    if (this.isClosed) throw new RunError('The threads were stopped before the chunk was played.');
  }
}
