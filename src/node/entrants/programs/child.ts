import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { shown } from '../../../core/text/errors.js';
import type { Program } from '../entrant.js';
import { MOST_OUTPUT, Tail, tooSlow, watchForStall } from '../limits.js';
import { lineOf } from './line.js';
import type { Question, Reply } from './link.js';

const LONGEST_ANSWER = 1000;
const START_SECONDS = 1;
/** How long a healthy program has to exit at the end of its input. */
const EXIT_MS = 500;
/** How long a failed program has to finish saying why. */
const LAST_WORDS_MS = 50;

/** Kills the group when its own input ends, as it does however capicu dies. */
const GUARD = 'read _; kill -s KILL -- "-$1"';

function closing(child: ChildProcess): Promise<void> {
  return new Promise((resolve) => child.on('error', () => {}).on('close', () => resolve()));
}

function within(ms: number, event: Promise<unknown>): Promise<unknown> {
  return Promise.race([event, sleep(ms)]);
}

function withHigherHalvesFirst(turn: string): string {
  return turn.replace(/(\d+)-(\d+)/g, (tile, a, b) => (Number(a) < Number(b) ? `${b}-${a}` : tile));
}

/** A running program, in a process group of its own. */
export class Child {
  private readonly process: ChildProcessWithoutNullStreams;
  private readonly guard: ChildProcess | undefined;
  private readonly closed: Promise<void>;
  private readonly guardClosed: Promise<void> | undefined;
  private readonly tail = new Tail();
  private output = '';
  private errorsSinceAnswer = 0;
  private lastBot = -1;
  private pending: { readonly turns: readonly string[]; readonly settle: (reply: Reply) => void } | undefined;
  private failure: Promise<Reply> | undefined;
  private killed: Promise<unknown> | undefined;

  constructor(private readonly program: Program) {
    const child = (this.process = spawn(program.command, { shell: true, cwd: program.folder, detached: true }));
    this.closed = closing(child);
    if (child.pid !== undefined) {
      const words = ['-c', GUARD, 'capicu-guard', String(child.pid)];
      this.guard = spawn('/bin/sh', words, { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
      this.guardClosed = closing(this.guard);
    }
    child.on('error', ({ message }) => this.fail(`could not be started (${message})`));
    child.on('exit', (status, signal) =>
      this.fail(signal ? `was killed by ${signal}` : `exited with status ${status}`),
    );
    child.stdin.on('error', () => {}); // its exit or its silence says more than a broken pipe
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.readOutput(text));
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.readErrors(text));
  }

  async ask({ bot, fields, turns }: Question, seconds: number): Promise<Reply> {
    if (this.failure) return this.failure;
    const cancel = watchForStall(
      seconds + (this.lastBot < 0 ? START_SECONDS : 0),
      () => bot,
      () => this.fail(tooSlow(seconds), 'A program must end each answer with a newline, and flush its output.'),
    );
    const reply = new Promise<Reply>((settle) => (this.pending = { turns, settle }));
    this.process.stdin.write(lineOf(bot !== this.lastBot, fields));
    this.lastBot = bot;
    return reply.finally(cancel);
  }

  /** Ends its input, and then it and all that it started. */
  async stop(): Promise<void> {
    if (!this.failure) {
      this.process.stdin.end();
      await within(this.pending ? LAST_WORDS_MS : EXIT_MS, this.closed);
    }
    await this.kill();
  }

  private readOutput(text: string): void {
    if (this.failure) return;
    const { pending } = this;
    const output = (this.output += text);
    const end = output.indexOf('\n');
    if (!pending) return this.refuseExtra(output);
    if (end < 0) return output.length > LONGEST_ANSWER ? this.fail(`flooded its output, ${shown(output)},`) : undefined;
    const answer = output.slice(0, end).trim();
    const index = pending.turns.indexOf(withHigherHalvesFirst(answer));
    if (index < 0) {
      return this.fail(`answered ${shown(answer)}, not a legal move,`, `The moves were ${pending.turns.join(', ')}.`);
    }
    if (end + 1 < output.length) return this.refuseExtra(output.slice(end + 1));
    this.output = '';
    this.errorsSinceAnswer = 0;
    this.pending = undefined;
    pending.settle(index);
  }

  private refuseExtra(text: string): void {
    const advice = 'Standard output takes one line for each choice. Print anything else to standard error.';
    this.fail(`wrote an extra line, ${shown(text.split(/\r?\n/, 1)[0])},`, advice);
  }

  private readErrors(text: string): void {
    this.tail.add(text);
    this.errorsSinceAnswer += text.length;
    if (this.errorsSinceAnswer > MOST_OUTPUT) this.fail('flooded its error output');
  }

  /** The first failure stands. If nothing is being asked, the next question meets it. */
  private fail(what: string, advice = ''): void {
    this.failure ??= within(LAST_WORDS_MS, this.closed).then(async () => {
      await this.kill();
      const detail = [advice, `Its command is: ${this.program.command}`, String(this.tail)];
      const reply = { what, detail: detail.filter(Boolean).join('\n') };
      this.pending?.settle(reply);
      return reply;
    });
  }

  /** It signals only once, since a dead group's number may be given out again. */
  private kill(): Promise<unknown> {
    if (this.killed) return this.killed;
    const { pid, stdin, stdout, stderr } = this.process;
    try {
      if (pid !== undefined) process.kill(-pid, 'SIGKILL');
    } catch {
      // The whole group has gone already.
    }
    this.guard?.kill('SIGKILL');
    // A process that left the group may hold the pipes open for ever.
    this.killed = within(EXIT_MS, Promise.all([this.closed, this.guardClosed]));
    return this.killed.then(() => [stdin, stdout, stderr].forEach((pipe) => pipe.destroy()));
  }
}
