import { mayBeSame } from '../../node/entrants/code-hash.js';
import type { Entrant, Player } from '../../core/chunks/entrant.js';
import { InputError } from '../../core/text/errors.js';
import { isMapping } from '../../core/text/values.js';
import { changedSwitches, writtenRules, type Rules } from '../../core/rules/rules.js';
import type { LogPlan } from '../../core/chunks/batch.js';
import type { Identity } from '../../node/store/checkpoint-file.js';
import { entrantOf, entrantsHint, misplacedEntrants, sizeOf, type Growable } from './growth.js';

const MOST_SHOWN = 6;
const HASH_DIGITS = 16;
/** How an entrant was typed is kept for a resumed run's results. What it means is compared in its place. */
const SPEC = /entrant \d+'s spec$|^opponent \d+'s spec$/;
/** Releases up to 0.3.0 saved this, which binds nothing. */
const VERSION_FACT = "capicu's version";
const ITEM_NAMES: Record<string, string> = { entrants: 'entrant', against: 'opponent', variants: 'variant' };

/** Whether what an earlier release saved of a fact, which may be nothing, means the same as its value now. */
type Agrees = (saved: string | undefined) => boolean | Promise<boolean>;
type Fact = [name: string, value: string, agrees?: Agrees];

/** What a study says of itself before it plays. */
export interface Described {
  readonly command: string;
  /** All that decides the results. A run is resumed only with the same. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly logs?: LogPlan;
  readonly growable?: Growable;
}

export function isCode(fact: string): boolean {
  return fact.startsWith('the code of');
}

/** A file counts by its code, since its path depends on the working directory. */
function sourceFact(name: string, source: Player['source']): Fact {
  if ('builtIn' in source) return [name, source.builtIn];
  if ('model' in source || 'playbook' in source) return [`the content of ${name}`, source.hash.slice(-HASH_DIGITS)];
  const agrees: Agrees = (saved) => saved !== undefined && mayBeSame(saved, source);
  return [`the code of ${name}`, source.hash.slice(0, HASH_DIGITS), agrees];
}

function playerFacts(name: string, { source, params }: Player): Fact[] {
  const settings = Object.entries(params).flatMap(([key, value]): Fact[] =>
    typeof value === 'object' ? playerFacts(`${name}'s ${key}`, value) : [[`${name}'s ${key}`, String(value)]],
  );
  return [sourceFact(name, source), ...settings];
}

function entrantFacts(name: string, { label, spec, players }: Entrant): Fact[] {
  const facts = players.flatMap((player, index) => playerFacts(index === 0 ? name : `${name}'s partner`, player));
  return [...facts, [`${name}'s label`, label], [`${name}'s spec`, spec]];
}

/** A switch that a run's release did not have was played at its default. */
function ruleFacts(name: string, rules: Rules): Fact[] {
  const changed = changedSwitches(rules).map((change) => change.split('=')[0]);
  const { bonuses = [], ...written } = writtenRules(rules);
  const switches = Object.entries(written).flatMap(([key, setting]) =>
    factsOf(`${name} ${key}`, setting).map(([fact, value]): Fact => [
      fact,
      value,
      (saved) => saved === undefined && !changed.includes(key),
    ]),
  );
  return [...switches, ...bonuses.map((line, index): Fact => [`${name} bonus ${index + 1}`, line])];
}

function factsOf(name: string, value: unknown): Fact[] {
  if (value === undefined) return [];
  if (Array.isArray(value) && value.some(isMapping)) {
    const item = name.replace(/\w+$/, (list) => ITEM_NAMES[list] ?? list);
    return value.flatMap((each, index) => factsOf(`${item} ${index + 1}`, each));
  }
  if (!isMapping(value)) return [[name, String(value) || 'none']];
  if (Array.isArray(value.players)) return entrantFacts(name, value as unknown as Entrant);
  if (/\brules$/.test(name)) return ruleFacts(name.slice(0, -1), value as unknown as Rules);
  const spelt = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return Object.entries(value).flatMap(([key, each]) => factsOf(`${name} ${spelt(key)}`.trim(), each));
}

function runFacts({ command, settings, logs }: Described): Fact[] {
  const { record = 0, perGame = false, perRound = false } = logs ?? {};
  const logged = { record: record === Number.MAX_SAFE_INTEGER ? 'all' : record, perGame, perRound };
  return factsOf('', { 'the command': command, ...logged, ...settings });
}

export function identityOf(plan: Described): Identity {
  return Object.fromEntries(runFacts(plan).map(([name, value]) => [name, value]));
}

/** A saved identity, in today's words wherever it says the same as `plan`. */
export async function upToDate(saved: Identity, plan: Described): Promise<Identity> {
  const identity = { ...saved };
  // Every variant repeats the entrants, and an old hash takes a compilation to check.
  const agreedCode = new Set<string>();
  for (const [name, value, agrees] of runFacts(plan)) {
    const was = saved[name];
    if (was === value || !(agreedCode.has(`${was} ${value}`) || (await agrees?.(was)))) continue;
    identity[name] = value;
    if (isCode(name)) agreedCode.add(`${was} ${value}`);
  }
  return identity;
}

export function canExtend(identity: Identity): boolean {
  return ['match', 'tournament'].includes(identity['the command']);
}

/** The facts that `now` gives otherwise, but for how things were typed and which release reads them. */
export function changedFacts(saved: Identity, now: Identity): string[] {
  const names = [...new Set([...Object.keys(saved), ...Object.keys(now)])];
  return names.filter((name) => saved[name] !== now[name] && name !== VERSION_FACT && !SPEC.test(name));
}

function difference(name: string, was = 'not set', now = 'not set'): string {
  return (isCode(name) || name.startsWith('the content of')) && ![was, now].includes('not set')
    ? `${name} has changed`
    : `${name} was ${was}, and is now ${now}`;
}

/** Refuses to go on with the run in `folder` as anything but itself, or a match or tournament of another size. */
export function checkSameRun(folder: string, saved: Identity, now: Identity, leastGames: number): void {
  const isTournament = [saved, now].every((identity) => identity['the command'] === 'tournament');
  const { entrants } = sizeOf(saved);
  const isAdded = (name: string): boolean =>
    name === 'games' ? canExtend(now) && Number(now.games) >= leastGames : isTournament && entrantOf(name) > entrants;
  const changed = changedFacts(saved, now).filter((name) => !isAdded(name));
  if (changed.length === 0) return;
  const ofEntrants = isTournament ? changed.filter(entrantOf) : [];
  const misplaced = ofEntrants.some((name) => !name.endsWith("'s label")) ? misplacedEntrants(saved, now) : [];
  const others = misplaced.length > 0 ? changed.filter((name) => !entrantOf(name)) : changed;
  const causes = [...misplaced, ...others.map((name) => difference(name, saved[name], now[name]))];
  const lines = causes.slice(0, MOST_SHOWN).map((cause) => `  ${cause}`);
  if (causes.length > MOST_SHOWN) lines.push(`  and ${causes.length - MOST_SHOWN} more`);
  const hints = [
    changed.includes('games') &&
      (canExtend(saved)
        ? `Its --games must be ${leastGames} or more, since it has played that many.`
        : 'Only a match or a tournament can change its --games.'),
    ofEntrants.length > 0 && entrantsHint(saved, now, ofEntrants),
    changed.every((name) => name.endsWith("'s label")) && 'An entrant takes a label as LABEL=ENTRANT.',
    'Give what the run began with, or choose another --out.',
  ];
  const headline = `Cannot resume ${folder}, which holds a different run:`;
  throw new InputError([headline, ...lines, hints.filter(Boolean).join(' ')].join('\n'));
}
