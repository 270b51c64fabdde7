import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { messageOf, RunError } from '../input/errors.js';
import type { Chunk, ChunkResult, Executor } from './batch.js';

/** Plays chunks on this machine's threads. */
export class ThreadPool implements Executor {
  private readonly pool: Piscina<Chunk, ChunkResult>;

  constructor(readonly slots: number) {
    // The turn loop, the view and a strategy are faster compiled as one, which V8's usual budget has no room for.
    setFlagsFromString('--max-inlined-bytecode-size=1000');
    setFlagsFromString('--max-inlined-bytecode-size-cumulative=3000');
    this.pool = new Piscina({
      filename: new URL('./thread.js', import.meta.url).href,
      minThreads: slots,
      maxThreads: slots,
      // Left alone, V8 grows each thread's young heap as a run goes on, and memory with it.
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
      // The host program's flags, such as --input-type, need not suit a thread.
      execArgv: [],
    });
    // A thread that dies between chunks is replaced; one that dies in a chunk fails that chunk.
    this.pool.on('error', () => {});
  }

  async play(chunk: Chunk): Promise<ChunkResult> {
    try {
      return await this.pool.run(chunk);
    } catch (error) {
      throw new RunError(`A thread stopped while playing: ${messageOf(error)}`);
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}
