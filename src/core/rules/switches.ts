import { SWITCHED_SOURCES, type BonusSwitch } from './sources.js';
import { check, pipe } from 'valibot';
import { InputError } from '../text/errors.js';
import { readName } from '../text/names.js';
import { mustBe, read, worded } from '../text/schema.js';
import { grouped, NUMERIC, readBoolean, readInteger, undotted } from '../text/values.js';
import { PRESETS } from './presets.js';

/** Every switch of a game, with `hand-size` worked out. */
export interface Switches extends Readonly<Record<BonusSwitch, number>> {
  readonly 'max-pip': 6 | 9 | 12;
  readonly players: number;
  readonly teams: boolean;
  readonly 'hand-size': number;
  readonly target: number;
  readonly draw: 'none' | 'until-playable';
  readonly reserve: number;
  readonly 'first-lead': 'highest-double' | 'lot';
  readonly 'no-double': 'draw' | 'highest-tile';
  readonly 'next-lead': 'rotate' | 'winner' | 'as-first';
  readonly spinner: 'none' | 'first' | 'all';
  readonly 'score-multiple': 0 | 3 | 5;
  readonly 'block-winner': 'lightest-side' | 'lightest-player' | 'blocker-or-next';
  readonly 'block-tie': 'nobody' | 'blocker';
  readonly award: 'opponents' | 'all' | 'difference' | 'none';
  readonly rounding: 'none' | 'down' | 'nearest';
  readonly 'round-bonuses': readonly number[];
  readonly 'blocked-round-bonus': 'forfeit' | 'carry' | 'pay';
  readonly 'capicu-ends': 'any' | 'different';
  readonly 'double-blank-ends': 'any' | 'one';
  readonly 'tie-lead': 'opener' | 'as-first';
  readonly streak: 'none' | 'reset';
  readonly finish: 'reach' | 'exact';
}

export type SwitchName = keyof Switches;

/** Switches as a preset or a user sets them, before `auto` is worked out. */
export type Settings = Omit<Switches, 'hand-size'> & { readonly 'hand-size': number | 'auto' };

interface Switch<Value> {
  /** The values that it takes, in words. */
  readonly values: string;
  readonly help: string;
  /** Every value as it is typed, where they make a closed list. */
  readonly choices?: readonly string[];
  read(value: unknown, name: string): Value;
}

export const MAX_POINTS = 100_000;
const MAX_PLAYERS = 8;
const MAX_HAND_SIZE = 45;
const MAX_ROUND_BONUSES = 100;

function among(values: readonly unknown[]): Pick<Switch<unknown>, 'values' | 'choices'> {
  return { values: values.join(', '), choices: values.map(String) };
}

function choice<const Value extends string>(values: readonly Value[], help: string): Switch<Value> {
  return { ...among(values), help, read: (value, name) => readName(value, values, `${name} value`) };
}

function oneOf<const Value extends number>(values: readonly Value[], help: string): Switch<Value> {
  const [schema, listed] = [
    pipe(
      NUMERIC,
      check((value) => values.includes(value as Value)),
    ),
    values.join(', '),
  ];
  return {
    ...among(values),
    help,
    read: (value, name) => read(undotted(name, worded(schema, mustBe(name, `one of ${listed}`))), value) as Value,
  };
}

function range(min: number, max: number, help: string): Switch<number> {
  return { values: `${min} to ${grouped(max)}`, help, read: (value, name) => readInteger(value, name, min, max) };
}

function readHandSize(value: unknown, name: string): number | 'auto' {
  if (typeof value === 'string' && value.trim().toLowerCase() === 'auto') return 'auto';
  return readInteger(value, `${name}, unless it is auto,`, 2, MAX_HAND_SIZE);
}

function readRoundBonuses(value: unknown, name: string): readonly number[] {
  if (typeof value === 'string' && value.trim().toLowerCase() === 'none') return [];
  const entries: unknown[] = Array.isArray(value) ? value : typeof value === 'string' ? value.split('/') : [value];
  if (entries.length > MAX_ROUND_BONUSES) throw new InputError(`${name} takes at most ${MAX_ROUND_BONUSES} entries.`);
  return entries.map((entry) => readInteger(entry, `Each of ${name} (typed 100/75/50/25, or none)`, 0, MAX_POINTS));
}

const BONUS_SWITCHES = Object.fromEntries(
  SWITCHED_SOURCES.map((source) => [source.switch, range(0, MAX_POINTS, source.help)]),
) as Record<BonusSwitch, Switch<number>>;

/** The one description of each switch. Validation, `capicu rules` and the manual's table all come from it. */
export const SWITCHES: { readonly [Name in SwitchName]: Switch<Settings[Name]> } = {
  'max-pip': oneOf([6, 9, 12], 'The highest number on a tile'),
  players: range(2, MAX_PLAYERS, 'Seats at the table'),
  teams: { ...among([true, false]), help: 'Seats 0 and 2 play against 1 and 3', read: readBoolean },
  'hand-size': {
    values: '2 or more, auto',
    help: 'Tiles dealt; auto is 7 for two players, else 5',
    read: readHandSize,
  },
  target: range(1, MAX_POINTS, 'The score that wins the game'),
  draw: choice(['none', 'until-playable'], 'Whether a player with no fit draws'),
  reserve: range(0, 2, 'Boneyard tiles that are never drawn'),
  'first-lead': choice(['highest-double', 'lot'], 'Who opens round 1'),
  'no-double': choice(['draw', 'highest-tile'], 'Who opens when nobody holds a double'),
  'next-lead': choice(['rotate', 'winner', 'as-first'], 'Who opens later rounds'),
  spinner: choice(['none', 'first', 'all'], 'Which doubles open two more ends'),
  'score-multiple': oneOf([0, 3, 5], 'The count scores when this divides it; 0 is never'),
  'block-winner': choice(['lightest-side', 'lightest-player', 'blocker-or-next'], 'Who wins a blocked round'),
  'block-tie': choice(['nobody', 'blocker'], 'Who wins a tied block'),
  award: choice(['opponents', 'all', 'difference', 'none'], "Which pips the round's winner scores"),
  rounding: choice(['none', 'down', 'nearest'], 'How the award is rounded'),
  'round-bonuses': { values: 'points/points/..., none', help: 'For winning round 1, 2, ...', read: readRoundBonuses },
  'blocked-round-bonus': choice(['forfeit', 'carry', 'pay'], "What becomes of a blocked round's bonus"),
  ...BONUS_SWITCHES,
  'capicu-ends': choice(['any', 'different'], "Whether a capicú's ends must differ"),
  'double-blank-ends': choice(['any', 'one'], 'How many ends may show 0 for that bonus'),
  'tie-lead': choice(['opener', 'as-first'], 'With next-lead=winner, who opens after a tie'),
  streak: choice(['none', 'reset'], "Whether a win wipes out the other side's run"),
  finish: choice(['reach', 'exact'], 'Whether the target must be hit exactly'),
};

/** In the order that records and results list them. */
export const SWITCH_NAMES = Object.keys(PRESETS.quinientos.settings) as SwitchName[];

/** A switch's value as it is typed on the command line. */
export function switchText(value: Settings[SwitchName]): string {
  return Array.isArray(value) ? value.join('/') || 'none' : String(value);
}
