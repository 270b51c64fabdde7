// The files that a strategy loads as it runs count towards its hash, as its code does.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { relative, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileFault } from '../files/files.js';
import { fromWorkingDirectory } from './paths.js';

export interface DataFile {
  /** From the strategy's folder. */
  readonly route: string;
  readonly hash: string;
  /** Its text, if it goes with the bundle. Otherwise it is read where the strategy plays. */
  readonly json?: string;
}

/** Starts the hash of a strategy that has data files. That of its code alone, which 0.2.0 stored, ends it. */
const MARK = 'w1-';
const DIGITS = 32;

async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

export async function readDataFile(path: string, folder: string, isCarried: boolean): Promise<DataFile> {
  const route = relative(folder, path).replaceAll(sep, '/');
  if (!isCarried) return { route, hash: await hashOfFile(path) };
  const json = await readFile(path, 'utf8');
  return { route, hash: createHash('sha256').update(json).digest('hex'), json };
}

export function hashWithData(codeHash: string, data: readonly DataFile[]): string {
  if (data.length === 0) return codeHash;
  const whole = createHash('sha256').update([codeHash, ...data.map(({ hash }) => hash)].join());
  return `${MARK}${whole.digest('hex').slice(0, DIGITS)}-${codeHash}`;
}

/** `hash` without its data's part, if `stored` has none. */
export function asFarAs(stored: string, hash: string): string {
  return hash.startsWith(MARK) && !stored.startsWith(MARK) ? hash.slice(MARK.length + DIGITS + 1) : hash;
}

/** Rejects unless each file that did not come with the bundle is here as it was when the run began. */
export async function checkData(data: readonly DataFile[], folder: string): Promise<void> {
  for (const { route, hash } of data.filter(({ json }) => json === undefined)) {
    const path = resolve(folder, route);
    const name = fromWorkingDirectory(path);
    const now = await hashOfFile(path).catch((error: unknown) => {
      throw new Error(`cannot read ${name}: ${fileFault(error)}. Each machine that plays needs a copy.`);
    });
    if (now !== hash) throw new Error(`${name} is not what the run began with. Put it back, or start a new run.`);
  }
}
