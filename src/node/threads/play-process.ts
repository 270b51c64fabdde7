import { fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { RunError } from '../../core/text/errors.js';
import { playingEnvironment } from '../guard/environment.js';
import { shortageIn } from '../programs/failure.js';
import { fileFault } from '../files/files.js';
import { builtFile } from '../files/installation.js';
import { descendantsCpuSeconds } from './child-cpu.js';
import type { Job, JobResult, Runner } from './job.js';
import { Sender } from './parcel.js';
import type { Order, Report } from './process-main.js';
import { PLAYING_FLAGS } from './v8-flags.js';

/** The process died in a job. The message says how, in words that can follow a bot's name. */
export class Death extends Error {}

/** How V8 and Node begin the native stack trace that they print as they abort. */
const LAST_WORDS = /^\s*(#\s*\n#|<--- Last few GCs|FATAL ERROR:|----- Native stack trace)/m;
const NO_MEMORY = /out of memory|invalid (size|array length|table size)/i;

let cpuSeconds = 0;

/** The CPU time so far of the playing processes and, on Linux, of programs. This one's own count leaves it out. */
export function playingCpuSeconds(): number {
  return descendantsCpuSeconds() ?? cpuSeconds;
}

/**
 * A playing thread in a process of its own. Some failures, such as an array that outgrows V8, end a whole process
 * whichever thread they are in, so strategy files never play in the one that keeps the run.
 */
export class PlayProcess implements Runner {
  isSpent = false;
  private readonly child = fork(builtFile('src/node/threads/process.js'), {
    execArgv: [...PLAYING_FLAGS, ...process.execArgv.filter((flag) => /^--max[-_]old[-_]space[-_]size=/.test(flag))],
    env: playingEnvironment(),
    serialization: 'advanced',
    stdio: ['inherit', 'inherit', 'pipe', 'ipc'],
  });
  private readonly sender = new Sender();
  private readonly ended: Promise<void>;
  private waiting: { resolve(result: JobResult): void; reject(error: Error): void } | undefined;
  private lastWords = '';
  private cpuSeconds = 0;

  constructor() {
    const { child } = this;
    child.on('message', (report: Report) => this.hear(report));
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      if (this.lastWords || LAST_WORDS.test(text)) this.lastWords += text;
      else process.stderr.write(text);
    });
    this.ended = new Promise<Error>((resolve) => {
      child.on('error', (error) => {
        const cause = shortageIn(error)?.advice ?? `${fileFault(error)}.`;
        resolve(new RunError(`Cannot start a process to play in: ${cause}`));
      });
      // Its last words are read first. The pipe itself may be held open by something that a bot started.
      child.on('exit', (status, signal) => setImmediate(() => resolve(new Death(this.causeOfDeath(status, signal)))));
    }).then((error) => {
      this.isSpent = true;
      child.stderr?.destroy();
      this.waiting?.reject(error);
    });
    this.holdOpen(false);
  }

  /** `trace` is a file to keep the pulse in. */
  run(job: Job, trace?: string): Promise<JobResult> {
    const order: Order = { job: { ...job, bundles: {} }, parcel: this.sender.pack(job.bundles), trace };
    this.holdOpen(true);
    return new Promise((resolve, reject) => {
      this.waiting = { resolve, reject };
      if (this.child.connected) this.child.send(order, () => {}); // a failure shows as its death
    });
  }

  close(): Promise<void> {
    this.isSpent = true;
    this.holdOpen(true);
    if (this.child.connected) this.child.disconnect();
    return this.ended;
  }

  private hear(report: Report): void {
    if ('stream' in report) return void process[report.stream].write(report.text);
    const { cpuSeconds: used = this.cpuSeconds } = report;
    cpuSeconds += used - this.cpuSeconds;
    this.cpuSeconds = used;
    if (!this.isSpent) this.holdOpen(false);
    this.isSpent ||= report.isSpent;
    if ('result' in report) this.waiting?.resolve(report.result);
    else this.waiting?.reject(new RunError(report.error));
  }

  private causeOfDeath(status: number | null, signal: string | null): string {
    if (NO_MEMORY.test(this.lastWords)) return 'ran out of memory';
    if (signal === 'SIGKILL') return 'was killed by SIGKILL, perhaps for want of memory,';
    return signal ? `was killed by ${signal}` : `exited with status ${status}`;
  }

  /** An idle one must not keep this process alive. */
  private holdOpen(isHeld: boolean): void {
    const { child } = this;
    for (const handle of [child, child.channel, child.stderr as Socket | null]) handle?.[isHeld ? 'ref' : 'unref']();
  }
}
