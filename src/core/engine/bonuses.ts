// Users' own bonuses in play: the facts of each event, as docs/variants.md defines them, and what they earn.
import { Fact, names, newFacts, type Facts, type Payouts } from '../rules/payouts.js';
import { sidePips } from './endings.js';
import { handPips, handSize } from './hands.js';
import type { Round } from './round.js';
import { Action, actionOfTurn, seatOfTurn } from './turn.js';
import { firstHalf, isDouble, secondHalf, type Move } from './tiles.js';

/** No event comes within another, so one serves them all. Only the facts named are filled in. */
const FACTS: Facts = newFacts();

const TILE = (1 << Fact.high) | (1 << Fact.low) | (1 << Fact.double);
const SCORES = (1 << Fact.own_score) | (1 << Fact.other_score);
const PIPS = (1 << Fact.own_pips) | (1 << Fact.other_pips);
const HAND = (1 << Fact.round) | (1 << Fact.laid) | (1 << Fact.left) | (1 << Fact.passes);

function noteTile(move: Move): void {
  FACTS[Fact.high] = Math.max(firstHalf(move), secondHalf(move));
  FACTS[Fact.low] = Math.min(firstHalf(move), secondHalf(move));
  FACTS[Fact.double] = +isDouble(move);
}

/** A turn's points are not added until it ends, so these are the scores as it began. */
function noteScores({ outcome }: Round, side: number): void {
  FACTS[Fact.own_score] = outcome.scores[side];
  FACTS[Fact.other_score] = outcome.bestOtherScore(side);
}

function notePips({ setup, hands }: Round, side: number): void {
  let all = 0;
  for (let seat = 0; seat < setup.players; seat++) all += handPips(hands, seat);
  FACTS[Fact.own_pips] = sidePips(setup, hands, side);
  FACTS[Fact.other_pips] = all - FACTS[Fact.own_pips];
}

/** How many seats have passed since the last tile, before the turn of the seat to move. */
export function passesBefore({ seat, lastToLay, setup }: Round): number {
  return lastToLay < 0 ? 0 : (seat - lastToLay - 1 + setup.players) % setup.players;
}

/** How often a side has passed since it last laid a tile. */
export function passesOf({ turns, turnCount, setup }: Round, side: number): number {
  let passes = 0;
  for (let turn = turnCount - 1; turn >= 0; turn--) {
    if ((seatOfTurn(turns[turn]) & setup.sideMask) !== side) continue;
    if (actionOfTurn(turns[turn]) > Action.Draw) break;
    passes += +(actionOfTurn(turns[turn]) === Action.Pass);
  }
  return passes;
}

/** The row of `payouts` for a legal move that is about to be laid, by the facts that will hold once it is. */
export function rowForLaying(round: Round, payouts: Payouts, move: Move): number {
  const { named } = payouts;
  const { layout, seat } = round;
  if (named & TILE) noteTile(move);
  if (names(named, Fact.count)) FACTS[Fact.count] = layout.countAfter(move);
  if (names(named, Fact.equal_ends)) FACTS[Fact.equal_ends] = +(layout.numbersAfter(move) === 1 << secondHalf(move));
  if (names(named, Fact.double_end)) FACTS[Fact.double_end] = +layout.showsDoubleAfter(move);
  if (named & SCORES) noteScores(round, seat & round.setup.sideMask);
  if (named & HAND) {
    FACTS[Fact.round] = round.number;
    FACTS[Fact.laid] = round.tilesLaid + 1;
    FACTS[Fact.left] = handSize(round.hands, seat) - 1;
    FACTS[Fact.passes] = passesBefore(round);
  }
  FACTS[Fact.side_passes] = 0;
  return payouts.rowFor(FACTS);
}

function lastMove({ turns, turnCount }: Round): Move {
  let turn = turnCount - 1;
  while (actionOfTurn(turns[turn]) <= Action.Draw) turn--;
  return actionOfTurn(turns[turn]);
}

export function earnRow({ outcome }: Round, { rows, sources }: Payouts, row: number): void {
  if (rows[row] === 0) return;
  for (let at = 0; at < sources.length; at++) outcome.earn(sources[at], rows[row + 1 + at]);
}

/** Earns `side` the bonuses of a turn that has been made: going out, a pass, or the pass that blocks. */
export function earnAfterTurn(round: Round, payouts: Payouts, side: number, passes: number, sidePasses = 0): void {
  const { named } = payouts;
  const { layout } = round;
  if (named & TILE) noteTile(lastMove(round));
  if (names(named, Fact.count)) FACTS[Fact.count] = layout.count();
  if (names(named, Fact.equal_ends)) FACTS[Fact.equal_ends] = +(layout.numbers() === 1 << (layout.ends[0] & 15));
  if (names(named, Fact.double_end)) FACTS[Fact.double_end] = +(layout.doubleEnds() > 0);
  if (named & SCORES) noteScores(round, side);
  if (named & PIPS) notePips(round, side);
  FACTS[Fact.round] = round.number;
  FACTS[Fact.laid] = round.tilesLaid;
  FACTS[Fact.left] = handSize(round.hands, round.lastToLay);
  FACTS[Fact.passes] = passes;
  FACTS[Fact.side_passes] = sidePasses;
  earnRow(round, payouts, payouts.rowFor(FACTS));
}
