// Hashes a program as a run begins, and holds each of its processes to that, on whatever machine.
import { createHash, type Hash } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { isDeepStrictEqual } from 'node:util';
import { warn } from '../../../core/bots/warnings.js';
import { InputError, shown } from '../../../core/text/errors.js';
import { fileFault } from '../../files/files.js';
import type { HashedFile, Program } from '../entrant.js';
import { codeFiles, namedFiles, type CodeFile } from './code-files.js';
import { checkProgram } from './command.js';
import { startFailure, type Failure } from './failure.js';

const BLOCK = 1 << 20;
/** An argument of such a name may well be the program's own notes, which it writes afresh at each start. */
const NOTES = /\.(jsonl|ndjson|[ct]sv|txt|out)$/i;

/** The large files that this thread has found unchanged, each with its times then. Small ones are read every time. */
const verified = new Set<string>();

/** Adds a file, or its first `most` bytes, to each hash, and gives how many bytes that was. */
function feed(path: string, hashes: readonly Hash[], most = Infinity): number {
  const block = Buffer.allocUnsafe(BLOCK);
  const file = openSync(path, 'r');
  try {
    let size = 0;
    for (let length; (length = readSync(file, block, 0, Math.min(BLOCK, most - size), null)) > 0; size += length) {
      for (const hash of hashes) hash.update(block.subarray(0, length));
    }
    return size;
  } finally {
    closeSync(file);
  }
}

function digest(
  { command }: Program,
  wrapperHash: string,
  paths: readonly string[],
): { hash: string; parts: Omit<HashedFile, 'name'>[] } {
  const whole = createHash('sha256').update(`${wrapperHash}\0${command}`);
  const parts = paths.map((path) => {
    const part = createHash('sha256');
    try {
      return { size: feed(path, [whole.update('\0'), part]), hash: part.digest('hex') };
    } catch (error) {
      throw new InputError(`Cannot read ${path}: ${fileFault(error)}.`);
    }
  });
  return { hash: whole.digest('hex'), parts };
}

/** The hash that capicu gave a program up to 0.2.0. */
export function formerHash(program: Program, wrapperHash: string): string {
  return digest(program, wrapperHash, namedFiles(program)).hash;
}

/** Checks that the program is there, and hashes its command, its files, and the hash of any wrapper. */
export function fingerprint(
  program: Program,
  wrapperHash: string,
  say: (warning: string) => void,
): { program: Program; hash: string } {
  checkProgram(program);
  const { files, isFound } = codeFiles(program);
  if (!isFound) {
    say(
      `None of the code of ${shown(program.command)} could be found to hash, so a change to it will not be noticed, even by --resume. Name its source in the command, as in "exec:CODE=bot.rs cargo run".`,
    );
  }
  const paths = files.map(({ path }) => path);
  const { hash, parts } = digest(program, wrapperHash, paths);
  const former = isDeepStrictEqual(paths, namedFiles(program)) ? {} : { formerHash: formerHash(program, wrapperHash) };
  return { program: { ...program, files: files.map(({ name }, at) => ({ name, ...parts[at] })), ...former }, hash };
}

/** An argument may have grown, as it does if the program keeps notes in it. */
function isSame({ path, isData }: CodeFile, { size, hash }: HashedFile): boolean {
  const now = statSync(path);
  if (isData ? now.size < size : now.size !== size) return false;
  const stamp = [hash, path, now.ino, now.mtimeMs, now.ctimeMs].join();
  if (verified.has(stamp)) return true;
  const found = createHash('sha256');
  feed(path, [found], size);
  if (found.digest('hex') !== hash) return false;
  if (size > BLOCK) verified.add(stamp);
  return true;
}

function firstChange(program: Program): string | undefined {
  const { files } = codeFiles(program);
  for (const hashed of program.files ?? []) {
    const found = files.filter(({ name }) => name === hashed.name);
    if (found.some((file) => isSame(file, hashed))) continue;
    if (found.at(0)?.isData && NOTES.test(hashed.name)) {
      warn(
        `${hashed.name} has changed during the run. If ${shown(program.command)} reads it, these results blend two bots.`,
      );
      continue;
    }
    if (found.length === 0) return `${hashed.name} is not found on ${hostname()}.`;
    const own = found[0].isData ? ' If the program writes that file itself, end its name in .log.' : '';
    return `${found[0].path} on ${hostname()} differs from the ${hashed.name} that was hashed.${own}`;
  }
  return undefined;
}

/** Why the program, as this machine has it now, must not play under its hash. */
export function whatChanged(program: Program): Failure | undefined {
  try {
    const change = firstChange(program);
    if (change === undefined) return undefined;
    const fix =
      'Put the same file back, and --resume goes on from the games so far. For a new version, start a new run.';
    return { what: 'is not the program that the run began with,', detail: `${change}\n${fix}` };
  } catch (error) {
    return startFailure(error, `Its files could not be checked: ${fileFault(error)}.`);
  }
}
