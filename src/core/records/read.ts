import { array, nullish, optional, pipe, transform, unknown } from 'valibot';
import { at, InputError, RunError } from '../text/errors.js';
import { mustBe, read, type Schema } from '../text/schema.js';
import { fields, isMapping, knownFormat, readText, someText, wholeNumber } from '../text/values.js';
import { readRules } from '../rules/rules.js';
import { RECORD_FORMAT } from './record.js';
import type { Heading } from './recorded-game.js';

/** A round of the right shape. Its tiles, turns and results are claims that have yet to be checked. */
export interface StatedRound {
  readonly hands: unknown[][];
  readonly boneyard: unknown[];
  readonly firstSeat: number;
  readonly turns: unknown[];
  readonly results: { readonly end: unknown; readonly winner: unknown; readonly points: unknown };
}

export interface StatedGame {
  readonly heading: Heading;
  readonly rounds: StatedRound[];
  readonly results: { readonly scores: unknown; readonly winner: unknown };
}

/** Runs `work`, and puts `place` at the head of any error that is meant for the user. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
    // Places nest as "games.jsonl, line 3, game 2, round 1: What is wrong."
    const message = `${place}${error.place === undefined ? ':' : ','} ${error.message}`;
    throw Object.assign(error instanceof InputError ? new InputError(message) : new RunError(message), { place });
  }
}

const list = <Item>(name: string, item: Schema<Item>): Schema<Item[]> => array(item, mustBe(name, 'a list'));
const index = (name: string): Schema<number> => wholeNumber(name, 0, Number.MAX_SAFE_INTEGER);
const CLAIM = optional(unknown());
const NOT_A_RECORD = mustBe('A game record', 'an object with rules and rounds');

const FORMAT = knownFormat(RECORD_FORMAT, (given, isNewer) => {
  const fix = isNewer ? 'Upgrade capicu.' : `Set "format" to ${RECORD_FORMAT}.`;
  return `The record is in format ${given}, and this version reads ${RECORD_FORMAT}. ${fix}`;
});

const NUMBERED = fields({ game: nullish(index('game')) }, NOT_A_RECORD);

const RECORD = fields(
  {
    format: nullish(FORMAT),
    rules: pipe(
      unknown(),
      transform((rules) => readRules(rules as object)),
    ),
    dealSet: nullish(index('dealSet')),
    seed: nullish(
      pipe(
        unknown(),
        transform((seed) => (seed === '' ? seed : at('seed', () => readText(seed, 'seed')))),
      ),
    ),
    seats: nullish(list('seats', someText('Each of seats'))),
    rounds: list('rounds', unknown()),
    scores: CLAIM,
    winner: CLAIM,
  },
  NOT_A_RECORD,
);

const roundsByPlayers: Schema<StatedRound>[] = [];

function roundFor(players: number): Schema<StatedRound> {
  const entries = {
    hands: list('hands', list('Each of hands', unknown())),
    boneyard: nullish(list('boneyard', unknown()), []),
    firstSeat: wholeNumber('firstSeat', 0, players - 1),
    turns: list('turns', unknown()),
    end: CLAIM,
    winner: CLAIM,
    points: CLAIM,
  };
  return pipe(
    fields(entries, mustBe('A round', 'an object with hands, boneyard, firstSeat and turns')),
    transform(({ end, winner, points, ...play }) => ({ ...play, results: { end, winner, points } })),
  );
}

/** The number that a record gives itself, or else its `place` in its file. */
export function gameNumber(value: unknown, place: number): number {
  return (isMapping(value) ? read(NUMBERED, value).game : undefined) ?? place;
}

/** Reads the shape and the rules of a parsed record, ignoring keys that it does not know. */
export function readRecord(value: unknown, game: number): StatedGame {
  const { rules, dealSet = null, seed = null, seats, rounds, scores, winner } = read(RECORD, value);
  if (seats && seats.length !== rules.players) {
    throw new InputError(`seats must list ${rules.players} labels, not ${seats.length}.`);
  }
  const round = (roundsByPlayers[rules.players] ??= roundFor(rules.players));
  return {
    heading: {
      format: RECORD_FORMAT,
      game,
      ...(dealSet !== null && { dealSet }),
      ...(seed !== null && { seed }),
      rules,
      ...(seats && { seats }),
    },
    rounds: rounds.map((stated, before) => within(`round ${before + 1}`, () => read(round, stated))),
    results: { scores, winner },
  };
}
