import { randomUUID } from 'node:crypto';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { shown } from '../../core/text/errors.js';
import { isMapping } from '../../core/text/values.js';
import * as bots from '../../bots.js';
import * as game from '../../game.js';
import { fromWorkingDirectory } from './paths.js';

/** A bundle is its code, then this, then its source map. */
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

/** Where bundles find the table. A thread may hold two copies of this module, each with exports of its own. */
const HOST_KEY = `capicu host ${randomUUID()}`;
Object.defineProperty(globalThis, Symbol.for(HOST_KEY), { value: HOST_MODULES });

interface Loaded {
  readonly key: string;
  readonly path: string;
  readonly sourceMap: string;
  readonly exported: Promise<unknown>;
}

/** A stack trace calls each of these `capicu-bundle-INDEX`. */
const loaded: Loaded[] = [];
const FRAME = /capicu-bundle-(\d+):(\d+):(\d+)/g;

/** What ties a bundle to its host and its folder. It is all hoisted, so it can go last and leave the source map true. */
function surroundings(path: string): string {
  return `
import { createRequire as __capicuRequire } from 'node:module';
import * as __capicuPath from 'node:path';
import * as __capicuUrl from 'node:url';
function require(id) { return __capicuRequire(${JSON.stringify(pathToFileURL(path))})(id); }
function ${HOST}(name) { return globalThis[Symbol.for('${HOST_KEY}')][name]; }
function ${LOCATE}(source) {
  const filename = __capicuPath.resolve(${JSON.stringify(dirname(path))}, source);
  return { url: __capicuUrl.pathToFileURL(filename).href, filename, dirname: __capicuPath.dirname(filename) };
}`;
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
  const mark = bundle.lastIndexOf(MAP_MARK);
  const exported = importDefault(bundle.slice(0, mark) + surroundings(path), `capicu-bundle-${loaded.length}`);
  loaded.push({ key, path, sourceMap: bundle.slice(mark + MAP_MARK.length), exported });
  return exported;
}

function sourceOfFrame([, index, line, column]: RegExpMatchArray): string[] {
  const module = loaded.at(Number(index));
  if (!module) return [];
  const map = new SourceMap(JSON.parse(module.sourceMap) as SourceMapPayload);
  const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
  if (!('originalSource' in entry) || entry.generatedLine !== Number(line) - 1) return [];
  const source = new URL(entry.originalSource, pathToFileURL(module.path));
  if (source.protocol !== 'file:') return [];
  return [`${fromWorkingDirectory(fileURLToPath(source))}:${entry.originalLine + 1}`];
}

/** What was thrown, with the file and line in the user's own source where it passed through any, and no stack. */
export function explainError(error: unknown): string {
  const { message, stack } = Object(error) as { message?: unknown; stack?: unknown };
  const text =
    typeof message === 'string' ? message || String(error) : typeof error === 'string' ? error : shown(error);
  const places = [...String(stack).matchAll(FRAME)].flatMap(sourceOfFrame);
  const place = places.find((candidate) => !candidate.includes('/node_modules/')) ?? places.at(0);
  // Node's own messages may quote the module's address, which holds all of its code.
  const brief = text.replace(/data:text\/javascript;base64,[\w+/=#-]+/g, 'the strategy file');
  return place ? `${brief} (${place})` : brief;
}
