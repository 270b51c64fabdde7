import { randomUUID } from 'node:crypto';
import { createRequire, SourceMap, type SourceMapPayload } from 'node:module';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { shown } from '../../core/text/errors.js';
import { isMapping } from '../../core/text/values.js';
import * as bots from '../../bots.js';
import * as game from '../../game.js';
import { fromWorkingDirectory } from '../files/paths.js';
import { locator } from './surroundings.js';

/** A bundle is its code and its source map, with this between. */
export const MAP_MARK = '\n//capicu-source-map ';

/** A bundle calls this with a source file's path from the strategy's folder, and gets that file's `import.meta`. */
export const LOCATE = '__capicuLocate';

/** What a strategy file may import from us, by module. It gets these very objects, so the host can recognise them. */
export const HOST_MODULES: Readonly<Record<string, object>> = {
  capicu: game,
  'capicu/game': game,
  'capicu/bots': bots,
};

/** A bundle calls this with a module's name, and gets its exports. */
export const HOST = '__capicuHost';

/** Where each bundle finds its names for those. A thread may hold two copies of this module, each with its own. */
const HOST_KEY = `capicu host ${randomUUID()}`;
const scopes: Record<string, unknown>[] = [];
Object.defineProperty(globalThis, Symbol.for(HOST_KEY), { value: scopes });

interface Loaded {
  readonly key: string;
  readonly path: string;
  readonly sourceMap: string;
  readonly exported: Promise<unknown>;
}

/** A stack trace calls each of these `capicu-bundle-INDEX`. */
const loaded: Loaded[] = [];
const FRAME = /capicu-bundle-(\d+):(\d+):(\d+)/g;

/** One line, which gives a bundle's code the names that it calls. */
function preamble(path: string): string {
  const scope = {
    require: createRequire(path),
    [HOST]: (name: string) => HOST_MODULES[name],
    [LOCATE]: locator(path),
  };
  return `const { ${Object.keys(scope).join()} } = globalThis[Symbol.for('${HOST_KEY}')][${scopes.push(scope) - 1}];\n`;
}

async function importDefault(code: string, name: string): Promise<unknown> {
  // Node's stack traces use the sourceURL, but tools that rewrite them use the address, so both end in the name.
  const url = `data:text/javascript;base64,${Buffer.from(`${code}\n//# sourceURL=${name}`).toString('base64')}#${name}`;
  const { default: exported } = (await import(url)) as { default?: unknown };
  // CommonJS that was compiled from a module keeps its default export one level down.
  return isMapping(exported) && !('create' in exported) && 'default' in exported ? exported.default : exported;
}

/** A bundle's default export. It runs once a thread; the same code elsewhere runs apart, as it may read files beside it. */
export function importBundle({ file, hash }: { file: string; hash: string }, bundle: string): Promise<unknown> {
  const path = resolve(file);
  const key = `${hash} ${path}`;
  const known = loaded.find((module) => module.key === key);
  if (known) return known.exported;
  const [mapAt, name] = [bundle.lastIndexOf(MAP_MARK), `capicu-bundle-${loaded.length}`];
  const exported = importDefault(preamble(path) + bundle.slice(0, mapAt).replace(/^#!/, '//'), name);
  loaded.push({ key, path, sourceMap: bundle.slice(mapAt + MAP_MARK.length), exported });
  return exported;
}

function sourceOfFrame([, index, line, column]: readonly string[]): string[] {
  const module = loaded.at(Number(index));
  if (!module) return [];
  const map = new SourceMap(JSON.parse(module.sourceMap) as SourceMapPayload);
  const codeLine = Number(line) - 2; // from 0, and without the preamble
  const entry = map.findEntry(codeLine, Number(column) - 1);
  if (!('originalSource' in entry) || entry.generatedLine !== codeLine) return [];
  const source = new URL(entry.originalSource, pathToFileURL(module.path));
  if (source.protocol !== 'file:') return [];
  return [`${fromWorkingDirectory(fileURLToPath(source))}:${entry.originalLine + 1}`];
}

/** `text` with the user's own names for things in place of the bundle's, whose address holds all of its code. */
export function inUsersWords(text: string): string {
  return text
    .replace(FRAME, (...frame: string[]) => sourceOfFrame(frame).at(0) ?? 'the strategy file')
    .replace(/data:text\/javascript;base64,[\w+/=#-]+|capicu-bundle-\d+/g, 'the strategy file')
    .replace(/\b(__here\d*\.require|__require\d*)\b/g, 'require')
    .replace(/\b__here\d*\b/g, 'import.meta');
}

/** What was thrown, with the file and line in the user's own source where it passed through any, and no stack. */
export function explainError(error: unknown): string {
  const { message, stack } = Object(error) as { message?: unknown; stack?: unknown };
  const text =
    typeof message === 'string' ? message || String(error) : typeof error === 'string' ? error : shown(error);
  const places = [...String(stack).matchAll(FRAME)].flatMap(sourceOfFrame);
  const place = places.find((candidate) => !candidate.includes('/node_modules/')) ?? places.at(0);
  const brief = inUsersWords(text);
  return place ? `${brief} (${place})` : brief;
}
