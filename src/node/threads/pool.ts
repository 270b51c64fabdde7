import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import pLimit, { type LimitFunction } from 'p-limit';
import { Piscina } from 'piscina';
import { needsCode, needsProgram } from '../entrants/entrant.js';
import { Keeper } from '../entrants/programs/link.js';
import { messageOf, RunError } from '../../core/text/errors.js';
import { playersIn, type Chunk, type ChunkResult, type Executor } from '../chunks/batch.js';
import type { Task } from '../chunks/play-chunk.js';
import { Watchdog } from './watchdog.js';
import { builtFile } from '../files/installation.js';

/** A thread that is blocked in a system call cannot be stopped, so it is not awaited for longer than this. */
const STOP_MS = 1000;

/** One playing thread and its programs. It is a pool of one, so that a chunk's thread is known. */
class PlayThread {
  private readonly thread = new Piscina<Task, ChunkResult>({
    filename: builtFile('src/node/threads/thread.js'),
    minThreads: 1,
    maxThreads: 1,
    // Left alone, V8 grows each thread's young heap as a run goes on, and memory with it.
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
    // The host program's flags, such as --input-type, need not suit a thread.
    execArgv: [],
  });
  private keeper: Keeper | undefined;
  private closing: Promise<unknown> | undefined;

  constructor() {
    // A thread that dies between chunks is replaced; one that dies in a chunk fails that chunk.
    this.thread.on('error', () => {});
  }

  async play(chunk: Chunk, watchdog: Watchdog): Promise<ChunkResult> {
    const players = playersIn(chunk.batch);
    const output = players.some(needsCode) ? watchdog.listen() : undefined;
    const link = players.some(needsProgram) ? (this.keeper ??= new Keeper()).link(chunk.moveTimeout) : undefined;
    const transferList = [output, link?.port].filter((port) => port !== undefined);
    const play = this.thread.run({ ...chunk, pulse: watchdog.pulse, output, link }, { transferList });
    // The keeper times the programs itself.
    const result = await watchdog.guard(play, () => this.keeper?.isAsked ?? false);
    return result.fault ? { ...result, fault: watchdog.withOutput(result.fault) } : result;
  }

  close(): Promise<unknown> {
    return (this.closing ??= Promise.all([
      Promise.race([this.thread.destroy(), sleep(STOP_MS, undefined, { ref: false })]),
      this.keeper?.close(),
    ]));
  }
}

/** Plays chunks on this machine's threads. A bot that hangs or kills its thread is a fault, and the pool goes on. */
export class ThreadPool implements Executor {
  private readonly threads: PlayThread[];
  /** The indices of the threads that are free. */
  private readonly idle: number[];
  private readonly limit: LimitFunction;
  private isClosed = false;

  constructor(readonly slots: number) {
    // The turn loop, the view and a strategy are faster compiled as one, which V8's usual budget has no room for.
    setFlagsFromString('--max-inlined-bytecode-size=1000');
    setFlagsFromString('--max-inlined-bytecode-size-cumulative=3000');
    this.threads = Array.from({ length: slots }, () => new PlayThread());
    this.idle = [...this.threads.keys()];
    this.limit = pLimit(slots);
  }

  play(chunk: Chunk): Promise<ChunkResult> {
    return this.limit(() => {
      const index = this.idle.shift()!;
      return this.playOn(index, chunk).finally(() => this.idle.push(index));
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.threads.map((thread) => thread.close()));
  }

  private async playOn(index: number, chunk: Chunk): Promise<ChunkResult> {
    this.checkOpen();
    const watchdog = new Watchdog(chunk);
    try {
      const result = await this.threads[index].play(chunk, watchdog);
      this.checkOpen();
      return result;
    } catch (error) {
      await this.threads[index].close();
      this.checkOpen();
      this.threads[index] = new PlayThread();
      const fault = watchdog.blame(error);
      if (fault) return { tallies: [], logs: {}, seconds: 0, fault };
      throw new RunError(`A thread stopped while playing: ${messageOf(error)}`);
    }
  }

  /** What closing the pool does to a chunk is no bot's fault. */
  private checkOpen(): void {
    if (this.isClosed) throw new RunError('The threads were stopped before the chunk was played.');
  }
}
