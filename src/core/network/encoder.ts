import { countBits, handPips, handSize, lowestBit, openedNumbers } from '../engine/hands.js';
import { weightOf } from '../engine/layout.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { firstHalf, isDouble, isOpening, numberOf, secondHalf, type End, type Move } from '../engine/tiles.js';
import { pointsByCount } from '../playbook/count-points.js';
import { Role, Row } from './assembly/rows.js';
import { List, Most } from './assembly/shape.js';
import { distanceClass, pointClass, STUCK_CLASSES, stuckClasses } from './classes.js';
import { NEIGHBOURS } from './feature-table.js';
import {
  ALLOWED,
  atMost,
  CANDIDATES,
  HELD,
  MAY_HOLD,
  readKnowledge,
  SEATS,
  seatsOn,
  STANDINGS,
  UNSEEN,
} from './knowledge.js';

/** The end that a move leaves as it was; with spinners, the first of them. An opening tile leaves its higher half. */
export function keptEnd({ layout }: Round, move: Move): End {
  if (isOpening(move)) return firstHalf(move);
  return layout.ends[same(layout.ends[0], move >> 4)];
}

/** Lists the features of a choice that its seat can see. They go by role, so that what holds of one number holds of all. */
export class Encoder {
  readonly pointsByCount: Int32Array;
  readonly countsScore: boolean;
  /** By number, its place on the double-six scale. */
  readonly #scaled: Uint8Array;
  private lists: Uint16Array = new Uint16Array(0);
  #at = 0;

  constructor(readonly setup: Setup) {
    stuckClasses();
    this.pointsByCount = pointsByCount(setup);
    this.countsScore = this.pointsByCount.some((points) => points > 0);
    this.#scaled = Uint8Array.from({ length: 16 }, (_, number) => atMost(6, Math.round((6 * number) / setup.maxPip)));
  }

  /** Writes list number `shared`, and after it one for each legal move. */
  write(round: Round, lists: Uint16Array, shared: number): void {
    this.lists = lists;
    readKnowledge(round);
    for (let index = -1; index < round.moveCount; index++) {
      const list = (shared + 1 + index) * List.Length;
      this.#at = list + List.Features;
      if (index < 0) this.#listPosition(round);
      else this.#listMove(round, round.moves[index]);
      lists[list + List.Visible] = this.#at - list - List.Features;
    }
  }

  #add(row: number): void {
    this.lists[this.#at++] = row;
  }

  #listPosition(round: Round): void {
    const { hands, seat } = round;
    const { maxPip } = this.setup;
    let unseenHalves = 0;
    let unseenPips = 0;
    let tilesListed = 0;
    this.#add(Row.Always);
    for (let number = 0, first = Row.Tiles; number <= maxPip; first += ++number) {
      const halves = countBits(UNSEEN[number]) + ((UNSEEN[number] >> number) & 1);
      unseenHalves += halves;
      unseenPips += halves * number;
      const holdsDouble = (HELD[number] >> number) & 1;
      this.#add(
        Row.Suits +
          (holdsDouble << 6) +
          (atMost(7, countBits(HELD[number])) << 3) +
          atMost(7, countBits(UNSEEN[number])),
      );
      for (let row = HELD[number] & ((2 << number) - 1); row !== 0; row &= row - 1) {
        if (tilesListed++ < Most.TilesListed) this.#add(first + lowestBit(row));
      }
    }
    const sizeOf = (neighbour: number): number =>
      SEATS[neighbour] < 0 ? 0 : atMost(6, handSize(hands, SEATS[neighbour])) - 1;
    this.#add(Row.Sizes + (atMost(8, handSize(hands, seat)) - 1) * 6 + sizeOf(0));
    this.#add(Row.OtherSizes + sizeOf(1) * 6 + sizeOf(2));
    this.#add(Row.Pips + atMost(15, ((2 * handPips(hands, seat)) / maxPip) | 0));
    this.#add(Row.UnseenPips + atMost(11, ((12 * unseenPips) / (unseenHalves * maxPip)) | 0));
    this.#at = listStakes(round, this.lists, this.#at);
  }

  #listMove(round: Round, move: Move): void {
    const { hands, seat } = round;
    const opened = secondHalf(move);
    const covered = firstHalf(move);
    const kept = numberOf(keptEnd(round, move));
    const open = this.setup.spinners > 0 ? round.layout.numbersAfter(move) : 0;
    // The hand is weighed as the move leaves it.
    HELD[covered] &= ~(1 << opened);
    HELD[opened] &= ~(1 << covered);
    const ownOpened = openedNumbers(hands, seat);
    const { lists } = this;
    let at = listNumber(lists, this.#at, Row.Opened, opened, this.#scaled[opened], ownOpened);
    at = listNumber(lists, at, Row.Kept, kept, this.#scaled[kept], ownOpened);
    at = listNumber(lists, at, Row.Covered, covered, this.#scaled[covered], ownOpened);
    const bridge = ((HELD[opened] >> kept) & 1) + 2 * ((UNSEEN[opened] >> kept) & 1);
    const playable = open ? fitting(HELD, 0, open) : fittingTwo(HELD[opened], HELD[kept], opened, kept);
    lists[at++] = Row.Kind + bridge * 8 + 4 * same(covered, opened) + 2 * same(opened, kept) + same(covered, kept);
    lists[at++] = Row.Playable + atMost(5, playable) * 6 + atMost(6, handSize(hands, seat)) - 1;
    for (let neighbour = 0; neighbour < NEIGHBOURS; neighbour++) {
      if (SEATS[neighbour] < 0) continue;
      const first = neighbour << 4;
      const fits = open
        ? fitting(MAY_HOLD, first, open)
        : fittingTwo(MAY_HOLD[first | opened], MAY_HOLD[first | kept], opened, kept);
      const size = handSize(hands, SEATS[neighbour]);
      const odds = (atMost(31, CANDIDATES[neighbour]) << 8) | (atMost(15, size) << 4) | atMost(15, fits);
      lists[at++] = Row.Fits + neighbour * 32 + atMost(7, fits) * 4 + atMost(4, size) - 1;
      lists[at++] = Row.Stuck + neighbour * 12 + STUCK_CLASSES[odds];
    }
    this.#at = at;
    if (this.setup.scoresInPlay) this.#listPoints(round, move);
    HELD[covered] |= 1 << opened;
    HELD[opened] |= 1 << covered;
  }

  #listPoints(round: Round, move: Move): void {
    this.#add(pointsRow(round, move));
    if (!this.countsScore) return;
    const count = round.layout.countAfter(move);
    const keptIsDouble = weightOf(keptEnd(round, move)) > numberOf(keptEnd(round, move));
    this.#add(Row.Count + atMost(25, count) * 2 + +keptIsDouble);
    const replies = this.replies(round, move, UNSEEN, ALLOWED[0]);
    this.#add(Row.Replies + atMost(4, replies >> 8) * 4 + Math.max(0, pointClass(replies & 255) - 4));
    this.#add(Row.FollowUp + pointClass(this.replies(round, move, HELD, -1) & 255));
  }

  /** Of the tiles in `rows` that would score straight after a move: `how many << 8 | the most that one scores`. */
  replies(round: Round, move: Move, rows: Int32Array, allowed: number): number {
    const count = round.layout.countAfter(move);
    const kept = keptEnd(round, move);
    const isLone = isOpening(move) && isDouble(move);
    let scoring = 0;
    let most = 0;
    for (let end = +isLone; end < 2; end++) {
      const number = end === 0 ? secondHalf(move) : numberOf(kept);
      const keptWeight = isOpening(move) ? (isLone ? 0 : number) : weightOf(kept);
      const rest = count - (end === 0 ? number << +isDouble(move) : keptWeight);
      for (let row = rows[number] & allowed & (0 - ((allowed >> number) & 1)); row !== 0; row &= row - 1) {
        const points = this.pointsByCount[rest + (lowestBit(row) << +(lowestBit(row) === number))];
        scoring += +(points > 0);
        most = Math.max(most, points);
      }
    }
    return (scoring << 8) | Math.min(255, most);
  }
}

