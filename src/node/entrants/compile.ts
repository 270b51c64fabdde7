import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Plugin } from 'esbuild';

/** Whether the absolute `path` is src/core/strategy/index in any copy of capicu, and not a user's own file of that name. */
export function isStrategyInterface(path: string): boolean {
  const root = /^(.*?)(\/dist)?\/src\/core\/strategy\/index(\.[jt]s)?$/.exec(path.replaceAll(sep, '/'))?.[1];
  if (root === undefined) return false;
  const manifest = join(root, 'package.json');
  return existsSync(manifest) && /"name"\s*:\s*"capicu"/.test(readFileSync(manifest, 'utf8'));
}

const LOCATED = { 'import.meta': '__here', __dirname: '__here.dirname', __filename: '__here.filename' };
const REQUIRE_MEMBERS = Object.fromEntries(
  ['resolve', 'cache', 'main', 'extensions'].map((member) => [`require.${member}`, `__here.require.${member}`]),
);

interface Compiled {
  readonly code: string;
  readonly map: string;
}

/** Gives each source file its own `import.meta` and `__dirname`: what `locate` makes of its path from `folder`. */
function ownLocations(folder: string, locate: string, isRun: boolean): Plugin {
  return {
    name: 'locations',
    setup(build) {
      build.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: 'file' }, async ({ path }) => {
        const source = await readFile(path, 'utf8');
        const define = { ...LOCATED, ...(isRun && REQUIRE_MEMBERS) };
        if (!Object.keys(define).some((name) => source.includes(name))) return undefined;
        const located = build.esbuild.transform(source, {
          loader: path.endsWith('ts') ? 'ts' : 'js',
          sourcefile: basename(path),
          sourcemap: 'inline',
          banner: `const __here = ${locate}(${JSON.stringify(relative(folder, path).replaceAll(sep, '/'))});`,
          define,
        });
        // On a syntax error the build reads the file for itself, and reports it.
        return located.then(
          ({ code }) => ({ contents: code }),
          () => undefined,
        );
      });
    },
  };
}

/**
 * The file at the absolute `path` and all that it imports, as one module; `capicu` deals with its imports of ours.
 * Code that `isRun`, and not hashed, also has each file's own `require.resolve` and the like.
 * Stored hashes are of this code, so a change to these options needs a new version of the hash.
 */
export async function compile(path: string, capicu: Plugin, locate = '', isRun = false): Promise<Compiled> {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: dirname(path),
    entryPoints: [path],
    outfile: 'capicu-bundle.js',
    write: false,
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // A tsconfig.json further up would make the code depend on where the file sits.
    tsconfigRaw: {},
    minifyWhitespace: true,
    legalComments: 'none',
    sourcemap: 'external',
    sourcesContent: false,
    logLevel: 'silent',
    plugins: [capicu, ownLocations(dirname(path), locate, isRun)],
  });
  const [code, map] = ['.js', '.map'].map((end) => outputFiles.find((file) => file.path.endsWith(end))?.text ?? '');
  return { code, map };
}
