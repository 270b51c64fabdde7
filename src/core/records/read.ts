import { InputError, RunError, shown } from '../text/errors.js';
import { findName } from '../text/names.js';
import { isMapping, readInteger, readText, toNumber } from '../text/values.js';
import { readRuleChanges, resolveRules } from '../rules/rules.js';
import { RECORD_FORMAT, type GameRecord } from './record.js';

/** A round of the right shape. Its tiles, turns and results are claims that have yet to be checked. */
export interface StatedRound {
  readonly hands: unknown[][];
  readonly boneyard: unknown[];
  readonly firstSeat: number;
  readonly turns: unknown[];
  readonly results: { readonly end: unknown; readonly winner: unknown; readonly points: unknown };
}

export interface StatedGame {
  readonly heading: Omit<GameRecord, 'rounds' | 'scores' | 'winner'>;
  readonly rounds: StatedRound[];
  readonly results: { readonly scores: unknown; readonly winner: unknown };
}

/** Runs `work`, and puts `place` at the head of any error that is meant for the user. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    // Places nest as "games.jsonl, line 3, game 2, round 1: What is wrong."
    const nested = (message: string): string => place + (/^(game|round|turn) \d/.test(message) ? ', ' : ': ') + message;
    if (error instanceof InputError) throw new InputError(nested(error.message));
    throw error instanceof RunError ? new RunError(nested(error.message)) : error;
  }
}

/** The value under `name`, in any letter case. */
function field(mapping: Record<string, unknown>, name: string): unknown {
  const key = findName(name, Object.keys(mapping));
  return key === undefined ? undefined : mapping[key];
}

function readMapping(value: unknown, what: string, keys: string): Record<string, unknown> {
  if (isMapping(value)) return value;
  throw new InputError(`A ${what} must be an object with ${keys}, not ${shown(value)}.`);
}

function required(mapping: Record<string, unknown>, name: string): unknown {
  const value = field(mapping, name);
  if (value === undefined) throw new InputError(`The key "${name}" is missing. Add it.`);
  return value;
}

function readList(value: unknown, name: string): unknown[] {
  if (Array.isArray(value)) return value;
  throw new InputError(`${name} must be a list, not ${shown(value)}.`);
}

function readIndex(value: unknown, name: string): number {
  return readInteger(value, name, 0, Number.MAX_SAFE_INTEGER);
}

function readRound(value: unknown, players: number): StatedRound {
  const round = readMapping(value, 'round', 'hands, boneyard, firstSeat and turns');
  return {
    hands: readList(required(round, 'hands'), 'hands').map((hand) => readList(hand, 'Each of hands')),
    boneyard: readList(field(round, 'boneyard') ?? [], 'boneyard'),
    firstSeat: readInteger(required(round, 'firstSeat'), 'firstSeat', 0, players - 1),
    turns: readList(required(round, 'turns'), 'turns'),
    results: { end: field(round, 'end'), winner: field(round, 'winner'), points: field(round, 'points') },
  };
}

function checkFormat(format: unknown): void {
  if (toNumber(format) === RECORD_FORMAT) return;
  const fix = toNumber(format) > RECORD_FORMAT ? 'Upgrade capicu.' : `Set "format" to ${RECORD_FORMAT}.`;
  throw new InputError(`The record is in format ${shown(format)}, and this version reads ${RECORD_FORMAT}. ${fix}`);
}

function readSeats(value: unknown, players: number): string[] {
  const seats = readList(value, 'seats').map((label) => readText(label, 'Each of seats'));
  if (seats.length !== players) throw new InputError(`seats must list ${players} labels, not ${seats.length}.`);
  return seats;
}

function readHeading(record: Record<string, unknown>, game: number): StatedGame['heading'] {
  checkFormat(field(record, 'format') ?? RECORD_FORMAT);
  const stated = required(record, 'rules');
  const rules = resolveRules(readRuleChanges(typeof stated === 'string' ? { preset: stated } : stated));
  const [dealSet, seed, seats] = ['dealSet', 'seed', 'seats'].map((name) => field(record, name) ?? null);
  return {
    format: RECORD_FORMAT,
    game,
    ...(dealSet !== null && { dealSet: readIndex(dealSet, 'dealSet') }),
    ...(seed !== null && { seed: seed === '' ? seed : readText(seed, 'seed') }),
    rules,
    ...(seats !== null && { seats: readSeats(seats, rules.players) }),
  };
}

/** The number that a record gives itself, or else its `place` in its file. */
export function gameNumber(value: unknown, place: number): number {
  return readIndex((isMapping(value) ? field(value, 'game') : undefined) ?? place, 'game');
}

/** Reads the shape and the rules of a parsed record, ignoring keys that it does not know. */
export function readRecord(value: unknown, game: number): StatedGame {
  const record = readMapping(value, 'game record', 'rules and rounds');
  const heading = readHeading(record, game);
  return {
    heading,
    rounds: readList(required(record, 'rounds'), 'rounds').map((round, index) =>
      within(`round ${index + 1}`, () => readRound(round, heading.rules.players)),
    ),
    results: { scores: field(record, 'scores'), winner: field(record, 'winner') },
  };
}
