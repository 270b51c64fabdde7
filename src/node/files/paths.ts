import { readdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../../core/text/errors.js';
import { fileFault } from './files.js';
import { nearestName } from '../../core/text/names.js';

const PLAYBOOK = '.playbook';
const EXTENSIONS = [PLAYBOOK, '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs'];

function isSource(path: string): boolean {
  return EXTENSIONS.includes(extname(path).toLowerCase());
}

export function isPlaybook(name: string): boolean {
  return name.toLowerCase().endsWith(PLAYBOOK);
}

/** Whether `name` is that of a file of tuned parameters or a model, such as best.json. */
export function isTuned(name: string): boolean {
  return extname(name).toLowerCase() === '.json';
}

/** No built-in's name holds a dot or a slash. */
export function looksLikePath(name: string): boolean {
  return /[./\\]/.test(name);
}

/** A shell leaves a ~ alone after `LABEL=` or a +, and accents come composed or not, depending on the system. */
function spellings(typed: string, baseDir: string): string[] {
  const path = typed.replace(/^~(?=[/\\])/, homedir);
  return [path, path.normalize('NFC'), path.normalize('NFD')].map((spelling) => resolve(baseDir, spelling));
}

/** Why `path` is not a file, if it is not. */
function faultOf(path: string): string | undefined {
  try {
    return statSync(path).isFile() ? undefined : 'it is not a file';
  } catch (error) {
    return fileFault(error);
  }
}

export function findFile(typed: string, baseDir: string): string | undefined {
  return spellings(typed, baseDir).find((path) => faultOf(path) === undefined);
}

function filesIn(folder: string, isWanted: (name: string) => boolean): string[] {
  try {
    return readdirSync(folder).filter(isWanted).sort();
  } catch {
    return [];
  }
}

function sourceHint(typed: string, path: string, baseDir: string): string {
  const inside = ['best.playbook', 'best.json', 'model.json'].find((name) => findFile(name, path));
  if (inside) return ` Did you mean ${typed.replace(/[/\\]$/, '')}/${inside}?`;
  if (findFile(`${typed}.txt`, baseDir)) return ` It was saved as ${typed}.txt. Rename it without the .txt.`;
  const nearest = nearestName(basename(path), filesIn(dirname(path), isTuned(typed) ? isTuned : isSource));
  if (nearest) return ` Did you mean ${nearest}?`;
  const folder = resolve(baseDir);
  return isAbsolute(typed) || folder === process.cwd() ? '' : ` Its path starts from ${fromWorkingDirectory(folder)}.`;
}

/** The strategy file that a bare name such as `my-bot` may have meant, as it must be typed. */
export function fileNamed(name: string, baseDir: string): string | undefined {
  return EXTENSIONS.map((extension) => `./${name}${extension}`).find((path) => findFile(path, baseDir));
}

/** The real path of the strategy file that the user named. */
export function locateSource(typed: string, baseDir: string): string {
  const found = findFile(typed, baseDir);
  if (found === undefined) {
    const [path] = spellings(typed, baseDir);
    throw new InputError(`Cannot read the strategy ${typed}: ${faultOf(path)}.${sourceHint(typed, path, baseDir)}`);
  }
  if (isSource(found) || isTuned(found)) return realpathSync(found);
  if (isSource(found.replace(/\.txt$/i, ''))) {
    throw new InputError(`${typed} is not a strategy file. Rename it without the .txt.`);
  }
  throw new InputError(
    `${typed} is not a strategy file. Its name must end in one of ${EXTENSIONS.join(', ')}, or .json if it was tuned or trained.`,
  );
}

/** An absolute path as it would be typed in `folder`. */
export function routeFrom(folder: string, path: string): string {
  const route = relative(folder, path).replaceAll(sep, '/');
  return isAbsolute(route) || route.startsWith('../') ? route : `./${route}`;
}

export function fromWorkingDirectory(path: string): string {
  return routeFrom(process.cwd(), path);
}
