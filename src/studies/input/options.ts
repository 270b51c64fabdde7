import { at, InputError } from '../../core/text/errors.js';
import { findName } from '../../core/text/names.js';
import { readQueueUrl } from '../../node/queue/url.js';
import { mustBe, read } from '../../core/text/schema.js';
import { mapping, readBoolean, readEntries, readInteger, readNumber, readText } from '../../core/text/values.js';
import type { GivenRules } from '../../core/rules/rules.js';

const MAX_GAMES = 1e9;
const MAX_FIRST_SET = 1e9;
const MAX_WORKERS = 256;
const MAX_CHUNK_SETS = 100_000;

/** One option, as the command line, experiment files and the library all take it. */
export interface Option<Value = unknown> {
  /** The placeholder that help shows, such as `N`. An option without one is a flag. */
  readonly value?: string;
  readonly help: string;
  /** Whether the command line takes it more than once, as a list. */
  readonly repeatable?: boolean;
  /** False for an option that only experiment files and the library take. */
  readonly commandLine?: boolean;
  read(value: unknown, name: string): Value;
}

export type OptionTable = Readonly<Record<string, Option>>;

/** The checked values of a table's options; undefined where one was not given. */
export type OptionValues<Table extends OptionTable> = {
  readonly [Name in keyof Table]?: ReturnType<Table[Name]['read']>;
};

function count(min: number, max: number, help: string): Option<number> {
  return { value: 'N', help, read: (value, name) => readInteger(value, name, min, max) };
}

/** A shared option that one study cannot take. */
export function refused(message: string): { value: string; help: string; read: () => never } {
  const read = (): never => {
    throw new InputError(message);
  };
  return { value: 'N', help: message, read };
}

function readRecord(value: unknown, name: string): number {
  if (value === Infinity || (typeof value === 'string' && findName(value, ['all']))) return Infinity;
  try {
    return readInteger(value, name, 0, MAX_GAMES);
  } catch (error) {
    throw new InputError(`${(error as InputError).message} To record every game, use all.`);
  }
}

/** The options that choose the game are checked together, by `readRules`. */
const asGiven = (value: unknown): unknown => value;

/** The options that every study takes. */
export const RUN_OPTIONS = {
  preset: { value: 'NAME|FILE', help: 'The game: a preset, or a rules file (default: quinientos)', read: asGiven },
  rule: { value: 'KEY=VALUE', help: 'Change one switch; repeatable', repeatable: true, read: asGiven },
  bonus: {
    value: 'LINE',
    help: 'Add a bonus, such as "double-out=50 on out if double"; repeatable',
    repeatable: true,
    read: asGiven,
  },
  rules: { value: 'RULES', help: 'A preset and changes to it', commandLine: false, read: asGiven },
  games: count(1, MAX_GAMES, 'Games to play, rounded up to whole deal sets (default: 10,000)'),
  seed: { value: 'TEXT', help: 'Any text; the same seed gives the same games (default: 1)', read: readText },
  workers: count(1, MAX_WORKERS, 'Threads (default: every core)'),
  out: { value: 'DIR', help: "The run's folder (default: a new one under results/)", read: readText },
  resume: { help: 'Go on with the same run in --out', read: readBoolean },
  record: { value: 'N|all', help: 'Write the first N games to games.jsonl', read: readRecord },
  'per-game': { help: 'Write games.csv, with a row for each game', read: readBoolean },
  'per-round': { help: 'Write rounds.csv, with a row for each side in each round', read: readBoolean },
  report: { help: 'Write report.html (default: on; --no-report skips it)', read: readBoolean },
  'no-report': { help: 'Skip report.html', commandLine: false, read: readBoolean },
  'move-timeout': {
    value: 'SECONDS',
    help: 'A bot that takes longer over one move fails the run (default: 60)',
    read: (value, name) => readNumber(value, name, 0.001, 1_000_000),
  },
  queue: { value: 'URL', help: 'Hand the games to capicu workers, through Redis or Valkey', read: readQueueUrl },
  'first-set': count(0, MAX_FIRST_SET, 'The deal set to start from, to play part of a run again (default: 0)'),
  'chunk-sets': count(1, MAX_CHUNK_SETS, 'Deal sets that a thread takes at a time (default: adapts to the speed)'),
} as const satisfies OptionTable;

/** Checks `input` against `table`. Keys may be in any letter case, or in camelCase. */
export function readOptions<Table extends OptionTable>(table: Table, input: unknown): OptionValues<Table> {
  const given = read(mapping(mustBe('Options', 'names with values, such as {games: 1000}')), input);
  const entries = readEntries(given, Object.keys(table), 'option').map(({ name, key, value }) => [
    name,
    at(key, () => table[name].read(value, name)),
  ]);
  return Object.fromEntries(entries) as OptionValues<Table>;
}

/** The options that every study takes. Counts may also be text, such as `'1M'`. */
export interface RunOptions {
  /** The game: a preset with changes, a preset's name, or the path of a YAML or JSON rules file. */
  readonly rules?: string | GivenRules;
  /** A preset's name, or the path of a rules file; it wins over `rules`. The default is `quinientos`. */
  readonly preset?: string;
  /** Switches to change last: `'target=200'`, a list of such texts, or `{ target: 200 }`. */
  readonly rule?: string | readonly string[] | GivenRules;
  /** Bonuses to add, each a line such as `'double-out=50 on out if double'`. */
  readonly bonus?: string | readonly string[];
  /** Games to play, rounded up to whole deal sets: 10,000 by default, and at most 1,000,000,000. */
  readonly games?: number | string;
  /** Any text; a number stands for its text. The same seed gives the same games. The default is `'1'`. */
  readonly seed?: string | number;
  /** Threads: every core by default, and at most 256. It never changes a result. */
  readonly workers?: number | string;
  /** The folder to write to; one that holds another run is refused. Without it nothing is written. */
  readonly out?: string;
  /** Goes on with the same run in `out`, or starts it if there is none. A match takes more `games`, and a tournament more entrants too. */
  readonly resume?: boolean;
  /** How many games to write to `games.jsonl`, from the first, or `'all'`. */
  readonly record?: number | string;
  /** Writes `games.csv`, with a row for each game. */
  readonly perGame?: boolean;
  /** The same as `perGame`, as an experiment file spells it. */
  readonly 'per-game'?: boolean;
  /** Writes `rounds.csv`, with a row for each side in each round. */
  readonly perRound?: boolean;
  /** The same as `perRound`. */
  readonly 'per-round'?: boolean;
  /** `false` skips `report.html`, and with it the loading of the chart library. */
  readonly report?: boolean;
  /** A `redis://` or `rediss://` URL: `capicu worker` processes play the games. It never changes a result. */
  readonly queue?: string;
  /** The seconds that a bot may take over one move before it fails the run: 60 by default. */
  readonly moveTimeout?: number | string;
  /** The same as `moveTimeout`. */
  readonly 'move-timeout'?: number | string;
  /** The deal set to start from, to play part of a run again: 0 by default, and at most 1,000,000,000. */
  readonly firstSet?: number | string;
  /** The same as `firstSet`. */
  readonly 'first-set'?: number | string;
  /** Deal sets that a thread takes at a time, at most 100,000. It adapts by default, and never changes a result. */
  readonly chunkSets?: number | string;
  /** The same as `chunkSets`. */
  readonly 'chunk-sets'?: number | string;
}
