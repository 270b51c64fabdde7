// Finds the files that a strategy's source reads as it runs, where it spells out their paths.
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

// These match code from which the compiler has taken comments and spaces.
const TEXT = '(?:"[^"\\\\]*"|`[^`\\\\$]*`)';
const FOLDER = String.raw`(?:__dirname|import\.meta\.dirname|(?:\w+\.)?dirname\(fileURLToPath\(import\.meta\.url\)\))`;
const BY_URL = String.raw`new URL\(${TEXT},import\.meta\.url\)`;
const BESIDE = String.raw`(?:${BY_URL}|fileURLToPath\(${BY_URL}\)|(?:\w+\.)?(?:join|resolve)\(${FOLDER}(?:,${TEXT})+\)|${FOLDER}\+${TEXT})`;
const FIRST_ARGUMENT = String.raw`\((?:(${TEXT}|${BESIDE}|[\w$]+)(?=[,)]))?`;
const OWN_REQUIRE = String.raw`createRequire\((?:import\.meta\.(?:url|filename)|__filename)\)`;
const READS = String.raw`\b(?:readFile|readFileSync|createReadStream)`;
const WRITES = String.raw`\b(?:(?:write|append)File(?:Sync)?|createWriteStream|openSync|(?:rename|copyFile)(?:Sync)?)`;

export interface Reads {
  /** By absolute path, whether it is JSON that only a `require` of ours loads, and which can so go with the bundle. */
  readonly found: Map<string, boolean>;
  /** The source files that read something else. */
  readonly vague: Set<string>;
}

/** The path that an argument spells out beside `source`, itself or through a constant. */
function pathOf(argument: string | undefined, code: string, source: string): string | undefined {
  const constant = new RegExp(`(?<![\\w$.])${argument?.replace(/\W/g, '\\$&')}=(?![=>])(?:(${BESIDE})[,;])?`, 'g');
  const values = /^[\w$]+$/.test(argument ?? '') ? [...code.matchAll(constant)].map(([, value]) => value) : [argument];
  const [value = ''] = values;
  if (values.length !== 1 || !new RegExp(`^${BESIDE}$`).test(value)) return undefined;
  const parts = value.match(new RegExp(TEXT, 'g'))!.map((text) => text.slice(1, -1));
  if (!value.includes('new URL')) return resolve(join(dirname(source), ...parts));
  return /^\w+:/.test(parts[0]) ? undefined : fileURLToPath(new URL(parts[0], pathToFileURL(source)));
}

function argumentsOf(callee: string, code: string): (string | undefined)[] {
  return [...code.matchAll(new RegExp(callee + FIRST_ARGUMENT, 'g'))].map(([, argument]) => argument);
}

function required(id: string, source: string): string | undefined {
  try {
    return createRequire(source).resolve(id);
  } catch {
    return undefined;
  }
}

async function plainCode(path: string): Promise<string> {
  const text = await readFile(path, 'utf8');
  if (!/require|File|Stream|Sync|rename/i.test(text)) return '';
  const { transform } = await import('esbuild');
  const options = { loader: path.endsWith('ts') ? 'ts' : 'js', minifyWhitespace: true, charset: 'utf8' } as const;
  return transform(text, { ...options, legalComments: 'none' }).then(
    ({ code }) => code,
    () => '',
  );
}

/** What the `bundled` source files read. A file that they may also write, such as a log, is no part of the strategy. */
export async function findReads(bundled: readonly string[]): Promise<Reads> {
  const { found, vague }: Reads = { found: new Map(), vague: new Set() };
  const read: [path: string | undefined, source: string][] = [];
  const written = new Set<string | undefined>();
  const sources = new Set(bundled);
  for (const source of sources) {
    const code = await plainCode(source);
    for (const argument of argumentsOf(READS, code)) read.push([pathOf(argument, code, source), source]);
    for (const argument of argumentsOf(WRITES, code)) written.add(pathOf(argument, code, source));

    const isBundled = bundled.includes(source);
    const names = [...code.matchAll(new RegExp(`([\\w$]+)=(?:\\w+\\.)?${OWN_REQUIRE}[,;]`, 'g'))].map(
      ([, name]) => name,
    );
    const isOurs = isBundled && /import[^;]*\bcreateRequire\b[^;]*from"(node:)?module"/.test(code);
    const callees = [OWN_REQUIRE, ...[...new Set([...names, 'require'])].map((name) => name.replaceAll('$', '\\$'))];
    if (/\bcreateRequire\(/.test(code.replace(new RegExp(OWN_REQUIRE, 'g'), ''))) vague.add(source);
    for (const callee of callees) {
      const isCompiledIn = isBundled && callee === 'require' && !names.includes(callee);
      for (const argument of argumentsOf(`(?<![\\w$]${callee === OWN_REQUIRE ? '' : '|\\.'})${callee}`, code)) {
        const text = /^["`]/.test(argument ?? '') && new RegExp(`^${TEXT}$`).test(argument!) && argument!.slice(1, -1);
        if (text && (isCompiledIn || isBuiltin(text))) continue;
        const id = text || pathOf(argument, code, source);
        const path = id && required(id, source);
        if (!path || path.includes('node_modules')) vague.add(source);
        else found.set(path, path.endsWith('.json') && (isOurs || isCompiledIn) && found.get(path) !== false);
        if (path && found.has(path) && /\.[cm]?js$/.test(path)) sources.add(path);
      }
    }
  }
  for (const [path, source] of read) {
    const isData = path && !written.has(undefined) && statSync(path, { throwIfNoEntry: false })?.isFile();
    if (isData && !written.has(path)) found.set(path, false);
    else vague.add(source);
  }
  for (const path of written) if (path) found.delete(path);
  return { found, vague };
}
