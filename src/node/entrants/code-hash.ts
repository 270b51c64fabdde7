// A strategy file's hash is stored in checkpoints and in best.json, so each way of working it out stays readable.
import { createHash } from 'node:crypto';
import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { BUILT_INS_IMPORT, compile, isCopiedOut, isStrategyInterface } from './compile.js';
import { asFarAs } from './data-files.js';
import type { Player, Program } from './entrant.js';
import { fingerprint, formerHash } from './programs/fingerprint.js';

/** Starts each hash of today's kind. Those of capicu 0.1.0 are bare digits. */
const MARK = 'v2-';

function digest(code: string): string {
  // How far up the packages are installed is no part of the code.
  const portable = code.replace(/(\.\.\/)+(?=node_modules\/)/g, '');
  return createHash('sha256').update(portable).digest('hex');
}

/** The hash of a user's own code. */
export function codeHash(ownCode: string): string {
  return MARK + digest(ownCode);
}

/** The program that a user's code wraps, and the hash of the two. */
export function wrappedProgram(
  ownCode: string,
  typed: Program,
  warn: (warning: string) => void,
): { program: Program; hash: string } {
  const { program, hash } = fingerprint(typed, digest(ownCode), warn);
  return { program, hash: MARK + hash };
}

/** The code of ours that 0.1.0 compiled into a strategy, and so hashed with it. */
const firstRelease: Plugin = {
  name: 'capicu',
  setup(build) {
    build.onResolve({ filter: /^(capicu|\.\..*)$/ }, ({ path, resolveDir }) =>
      path === 'capicu' || (path === BUILT_INS_IMPORT && isCopiedOut(resolveDir))
        ? { path: 'capicu', namespace: 'capicu' }
        : undefined,
    );
    build.onLoad({ filter: /^/, namespace: 'capicu' }, () => ({
      contents: 'export const defineStrategy = (strategy) => strategy;',
    }));
    build.onLoad({ filter: /index\.[jt]s$/, namespace: 'file' }, ({ path }) =>
      isStrategyInterface(path)
        ? { contents: 'export function defineStrategy(strategy) { return strategy; }' }
        : undefined,
    );
  },
};

/** The hash of `source`, worked out in the way that `stored` was. There is none if 0.1.0 could not have compiled it. */
export async function hashLike(
  stored: string,
  source: Extract<Player['source'], { hash: string }>,
): Promise<string | undefined> {
  if (!('file' in source) || !/^[\da-f]+$/.test(stored)) {
    const former = 'program' in source && source.program?.formerHash;
    const marked = former && ('file' in source ? MARK : '') + former;
    return marked && marked.startsWith(stored) ? marked : asFarAs(stored, source.hash);
  }
  return compile(resolve(source.file), firstRelease, '__capicuLocate').then(
    ({ code }) => (source.program ? formerHash(source.program, digest(code)) : digest(code)),
    () => undefined,
  );
}