/** Writes at `at` the four features of whose turn it is and what is at stake, and returns the next place. */
function listStakes(round: Round, lists: Uint16Array, at: number): number {
  const { seat, outcome } = round;
  const { players, target, sideMask, undrawable } = round.setup;
  const side = seat & sideMask;
  const sinceLast = round.lastToLay < 0 ? 4 : atMost(3, seatsOn(seat, players - 1 - round.lastToLay, players));
  lists[at++] = Row.Turn + sinceLast * 4 + atMost(3, seatsOn(seat, players - round.opener, players));
  lists[at++] = Row.Boneyard + (round.canDraw ? atMost(11, (round.boneyardSize - undrawable + 1) >> 1) : 0);
  lists[at++] = Row.RoundBonus + atMost(5, ((round.bonus + 24) / 25) | 0);
  lists[at++] =
    Row.ToGo + distanceClass(outcome.scores[side], target) * 6 + distanceClass(outcome.bestOtherScore(side), target);
  return at;
}

function pointsRow(round: Round, move: Move): number {
  const points = round.pointsFor(move);
  const wins = round.outcome.scores[round.seat & round.setup.sideMask] + points >= round.setup.target;
  return Row.Points + (wins ? 8 : pointClass(points));
}

/** 1 if two small whole numbers are equal, without a branch. */
const same = (a: number, b: number): number => ((a ^ b) - 1) >>> 31;

/** Writes at `at` what is known of a number in one role, and returns the next place. */
function listNumber(
  lists: Uint16Array,
  at: number,
  role: Row,
  number: number,
  scaled: number,
  ownOpened: number,
): number {
  const double = ((HELD[number] >> number) & 1) + 2 * ((UNSEEN[number] >> number) & 1);
  lists[at++] = role + Role.Suit + (atMost(7, countBits(HELD[number])) << 3) + atMost(7, countBits(UNSEEN[number]));
  lists[at++] = role + Role.Double + scaled * 6 + double * 2 + ((ownOpened >> number) & 1);
  lists[at++] = role + Role.Neighbour + STANDINGS[number];
  if (SEATS[1] >= 0) lists[at++] = role + Role.Neighbour + STANDINGS[16 | number];
  if (SEATS[2] >= 0) lists[at++] = role + Role.Neighbour + STANDINGS[32 | number];
  return at;
}

/** How many tiles carry one of the `open` numbers, in the rows from place `first` on. */
function fitting(rows: Int32Array, first: number, open: number): number {
  let tiles = 0;
  // A tile that fits two numbers is counted under the lower.
  for (let left = open; left !== 0; left &= left - 1)
    tiles += countBits(rows[first | lowestBit(left)] & ~(open ^ left));
  return tiles;
}

/** The same for the rows of two numbers, which may be one. */
function fittingTwo(onFirst: number, onSecond: number, first: number, second: number): number {
  return countBits(onFirst) + countBits(onSecond & ~(1 << first) & (same(first, second) - 1));
}
