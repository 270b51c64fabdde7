import type { Entrant, Player } from '../entrants/entrant.js';
import { InputError } from '../input/errors.js';
import { isMapping } from '../input/values.js';
import type { LogPlan } from '../runner/batch.js';
import type { Identity } from '../runner/checkpoint-file.js';
import { VERSION } from '../runner/version.js';

const MOST_SHOWN = 6;
const HASH_DIGITS = 16;
/** How an entrant was typed is kept for a resumed run's results. What it means is compared in its place. */
const SPEC = /entrant \d+'s spec$|^opponent \d+'s spec$/;
const ITEM_NAMES: Record<string, string> = { entrants: 'entrant', against: 'opponent', variants: 'variant' };

type Fact = [name: string, value: string];

/** What a study says of itself before it plays. */
export interface Described {
  readonly command: string;
  /** All that decides the results. A run is resumed only with the same. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly logs?: LogPlan;
}

/** A file counts by its code, since its path depends on the working directory. */
function playerFacts(name: string, { source, params }: Player): Fact[] {
  const own: Fact =
    'builtIn' in source ? [name, source.builtIn] : [`the code of ${name}`, source.hash.slice(0, HASH_DIGITS)];
  const settings = Object.entries(params).flatMap(([key, value]): Fact[] =>
    typeof value === 'object' ? playerFacts(`${name}'s ${key}`, value) : [[`${name}'s ${key}`, String(value)]],
  );
  return [own, ...settings];
}

function entrantFacts(name: string, { label, spec, players }: Entrant): Fact[] {
  const facts = players.flatMap((player, index) => playerFacts(index === 0 ? name : `${name}'s partner`, player));
  return [...facts, [`${name}'s label`, label], [`${name}'s spec`, spec]];
}

function factsOf(name: string, value: unknown): Fact[] {
  if (value === undefined) return [];
  if (Array.isArray(value) && value.some(isMapping)) {
    const item = name.replace(/\w+$/, (list) => ITEM_NAMES[list] ?? list);
    return value.flatMap((each, index) => factsOf(`${item} ${index + 1}`, each));
  }
  if (!isMapping(value)) return [[name, String(value) || 'none']];
  if (Array.isArray(value.players)) return entrantFacts(name, value as unknown as Entrant);
  const spelt = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  const prefix = name.replace(/\brules$/, 'rule');
  return Object.entries(value).flatMap(([key, each]) => factsOf(`${prefix} ${spelt(key)}`.trim(), each));
}

export function identityOf({ command, settings, logs }: Described): Identity {
  const { record = 0, perGame = false, perRound = false } = logs ?? {};
  const logged = { record: record === Number.MAX_SAFE_INTEGER ? 'all' : record, perGame, perRound };
  const all = { "capicu's version": VERSION, 'the command': command, ...logged, ...settings };
  return Object.fromEntries(factsOf('', all));
}

/** Whether `now` asks a match for more games than it was saved with. */
export function isExtended(saved: Identity, now: Identity): boolean {
  return now['the command'] === 'match' && Number(now.games) > Number(saved.games);
}

function difference(name: string, was = 'not set', now = 'not set'): string {
  const isCode = name.startsWith('the code of') && ![was, now].includes('not set');
  return isCode ? `${name} has changed` : `${name} was ${was}, and is now ${now}`;
}

/** Refuses to go on with the run in `folder` as anything but itself, or a longer match. */
export function checkSameRun(folder: string, saved: Identity, now: Identity): void {
  const names = [...new Set([...Object.keys(saved), ...Object.keys(now)])];
  const mayDiffer = (name: string): boolean => SPEC.test(name) || (name === 'games' && isExtended(saved, now));
  const changed = names.filter((name) => saved[name] !== now[name] && !mayDiffer(name));
  if (changed.length === 0) return;
  const lines = changed.slice(0, MOST_SHOWN).map((name) => `  ${difference(name, saved[name], now[name])}`);
  if (changed.length > MOST_SHOWN) lines.push(`  and ${changed.length - MOST_SHOWN} more`);
  const hints = [
    changed.includes('games') && 'Only a match can change its --games, and only to more.',
    changed.every((name) => name.endsWith("'s label")) && 'An entrant takes a label as LABEL=ENTRANT.',
    'Give what the run began with, or choose another --out.',
  ];
  const headline = `Cannot resume ${folder}, which holds a different run:`;
  throw new InputError([headline, ...lines, hints.filter(Boolean).join(' ')].join('\n'));
}
