// Compiles a strategy file for a browser. A match's bundle is for Node, and holds the paths of this machine.
import { isBuiltin, SourceMap, type SourceMapPayload } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import type { BuildFailure, BuildResult } from 'esbuild';
import { InputError, messageOf } from '../../core/text/errors.js';
import { describeFault, hostImports } from '../entrants/bundle.js';
import { HOST } from '../entrants/modules.js';
import { fromWorkingDirectory } from '../files/paths.js';

/** A line of compiled code, with the name and line of the user's file that it came from. */
export interface Line {
  readonly text: string;
  readonly place?: string;
}

/** The compiler writes a mark for each of these, but not where it is the user's own variable, a comment or text. */
const NODE_ONLY = ['__dirname', '__filename', 'import.meta', 'require', 'process', 'Buffer'];
const markOf = (name: string): string => (name === 'require' ? '__require' : `__capicuNode${NODE_ONLY.indexOf(name)}`);
const MARKED = NODE_ONLY.filter((name) => name !== 'require');

function needsNode(place: string, what: string): InputError {
  const fix = "Take it out, and import any data instead: import weights from './weights.json'.";
  return new InputError(`${place} ${what}, which only Node has, and the table's bots run in the browser. ${fix}`);
}

function compileFault(error: unknown, path: string): InputError {
  const [first] = (error as Partial<BuildFailure>).errors ?? [];
  const module = /^Could not resolve "(.+)"$/.exec(first?.text ?? '')?.[1];
  if (first?.location && module && isBuiltin(module)) {
    const { file, line } = first.location;
    return needsNode(`${fromWorkingDirectory(resolve(dirname(path), file))}:${line}`, `imports ${module}`);
  }
  const fault = first ? describeFault(first, dirname(path)) : messageOf(error);
  return new InputError(`Cannot compile ${fromWorkingDirectory(path)} for the browser. ${fault}`);
}

async function compile(path: string): Promise<BuildResult<{ write: false; metafile: true }>> {
  const { build } = await import('esbuild');
  // With no import or export left in it, the code can be a function's body.
  const contents = `import strategy from ${JSON.stringify(`./${basename(path)}`)}; __capicuExport = strategy;`;
  return build({
    absWorkingDir: dirname(path),
    stdin: { contents, resolveDir: dirname(path) },
    outfile: 'guest.js',
    write: false,
    bundle: true,
    format: 'esm',
    platform: 'browser',
    target: 'es2022',
    tsconfigRaw: {},
    define: Object.fromEntries(MARKED.map((name) => [name, markOf(name)])),
    legalComments: 'inline',
    sourcemap: 'external',
    sourcesContent: false,
    metafile: true,
    logLevel: 'silent',
    plugins: [hostImports(false)],
  });
}

/** Where a line's code starts, if in one of the user's own source files. */
function originOf(map: SourceMap, text: string, index: number): { file: string; line: number } | undefined {
  const entry = map.findEntry(index, text.search(/\S|$/));
  if (!('originalSource' in entry) || entry.generatedLine !== index) return undefined;
  const file = decodeURIComponent(entry.originalSource);
  return /\.[cm]?[jt]s$/i.test(file) && !file.includes('node_modules/')
    ? { file, line: entry.originalLine + 1 }
    : undefined;
}

/** The lines of a function that runs the strategy file at the absolute `path`, and gives its default export. */
export async function guestCode(path: string): Promise<Line[]> {
  const { outputFiles, metafile } = await compile(path).catch((error: unknown) =>
    Promise.reject(compileFault(error, path)),
  );
  const output = (end: string): string => outputFiles.find((file) => file.path.endsWith(end))!.text;
  const map = new SourceMap(JSON.parse(output('.map')) as SourceMapPayload);
  let code = output('.js');
  // The compiler names each file in a comment, and some in a key too.
  for (const input of Object.keys(metafile.inputs)) {
    code = code.replaceAll(`// ${input}\n`, '\n');
    code = code.replaceAll(`${JSON.stringify(input)}(`, () => `${JSON.stringify(basename(input))}(`);
  }
  const uses = (text: string, name: string): boolean => new RegExp(`\\b${markOf(name)}\\b(?! =)`).test(text);
  // Code that asks first whether Node is there has another way to go on.
  const unguarded = NODE_ONLY.filter((name) => !code.includes(`typeof ${markOf(name)}`));
  const lines = code.split('\n').map((text, index) => {
    const origin = originOf(map, text, index);
    const used = origin && unguarded.find((name) => uses(text, name));
    if (used)
      throw needsNode(`${fromWorkingDirectory(resolve(dirname(path), origin.file))}:${origin.line}`, `uses ${used}`);
    return {
      text: text.replace(/\b__capicuNode(\d)\b/g, (_, at: string) => NODE_ONLY[Number(at)]),
      place: origin && `${basename(origin.file)}:${origin.line}`,
    };
  });
  return [{ text: `async (${HOST}) => { let __capicuExport;` }, ...lines, { text: 'return __capicuExport; },' }];
}
