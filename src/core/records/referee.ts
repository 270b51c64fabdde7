import type { Round } from '../engine/round.js';
import type { Action } from '../engine/turn.js';
import { Setup } from '../engine/setup.js';
import type { Move } from '../engine/tiles.js';
import type { NamedLayout } from '../engine/transcript.js';
import { RunError, shown } from '../text/errors.js';
import { toNumber } from '../text/values.js';
import { readDeal } from './notation.js';
import { readRecord, within, type StatedGame, type StatedRound } from './read.js';
import type { GameRecord } from './record.js';
import { RecordedGame, spell } from './recorded-game.js';
import { checkTurn } from './turns.js';

/** A legal turn of a record. */
export interface CheckedTurn {
  /** Counted from 1. */
  readonly number: number;
  readonly seat: number;
  readonly text: string;
  readonly action: Move | Action;
}

/** Watches a replay. It is given the live round, hidden tiles and all, and must copy it to play on. */
export interface Observer {
  beforeRound?(round: Round): void;
  /** `round.moves` are the seat's legal moves, and `named` spells them with the record's own tiles. */
  beforeTurn?(round: Round, turn: CheckedTurn, named: NamedLayout): void;
  afterTurn?(round: Round, turn: CheckedTurn): void;
  afterRound?(round: Round): void;
}

/** A stated result may be in any letter case, or a number written as text. */
function asMeant(claim: unknown): unknown {
  if (typeof claim !== 'string') return claim;
  return Number.isNaN(toNumber(claim)) ? claim.trim().toLowerCase() : toNumber(claim);
}

/** Checks each result that a record states against the one that the rules give. */
function checkResults<Key extends string>(stated: Record<Key, unknown>, actual: Record<NoInfer<Key>, unknown>): void {
  for (const key of Object.keys(stated) as Key[]) {
    const claim = stated[key];
    if (claim === undefined) continue;
    const meant = Array.isArray(claim) ? claim.map(asMeant) : asMeant(claim);
    if (JSON.stringify(meant) === JSON.stringify(actual[key])) continue;
    throw new RunError(
      `The record gives ${key} as ${resultText(claim)}, but the rules give ${resultText(actual[key])}.`,
    );
  }
}

function resultText(result: unknown): string {
  return Array.isArray(result) ? `[${result.slice(0, 10).map(shown).join(', ')}]` : shown(result);
}

function replayTurns(game: RecordedGame, stated: unknown[], observer: Observer): void {
  const { round, named } = game;
  for (const [index, value] of stated.entries()) {
    within(`turn ${index + 1}`, () => {
      const { action, against } = checkTurn(game, value, stated.slice(index + 1));
      const checked = { number: index + 1, seat: round.seat, text: spell(action, against), action };
      observer.beforeTurn?.(round, checked, named);
      game.make(action, against);
      observer.afterTurn?.(round, checked);
    });
  }
}

function replayRound(game: RecordedGame, stated: StatedRound, observer: Observer): void {
  const { round } = game;
  if (game.winner !== null) throw new RunError(`Side ${game.winner} has already won the game. Remove this round.`);
  if (round.number > 0 && !round.over) {
    throw new RunError(`Round ${round.number} is unfinished. List all its turns, with the passes that end a block.`);
  }
  game.beginRound(readDeal(stated, game.setup));
  if (round.seat !== stated.firstSeat) {
    within('turn 1', () => {
      throw new RunError(`firstSeat is ${stated.firstSeat}, but the rules give the lead to seat ${round.seat}.`);
    });
  }
  observer.beforeRound?.(round);
  replayTurns(game, stated.turns, observer);
  within(`turn ${round.turnCount}`, () => checkResults(stated.results, game.results()));
  observer.afterRound?.(round);
}

let latest: { readonly key: string; readonly setup: Setup } | undefined;

/** A file's games tend to share their rules, and what is compiled for a playbook is kept by setup. */
function setupOf(rules: Setup['rules']): Setup {
  const key = JSON.stringify(rules);
  if (latest?.key !== key) latest = { key, setup: new Setup(rules) };
  return latest.setup;
}

/** Plays a record to its end, checking each turn and result. */
export function replayGame({ heading, rounds, results }: StatedGame, observer: Observer = {}): RecordedGame {
  const game = new RecordedGame(setupOf(heading.rules));
  for (const [index, round] of rounds.entries()) within(`round ${index + 1}`, () => replayRound(game, round, observer));
  const actual = { scores: [...game.round.outcome.scores], winner: game.winner };
  within(`round ${rounds.length}, turn ${game.round.turnCount}`, () => checkResults(results, actual));
  return game;
}

/** Plays a parsed record through the engine as game number `game`, and returns it with its results. */
export function referee(value: unknown, game: number, observer: Observer = {}): GameRecord {
  return within(`game ${game}`, () => {
    const stated = readRecord(value, game);
    return replayGame(stated, observer).record(stated.heading);
  });
}
