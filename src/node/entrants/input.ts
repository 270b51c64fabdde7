import { nullish, object } from 'valibot';
import { at, InputError, shown } from '../../core/text/errors.js';
import { mustBe, read } from '../../core/text/schema.js';
import { grouped, isMapping, mapping, readEntries, someText } from '../../core/text/values.js';
import {
  parsePlayers,
  playerText,
  QUOTED_LABEL,
  splitLabel,
  wrapped,
  type PlayerSpec,
  type Setting,
} from '../../core/bots/grammar.js';
import { findFile } from '../files/paths.js';

/** An entrant as on the command line, or in parts. A parameter that is a strategy may be in parts too. */
export type EntrantInput =
  | string
  | {
      readonly label?: string;
      readonly strategy: string;
      readonly params?: Readonly<Record<string, number | boolean | EntrantInput>>;
    };

/** An entrant taken apart, with nothing looked up yet. */
export interface TypedEntrant {
  readonly label?: string;
  /** As on the command line, without the label. */
  readonly text: string;
  readonly players: readonly PlayerSpec[];
  /** The key that named its strategy, if it came in parts. */
  readonly strategyKey?: string;
}

const MAX_LENGTH = 4000;
const MAX_QUOTED_LABEL = 100_000;
export const MAX_NESTING = 8;

const PARTS = object({
  label: nullish(someText('label')),
  strategy: someText('strategy'),
  params: nullish(mapping(mustBe('params', 'names and values, such as {samples: 200}')), {}),
});

export function checkNesting(depth: number): void {
  if (depth <= MAX_NESTING) return;
  throw new InputError(`Strategies are nested more than ${MAX_NESTING} deep. Does one have itself as a parameter?`);
}

/** A label in quotes is not counted, since it must spell any that came in parts. */
function isTooLong(typed: string): boolean {
  const spelt = typed.slice(0, MAX_QUOTED_LABEL).match(QUOTED_LABEL)?.[0] ?? '';
  return typed.length - spelt.length > MAX_LENGTH;
}

/** Whether `typed`, in the working directory, is the entrant `text` with this label. */
export function readsAs(typed: string, label: string, text: string): boolean {
  try {
    const read = readTyped(typed, '.');
    return read.text === text && (read.label ?? text) === label;
  } catch {
    return false;
  }
}

function readTyped(typed: string, baseDir: string): TypedEntrant {
  if (isTooLong(typed)) throw new InputError(`An entrant has at most ${grouped(MAX_LENGTH)} characters.`);
  const isFile = (path: string): boolean => findFile(path, baseDir) !== undefined;
  const { label, rest } = splitLabel(typed.trim(), isFile);
  return { label, text: rest, players: parsePlayers(rest, isFile) };
}

function valueText(name: string, value: unknown, baseDir: string, depth: number): string {
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (typeof value === 'string') return wrapped(value) || '()';
  if (isMapping(value)) return wrapped(readEntrant(value, baseDir, depth + 1).text);
  throw new InputError(`${name} must be a number, a choice or a strategy, not ${shown(value)}.`);
}

function readSettings(params: Record<string, unknown>, baseDir: string, depth: number): Setting[] {
  return Object.entries(params)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({
      key,
      value: at(key, () => valueText(key, value, baseDir, depth)),
      path: ['params', key],
    }));
}

function withSettings(entrant: TypedEntrant, settings: Setting[]): TypedEntrant {
  if (settings.length === 0) return entrant;
  const [first, ...partners] = entrant.players;
  if (partners.length > 0) {
    throw new InputError(
      'params cannot be shared by partners. Write each its own, as in monte-carlo:samples=9+random.',
    );
  }
  const player = { name: first.name, settings: [...first.settings, ...settings] };
  return { ...entrant, text: playerText(player), players: [player] };
}

function readParts(input: Record<string, unknown>, baseDir: string, depth: number): TypedEntrant {
  const entries = readEntries(input, Object.keys(PARTS.entries), 'entrant key').filter(({ value }) => value !== null);
  const parts = Object.fromEntries(entries.map(({ name, value }) => [name, value]));
  if (!('strategy' in parts))
    throw new InputError('An entrant needs a strategy, as in {label: mine, strategy: ./my-bot.ts}.');
  const { label, strategy, params } = read(PARTS, parts);
  const typed = at('strategy', () => readTyped(strategy, baseDir));
  const entrant = at('params', () => withSettings(typed, readSettings(params, baseDir, depth)));
  return { ...entrant, label: label ?? typed.label, strategyKey: 'strategy' };
}

export function readEntrant(input: unknown, baseDir: string, depth = 0): TypedEntrant {
  checkNesting(depth);
  if (typeof input === 'string') return readTyped(input, baseDir);
  if (isMapping(input) && typeof input.create === 'function') {
    throw new InputError(
      'A strategy object cannot go to the threads that play. Save it as a file, and name that, as in "./club.playbook" or "./my-bot.ts".',
    );
  }
  if (isMapping(input)) return readParts(input, baseDir, depth);
  throw new InputError(`An entrant must be text such as pip-dump, or {label, strategy, params}, not ${shown(input)}.`);
}
