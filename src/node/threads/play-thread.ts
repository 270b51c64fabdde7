import { Piscina } from 'piscina';
import { messageOf, RunError } from '../../core/text/errors.js';
import { needsCode, needsProgram } from '../../core/chunks/entrant.js';
import { playingEnvironment } from '../guard/environment.js';
import { shortageIn } from '../programs/failure.js';
import { Keeper } from '../programs/link.js';
import { builtFile } from '../files/installation.js';
import { failed, playersOf, type Job, type JobResult, type Runner } from './job.js';
import { Sender } from './parcel.js';
import type { Task } from './thread-main.js';
import { tuneProcess } from './v8-flags.js';
import { Stopped, Watchdog, type Print } from './watchdog.js';

/** A thread that is blocked in a system call cannot be stopped, so it is not awaited for longer than this. */
const STOP_MS = 1000;

/** A pool of one, so that a job's thread is known. */
function startThread(): Piscina<Task, JobResult> {
  tuneProcess();
  return new Piscina({
    filename: builtFile('src/node/threads/thread.js'),
    minThreads: 1,
    maxThreads: 1,
    env: playingEnvironment() as Record<string, string>,
    // Left alone, V8 grows each thread's young heap as a run goes on, and memory with it.
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
    // The host program's flags, such as --input-type, need not suit a thread.
    execArgv: [],
  });
}

/** One playing thread and its programs. A bot that hangs or ends the thread is a fault, and leaves it spent. */
export class PlayThread implements Runner {
  isSpent = false;
  private readonly thread = startThread();
  private readonly sender = new Sender();
  /** Why the thread ended, where a bot may have ended it. */
  private stopped: Stopped | undefined;
  private keeper: Keeper | undefined;
  private closing: Promise<unknown> | undefined;

  constructor(private readonly print: Print) {
    this.thread.on('error', () => {}); // a job that it cuts short fails by itself
    this.thread.threads[0]
      .prependListener('error', ({ code }: NodeJS.ErrnoException) => {
        this.isSpent = true;
        if (code === 'ERR_WORKER_OUT_OF_MEMORY') this.stopped = new Stopped('ran out of memory');
      })
      .prependListener('exit', (status) => {
        if (!this.isSpent) this.stopped = new Stopped(`exited with status ${status}`);
        this.isSpent = true;
      });
  }

  /** `trace` is a file to keep the pulse in. */
  async run(job: Job, trace?: string): Promise<JobResult> {
    const watchdog = new Watchdog(job, this.print);
    try {
      // The keeper times the programs itself.
      const result = await watchdog.guard(this.send(job, watchdog, trace), () => this.keeper?.isAsked ?? false);
      return result.fault ? { ...result, fault: watchdog.withOutput(result.fault) } : result;
    } catch (error) {
      await this.close();
      const fault = watchdog.blame(this.stopped ?? error);
      if (fault) return failed(fault);
      throw new RunError(`A thread stopped while playing: ${shortageIn(error)?.advice ?? messageOf(error)}`);
    }
  }

  close(): Promise<unknown> {
    this.isSpent = true;
    return (this.closing ??= Promise.all([this.stop(), this.keeper?.close()]));
  }

  /** The timer holds the process open meanwhile: piscina's thread does not, and may have no exit left to report. */
  private stop(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, STOP_MS);
      void this.thread.destroy().then(() => resolve(clearTimeout(timer)));
    });
  }

  private send(job: Job, watchdog: Watchdog, trace?: string): Promise<JobResult> {
    const players = playersOf(job);
    const output = 'source' in job || players.some(needsCode) ? watchdog.listen() : undefined;
    const link = players.some(needsProgram) ? (this.keeper ??= new Keeper()).link(job.moveTimeout) : undefined;
    const parcel = this.sender.pack(job.bundles);
    const task: Task = { job: { ...job, bundles: {} }, parcel, pulse: watchdog.pulse, trace, output, link };
    return this.thread.run(task, { transferList: [output, link?.port].filter((port) => port !== undefined) });
  }
}
