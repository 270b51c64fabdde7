import { Dealer } from '../engine/deal.js';
import { seedKey } from '../engine/random.js';
import { Setup } from '../engine/setup.js';
import { gameNumber, readRecord, within } from '../records/read.js';
import { RECORD_FORMAT, type PartialRecord } from '../records/record.js';
import { RecordedGame, type RoundLog } from '../records/recorded-game.js';
import { replayGame } from '../records/referee.js';
import { readRuleChanges, resolveRules } from '../rules/rules.js';
import { InputError } from '../text/errors.js';
import { readInteger, readText } from '../text/values.js';
import { Game, type Origin } from './game.js';
import { readOptions } from './options.js';

export interface NewGameOptions {
  /** A preset's name, or a preset and changes such as `{preset: 'fives', target: 150}`. The default is Quinientos. */
  readonly rules?: string | object;
  /** Any text; a number stands for its text. The default is `'1'`. */
  readonly seed?: string | number;
  /** Which of the seed's deal sets to play, counted from 0. */
  readonly dealSet?: number;
  /** By seat, a label for the record. */
  readonly seats?: readonly string[];
}

export interface LoadGameOptions {
  /** Counted from 1. Without it, the game stands at the record's end. */
  readonly round?: number;
  /** The turn of that round to stop before, counted from 1, draws and passes included. The default is the first. */
  readonly turn?: number;
  /** Deals the rounds after the record's, if it has no seed of its own. The default is `'1'`. */
  readonly seed?: string | number;
}

const DEFAULT_SEED = '1';
const LAST_DEAL_SET = 2 ** 31 - 1;

let latest: ({ readonly id: string; readonly setup: Setup } & Pick<Origin, 'key' | 'dealer'>) | undefined;

/** Games tend to come in runs with one seed and rules, and preparing those costs more than playing a game. */
function prepare(rules: unknown, seed: string): NonNullable<typeof latest> {
  const changes = readRuleChanges(typeof rules === 'string' ? { preset: rules } : rules);
  const id = JSON.stringify(changes) + seed;
  if (latest?.id === id) return latest;
  const [setup, key] = [new Setup(resolveRules(changes)), seedKey(seed)];
  return (latest = { id, setup, key, dealer: new Dealer(setup, key) });
}

/** A game at its first move, dealt as `match` deals that seed and deal set. */
export function newGame(options: NewGameOptions = {}): Game {
  const given = readOptions(options, ['rules', 'seed', 'dealSet', 'seats']);
  const seed = readText(given.seed ?? DEFAULT_SEED, 'seed');
  const dealSet = readInteger(given.dealSet ?? 0, 'dealSet', 0, LAST_DEAL_SET);
  const { setup, key, dealer } = prepare(given.rules ?? {}, seed);
  const { rules } = setup;
  const heading = given.seats
    ? readRecord({ dealSet, seed, rules, seats: given.seats, rounds: [] }, 0).heading
    : ({ format: RECORD_FORMAT, game: 0, dealSet, seed, rules } as const);
  return new Game(new RecordedGame(setup), { heading, key, dealer, recorded: [] });
}

function logsBefore(logs: readonly RoundLog[], round: unknown, turn: unknown): readonly RoundLog[] {
  if (round === undefined && turn === undefined) return logs;
  if (logs.length === 0) throw new InputError('The record has no rounds. Leave out round and turn.');
  if (round === undefined && logs.length > 1) {
    throw new InputError(`turn needs a round, since the record has ${logs.length}. Add round.`);
  }
  const index = readInteger(round ?? 1, 'round', 1, logs.length) - 1;
  const log = logs[index];
  const made = readInteger(turn ?? 1, `The turn of round ${index + 1}`, 1, log.actions.length + 1) - 1;
  return [...logs.slice(0, index), { ...log, actions: log.actions.slice(0, made) }];
}

/** A recorded game as it stood before a turn, or at the record's end, with any forced turns made. */
export function loadGame(record: PartialRecord, options: LoadGameOptions = {}): Game {
  const given = readOptions(options, ['round', 'turn', 'seed']);
  const spareSeed = given.seed === undefined ? undefined : { seed: readText(given.seed, 'seed') };
  const number = gameNumber(record, 0);
  const stated = within(`game ${number}`, () => readRecord(record, number));
  const { logs, setup } = within(`game ${number}`, () => replayGame(stated));
  const heading = stated.heading.seed === undefined ? { ...stated.heading, ...spareSeed } : stated.heading;
  const key = seedKey(heading.seed ?? DEFAULT_SEED);
  const game = new RecordedGame(setup).follow(logsBefore(logs, given.round, given.turn));
  return new Game(game, { heading, key, dealer: new Dealer(setup, key), recorded: logs });
}
