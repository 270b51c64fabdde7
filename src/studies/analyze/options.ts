import { availableParallelism } from 'node:os';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { InputError } from '../../core/text/errors.js';
import { readInteger, readText } from '../../core/text/values.js';
import { DEFAULT_MOVE_TIMEOUT } from '../../node/guard/limits.js';
import { readGameOption, readNthOption, readOrdinal } from '../../node/files/replay.js';
import { commandLine, optionWords } from '../../output/command-words.js';
import { readOptions, RUN_OPTIONS, type OptionTable } from '../input/options.js';
import { BATCHES, type Place } from '../../core/game/appraise.js';
import { ANALYSIS_DEFAULTS } from '../../core/game/move-rows.js';

const DEFAULTS = { ...ANALYSIS_DEFAULTS, top: 5 };
const MAX_SAMPLES = 1_000_000;
const MAX_TOP = 10_000;

export interface AnalyzeOptions {
  /** A file of game records. */
  readonly file: string;
  /** Only the game with this number, counted from 0. */
  readonly game?: number | string;
  /** Where several games have that number, as in files that were joined: only this one of them, counted from 1. */
  readonly nth?: number | string;
  /** Only this round of the game, counted from 1. */
  readonly round?: number | string;
  /** Weighs every move of this turn of the round, counted from 1. `'next'` is the one that an unfinished record stops before. */
  readonly turn?: number | string;
  /** The strategy that plays every seat in the playouts. The default is `playbook`. */
  readonly with?: EntrantInput;
  /** Sampled worlds behind each figure, rounded up to a multiple of 32: 2,048 by default, and at most 1,000,000. */
  readonly samples?: number | string;
  /** How many costly moves to list for each entrant: 5 by default, and at most 10,000. */
  readonly top?: number | string;
  /** Any text. The same seed gives the same samples. The default is `'1'`. */
  readonly seed?: string | number;
  /** Threads: every core by default, and at most 256. It never changes a result. */
  readonly workers?: number | string;
  /** A strategy file or a program that takes longer over one move fails the analysis. The default is 60 seconds. */
  readonly moveTimeout?: number | string;
}

function upTo(max: number): (value: unknown, name: string) => number {
  return (value, name) => readInteger(value, name, 1, max);
}

function readTurn(value: unknown, name: string): number | 'next' {
  return String(value).trim().toLowerCase() === 'next' ? 'next' : readOrdinal(value, name);
}

export const ANALYZE_OPTIONS = {
  file: { value: 'FILE', help: 'A file of game records', commandLine: false, read: readText },
  game: { value: 'N', help: 'Only the game with this number, counted from 0', read: readGameOption },
  nth: { value: 'K', help: 'Of several games with that number, only this one, counted from 1', read: readNthOption },
  round: { value: 'R', help: 'Only this round of the game, counted from 1', read: readOrdinal },
  turn: { value: 'T', help: 'Weigh every move of this turn of the round: a number from 1, or next', read: readTurn },
  with: { value: 'ENTRANT', help: 'Who plays out the sampled worlds (default: playbook)', read: (value) => value },
  samples: { value: 'N', help: 'Sampled worlds behind each figure (default: 2,048)', read: upTo(MAX_SAMPLES) },
  top: { value: 'N', help: 'Costly moves to list for each entrant (default: 5)', read: upTo(MAX_TOP) },
  seed: { value: 'TEXT', help: 'Any text; the same seed gives the same samples (default: 1)', read: readText },
  workers: RUN_OPTIONS.workers,
  'move-timeout': RUN_OPTIONS['move-timeout'],
} as const satisfies OptionTable;

export interface Request extends Partial<Omit<Place, 'turn'>> {
  readonly turn?: number | 'next';
  readonly file: string;
  readonly with: unknown;
  readonly samples: number;
  readonly top: number;
  readonly seed: string;
  readonly workers: number;
  readonly moveTimeout: number;
}

export function readRequest(input: unknown): Request {
  const {
    file,
    'move-timeout': moveTimeout = DEFAULT_MOVE_TIMEOUT,
    ...given
  } = { ...DEFAULTS, workers: availableParallelism(), ...readOptions(ANALYZE_OPTIONS, input) };
  if (file === undefined) throw new InputError('analyze takes one file of game records: capicu analyze games.jsonl');
  return { ...given, file, moveTimeout, samples: Math.ceil(given.samples / BATCHES) * BATCHES };
}

/** The command that shows one turn with the same figures. `policy` is as it would be typed. */
export function turnCommand(
  { file, samples, seed }: Request,
  policy: string,
  { game, nth, round, turn }: Place,
): string {
  const changed = Object.entries({ with: policy, samples, seed }).filter(
    ([name, value]) => value !== DEFAULTS[name as keyof typeof DEFAULTS],
  );
  const options = [...Object.entries({ game, ...(nth && { nth }), round, turn }), ...changed];
  const path = file.startsWith('-') ? `./${file}` : file;
  return commandLine(['analyze', path, ...options.flatMap(([name, value]) => optionWords(name, value))]);
}
