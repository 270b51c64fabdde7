import { execFileSync } from 'node:child_process';
import { closeSync, constants, mkdtempSync, openSync, readSync, rmdirSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Foul } from '../../core/bots/foul.js';
import { shown } from '../../core/text/errors.js';
import { fileFault } from '../files/files.js';
import type { Program } from '../../core/chunks/entrant.js';
import { startFailure, type Failure } from './failure.js';
import { request, Shared, sharedWords, STARTING, Status, type Link } from './link.js';

const LONGEST_ANSWER = 1000;
const EXTRA_ADVICE = 'Standard output takes one line for each choice. Print anything else to standard error.';

const received = Buffer.alloc(4 * LONGEST_ANSWER + 4);
let channels = 0;

function withHigherHalvesFirst(turn: string): string {
  return turn.replace(/(\d+)-(\d+)/g, (tile, a, b) => (Number(a) < Number(b) ? `${b}-${a}` : tile));
}

function foul({ what, detail }: Failure): Foul {
  return new Foul(what, { cause: detail });
}

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/**
 * A playing thread's pipes to one running program. They are named pipes, since Node reads its own only by events. This
 * thread alone opens and closes these ends, and Node closes them if it dies, so it never uses one that has been closed.
 */
export class Channel {
  private readonly id = ++channels;
  private readonly status = sharedWords(Status.Count);
  /** The program's input, and its output. */
  private readonly ends: number[] = [];

  constructor(
    private readonly program: Program,
    link: Link,
  ) {
    Atomics.store(link.shared, Shared.Asked, STARTING);
    const failure = this.start(link);
    Atomics.store(link.shared, Shared.Asked, 0);
    if (!failure) return;
    this.close(link);
    throw foul(failure);
  }

  /** Blocks until the program has chosen one of `turns`, and gives its index. */
  ask(line: string, turns: readonly string[], link: Link): number {
    Atomics.store(link.shared, Shared.Asked, this.id);
    try {
      this.write(line);
      const reply = this.judge(this.read(), turns);
      if (typeof reply !== 'number') throw foul(request(link, { id: this.id, fail: reply }) ?? reply);
      Atomics.add(this.status, Status.Answers, 1);
      return reply;
    } finally {
      Atomics.store(link.shared, Shared.Asked, 0);
    }
  }

  /** Ends the program's input, and has the keeper see it out. */
  close({ port }: Link): void {
    for (const end of this.ends.splice(0)) closeSync(end);
    port.postMessage({ id: this.id, stop: true });
  }

  private get hasFailed(): boolean {
    return Atomics.load(this.status, Status.HasFailed) !== 0;
  }

  private start(link: Link): Failure | undefined {
    let paths: string[] = [];
    let folder: string | undefined;
    try {
      folder = mkdtempSync(join(tmpdir(), 'capicu-pipes-'));
      const [input, output] = (paths = [join(folder, 'input'), join(folder, 'output')]);
      execFileSync('/bin/sh', ['-c', 'command -p mkfifo "$@"', 'sh', ...paths], {
        stdio: ['ignore', 'ignore', 'pipe'],
      });
      // Opened for both, a pipe does not wait for its other end.
      this.ends.push(openSync(input, constants.O_RDWR | constants.O_NONBLOCK));
      this.ends.push(openSync(output, constants.O_RDWR));
      return request(link, { id: this.id, start: { program: this.program, input, output, status: this.status } });
    } catch (error) {
      const cause = `Its pipes could not be made in ${tmpdir()}: ${fileFault(error).trim()}.`;
      return startFailure(error, `${cause} Set TMPDIR to a local folder that can be written to.`);
    } finally {
      // One by one, since that takes no open file, and there may be none to spare.
      for (const path of paths) rmSync(path, { force: true });
      if (folder) rmdirSync(folder);
    }
  }

  private write(line: string): void {
    const bytes = Buffer.from(line);
    for (let sent = 0; sent < bytes.length && !this.hasFailed;) {
      try {
        sent += writeSync(this.ends[0], bytes, sent);
      } catch (error) {
        if (codeOf(error) !== 'EAGAIN') throw error;
        Atomics.wait(this.status, Status.HasFailed, 0, 1); // the pipe is full
      }
    }
  }

  /** Reads to a newline or past the longest answer. The keeper writes a newline when the program fails. */
  private read(): string {
    let [length, text] = [0, ''];
    while (!text.includes('\n') && text.length <= LONGEST_ANSWER && !this.hasFailed) {
      try {
        length += readSync(this.ends[1], received, length, received.length - length, null);
      } catch (error) {
        if (codeOf(error) !== 'EINTR') throw error;
      }
      text = received.toString('utf8', 0, length);
    }
    return text;
  }

  private judge(output: string, turns: readonly string[]): number | Failure {
    const end = output.indexOf('\n');
    if (this.hasFailed) return { what: 'stopped', detail: '' }; // the keeper knows why
    if (end < 0) return { what: `flooded its output, ${shown(output)},`, detail: '' };
    const answer = output.slice(0, end).trim();
    const index = turns.indexOf(turns.includes(answer) ? answer : withHigherHalvesFirst(answer));
    if (index < 0) {
      // A line that came late, after the answer before, is read in place of this one.
      const advice = /^\d+-\d+(@\d+-\d+)?$/.test(answer) ? '' : ` ${EXTRA_ADVICE}`;
      return {
        what: `answered ${shown(answer)}, not a legal move,`,
        detail: `The moves were ${turns.join(', ')}.${advice}`,
      };
    }
    if (end + 1 === output.length) return index;
    return { what: `wrote an extra line, ${shown(output.slice(end + 1).split(/\r?\n/, 1)[0])},`, detail: EXTRA_ADVICE };
  }
}
