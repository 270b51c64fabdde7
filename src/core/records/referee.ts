import { Game } from '../engine/game.js';
import type { Action, Round } from '../engine/round.js';
import { Setup } from '../engine/setup.js';
import type { Move } from '../engine/tiles.js';
import { NamedLayout } from '../engine/transcript.js';
import { RunError, shown } from '../text/errors.js';
import { toNumber } from '../text/values.js';
import { readDeal, readTurn, turnText } from './notation.js';
import { placeTurn } from './placing.js';
import { readRecord, within, type StatedGame, type StatedRound } from './read.js';
import { roundRecord, type GameRecord, type RoundRecord } from './record.js';
import { legalAction, makeTurn } from './turns.js';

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

function replayTurns(round: Round, stated: unknown[], observer: Observer): string[] {
  const named = new NamedLayout(round.setup);
  return stated.map((value, index) =>
    within(`turn ${index + 1}`, () => {
      const typed = readTurn(value, round.setup.maxPip);
      const action = legalAction(round, named, typed);
      const turn = placeTurn(named, typed, stated.slice(index + 1));
      const checked = { number: index + 1, seat: round.seat, text: turnText(turn), action };
      observer.beforeTurn?.(round, checked, named);
      makeTurn(round, named, turn, action);
      observer.afterTurn?.(round, checked);
      return checked.text;
    }),
  );
}

function replayRound(game: Game, stated: StatedRound, observer: Observer): RoundRecord {
  const { round } = game;
  if (game.winner >= 0) throw new RunError(`Side ${game.winner} has already won the game. Remove this round.`);
  if (round.number > 0 && !round.over) {
    throw new RunError(`Round ${round.number} is unfinished. List all its turns, with the passes that end a block.`);
  }
  const deal = readDeal(stated, game.setup);
  game.beginRound(deal);
  if (round.seat !== stated.firstSeat) {
    throw new RunError(`turn 1: firstSeat is ${stated.firstSeat}, but the rules give the lead to seat ${round.seat}.`);
  }
  observer.beforeRound?.(round);
  const turns = replayTurns(round, stated.turns, observer);
  // The engine's own spelling would name the first of interchangeable ends, not the one that was played on.
  const record = { ...roundRecord(round, deal), turns };
  within(`turn ${turns.length}`, () => checkResults(stated.results, record));
  observer.afterRound?.(round);
  return record;
}

function replayGame({ heading, rounds: stated, results }: StatedGame, observer: Observer): GameRecord {
  const game = new Game(new Setup(heading.rules));
  game.begin();
  const rounds = stated.map((round, index) => within(`round ${index + 1}`, () => replayRound(game, round, observer)));
  const scores = [...game.round.outcome.scores];
  const record = { ...heading, rounds, scores, winner: game.winner < 0 ? null : game.winner };
  within(`round ${rounds.length}, turn ${game.round.turnCount}`, () => checkResults(results, record));
  return record;
}

/** Plays a parsed record through the engine as game number `game`, and returns it with its results. */
export function referee(value: unknown, game: number, observer: Observer = {}): GameRecord {
  return within(`game ${game}`, () => replayGame(readRecord(value, game), observer));
}
