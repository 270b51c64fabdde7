// A strategy file's hash is stored in checkpoints and in best.json, so each way of working it out stays readable.
import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { compile, isStrategyInterface } from './compile.js';
import type { Program } from '../../core/chunks/entrant.js';
import type { Player } from '../../core/chunks/entrant.js';

/** Starts each hash of today's kind. Those of capicu 0.1.0 are bare digits. */
const MARK = 'v2-';
const PROGRAM_MARK = 'p1-';
/** 0.3.0 put this, and a hash of the files that it took a strategy to read, before the hash of the code. */
const DATA_PART = /^w1-[\da-f]*-?/;

function digest(code: string): string {
  // How far up the packages are installed is no part of the code.
  const portable = code.replace(/(\.\.\/)+(?=node_modules\/)/g, '');
  return createHash('sha256').update(portable).digest('hex');
}

/** The hash of a user's own code. */
export function codeHash(ownCode: string): string {
  return MARK + digest(ownCode);
}

/** The hash of a program's command, and of the code of any file that wraps it. */
export function programHash({ command }: Program, ownCode = ''): string {
  return PROGRAM_MARK + digest(`${digest(ownCode)}\0${command}`);
}

/** The code of ours that 0.1.0 compiled into a strategy, and so hashed with it, by how the strategy imported it. */
const BY_NAME = 'export const defineStrategy = (strategy) => strategy;';
const BY_PATH = 'export function defineStrategy(strategy) { return strategy; }';

const firstRelease = (contents: string): Plugin => ({
  name: 'capicu',
  setup(build) {
    build.onResolve({ filter: /^capicu$/ }, () => ({ path: 'capicu', namespace: 'capicu' }));
    build.onLoad({ filter: /^/, namespace: 'capicu' }, () => ({ contents }));
    build.onLoad({ filter: /index\.[jt]s$/, namespace: 'file' }, ({ path }) =>
      isStrategyInterface(path) ? { contents: BY_PATH } : undefined,
    );
  },
});

/**
 * False if `stored`, which is a hash or its start, shows that `source` is other code. Up to 0.3.0 a program's hash
 * covered files that are no longer looked for, and so shows nothing.
 */
export async function mayBeSame(stored: string, source: Extract<Player['source'], { hash: string }>): Promise<boolean> {
  const ofCode = stored.replace(DATA_PART, '');
  if (source.hash.startsWith(ofCode)) return true;
  if ('program' in source) return !stored.startsWith(PROGRAM_MARK);
  if (!('file' in source) || !/^[\da-f]+$/.test(ofCode)) return false;
  const agrees = (ours: string): Promise<boolean> =>
    compile(resolve(source.file), firstRelease(ours), '__capicuLocate').then(
      ({ code }) => digest(code).startsWith(ofCode),
      () => false,
    );
  // A file that imports `capicu` today may have imported our source by its path then.
  return (await agrees(BY_NAME)) || agrees(BY_PATH);
}
