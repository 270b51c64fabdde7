import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, existsSync, openSync, writeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { playingEnvironment } from '../guard/environment.js';
import { MOST_OUTPUT, Tail } from '../guard/limits.js';
import { shortageIn, startFailure, type Failure } from './failure.js';
import { Status, type Launch } from './link.js';

/** How much longer a program may take over its first answer. */
const START_MS = 1000;
/** How long a healthy program has to exit once it is no longer wanted. */
const EXIT_MS = 1000;
/** How long a failed program has to finish saying why. */
const LAST_WORDS_MS = 50;

/** When its own input ends, as it does however capicu dies, it kills the group and wakes any thread that waits on it. */
const GUARD = 'read _; kill -s KILL -- "-$1"; echo';

function closing(child: ChildProcess): Promise<void> {
  return new Promise((resolve) => child.on('error', () => {}).on('close', () => resolve()));
}

function within(ms: number, event: unknown): Promise<unknown> {
  return Promise.race([event, sleep(ms)]);
}

/** A running program, in a process group of its own. */
export class Child {
  private process: ChildProcess | undefined;
  private guard: ChildProcess | undefined;
  private closed: Promise<void> | undefined;
  private guardClosed: Promise<void> | undefined;
  /** An end of the program's output, by which to wake the thread that reads it. */
  private bell: number | undefined;
  private readonly tail = new Tail();
  private errors = { since: 0, length: 0 };
  private isNew = true;
  private failure: Promise<Failure> | undefined;
  private killed: Promise<unknown> | undefined;

  constructor(private readonly launch: Launch) {}

  /** Changes with each answer. It is nothing while the program is given time to start. */
  get progress(): number | undefined {
    const answers = Atomics.load(this.launch.status, Status.Answers);
    return answers === 0 && this.isNew ? undefined : answers;
  }

  async start(): Promise<Failure | undefined> {
    const { program, input, output } = this.launch;
    const ends: number[] = [];
    try {
      this.bell = openSync(output, constants.O_RDWR | constants.O_NONBLOCK);
      // The first is only so that opening the second cannot wait, should the playing thread have died.
      ends.push(openSync(input, constants.O_RDWR));
      ends.push(openSync(input, constants.O_RDONLY));
      ends.push(openSync(output, constants.O_WRONLY));
      const stdio = [ends[1], ends[2], 'pipe' as const];
      const child = (this.process = spawn(program.command, {
        shell: true,
        cwd: program.folder,
        env: playingEnvironment(),
        detached: true,
        stdio,
      }));
      if (child.pid === undefined) await once(child, 'spawn'); // which throws the reason
      this.watch(child);
      const words = ['-c', GUARD, 'capicu-guard', String(child.pid)];
      this.guard = spawn('/bin/sh', words, { detached: true, stdio: ['pipe', ends[2], 'ignore'] });
      if (this.guard.pid === undefined) await once(this.guard, 'spawn');
      this.guardClosed = closing(this.guard);
      return undefined;
    } catch (error) {
      const lost = existsSync(program.folder) ? undefined : `There is no folder ${program.folder} here to run it in.`;
      return this.fail(startFailure(error, lost));
    } finally {
      for (const end of ends) closeSync(end);
    }
  }

  /** Waits for it to exit at the end of its input, unless it is in the middle of a move, and ends all that it started. */
  async stop(isAsked: boolean): Promise<void> {
    if (isAsked) void this.fail({ what: 'was stopped', detail: '' });
    await (this.failure ?? within(EXIT_MS, this.closed));
    await this.kill();
  }

  /** The first failure stands. If nothing is being asked, the next question meets it. */
  fail({ what, detail }: Failure): Promise<Failure> {
    Atomics.store(this.launch.status, Status.HasFailed, 1);
    return (this.failure ??= within(LAST_WORDS_MS, this.closed).then(async () => {
      await this.kill();
      const tail = String(this.tail);
      const advice = detail || shortageIn(tail)?.advice;
      return {
        what,
        detail: [advice, `Its command is: ${this.launch.program.command}`, tail].filter(Boolean).join('\n'),
      };
    }));
  }

  private watch(child: ChildProcess): void {
    this.closed = closing(child);
    child.on('exit', (status, signal) => {
      void this.fail({ what: signal ? `was killed by ${signal}` : `exited with status ${status}`, detail: '' });
    });
    child.stderr!.setEncoding('utf8').on('data', (text: string) => this.readErrors(text));
    setTimeout(() => (this.isNew = false), START_MS);
  }

  private readErrors(text: string): void {
    this.tail.add(text);
    const answers = Atomics.load(this.launch.status, Status.Answers);
    if (answers !== this.errors.since) this.errors = { since: answers, length: 0 };
    this.errors.length += text.length;
    if (this.errors.length > MOST_OUTPUT) void this.fail({ what: 'flooded its error output', detail: '' });
  }

  private ring(): void {
    if (this.bell === undefined) return;
    try {
      writeSync(this.bell, '\n');
    } catch {
      // The pipe is full, so nothing waits on it.
    }
    closeSync(this.bell);
  }

  /** It signals only once, since a dead group's number may be given out again. */
  private kill(): Promise<unknown> {
    if (this.killed) return this.killed;
    Atomics.store(this.launch.status, Status.HasFailed, 1);
    try {
      if (this.process?.pid !== undefined) process.kill(-this.process.pid, 'SIGKILL');
    } catch {
      // The whole group has gone already.
    }
    this.ring();
    if (this.guard?.pid !== undefined) this.guard.kill('SIGKILL');
    // A process that left the group may hold the error output open for ever.
    const gone = within(EXIT_MS, Promise.all([this.closed, this.guardClosed]));
    return (this.killed = gone.then(() => this.process?.stderr?.destroy()));
  }
}
