import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import type { BuildFailure, Message, Plugin } from 'esbuild';
import { InputError, messageOf } from '../input/errors.js';
import { LOCATE, MAP_MARK } from './modules.js';
import { fromWorkingDirectory } from './paths.js';

interface Bundle {
  readonly text: string;
  readonly hash: string;
  readonly usesMathRandom: boolean;
}

/** Stands in for the package, so that it need not be installed, and is never loaded a second time. */
const capicuImport: Plugin = {
  name: 'capicu',
  setup(build) {
    const standIn = { path: 'capicu', namespace: 'capicu' };
    build.onResolve({ filter: /^capicu$/ }, () => standIn);
    // A built-in strategy that was copied elsewhere as a starting point still imports this.
    build.onResolve({ filter: /^\.\.\/src\/strategy\/index\.js$/ }, ({ path, resolveDir }) =>
      existsSync(dirname(resolve(resolveDir, path))) ? undefined : standIn,
    );
    build.onLoad({ filter: /^/, namespace: 'capicu' }, () => ({
      contents: 'export const defineStrategy = (strategy) => strategy;',
    }));
  },
};

/** Gives each source file its own `import.meta` and `__dirname`, without writing `folder` into the bundle. */
function ownLocations(folder: string): Plugin {
  return {
    name: 'locations',
    setup(build) {
      build.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: 'file' }, async ({ path }) => {
        const source = await readFile(path, 'utf8');
        if (!/import\.meta|__dirname|__filename/.test(source)) return undefined;
        const located = build.esbuild.transform(source, {
          loader: path.endsWith('ts') ? 'ts' : 'js',
          sourcefile: basename(path),
          sourcemap: 'inline',
          banner: `const __here = ${LOCATE}(${JSON.stringify(relative(folder, path).replaceAll(sep, '/'))});`,
          define: { 'import.meta': '__here', __dirname: '__here.dirname', __filename: '__here.filename' },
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

function describeFault({ text, location }: Message, folder: string): string {
  if (!location) return text;
  return `${fromWorkingDirectory(resolve(folder, location.file))}:${location.line}:${location.column + 1}: ${text}`;
}

async function compile(path: string): Promise<{ code: string; map: string }> {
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
    plugins: [capicuImport, ownLocations(dirname(path))],
  });
  const [code, map] = ['.js', '.map'].map((end) => outputFiles.find((file) => file.path.endsWith(end))?.text ?? '');
  return { code, map };
}

/** One module that holds the strategy file at the absolute `path`, and all that it imports. */
export async function bundleFile(path: string): Promise<Bundle> {
  const { code, map } = await compile(path).catch((error: Partial<BuildFailure>) => {
    const [first] = error.errors ?? [];
    const fault = first ? describeFault(first, dirname(path)) : messageOf(error);
    throw new InputError(`Cannot compile ${fromWorkingDirectory(path)}. ${fault}`);
  });
  // How far up the packages are installed is no part of the code.
  const portable = code.replace(/(\.\.\/)+(?=node_modules\/)/g, '');
  const hash = createHash('sha256').update(portable).digest('hex');
  return { text: code + MAP_MARK + map, hash, usesMathRandom: /\bMath\.random\b/.test(code) };
}
