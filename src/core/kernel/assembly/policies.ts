// The plain code lists the left end's moves and then the right's, lowest first. Ties are broken in that same order.
import { evenScores, oddScores, readFeatures, readWeights, weigh } from './features';
import {
  all,
  countBits,
  dropLowestBit,
  evenWorlds,
  highestBit,
  highNibble,
  input,
  interleave,
  isZero,
  lowestBit,
  lowNibble,
  maskOf,
  oddWorlds,
  pick,
} from './lanes';
import { chooseAmong, choosesFirst } from './luck';
import { Input, LanePolicy, Size } from './protocol';
import { keepFeatures, left, ON_RIGHT, prepareOpening, right } from './rounds';

/** Two bits for each seat, which say who plays it. */
let lineUp = 0;

export function readPlayers(count: i32): void {
  let deepest = 0;
  for (let player = 0; player < count; player++) deepest = max(deepest, input(Input.Policies + player));
  if (deepest >= LanePolicy.Greedy) readWeights(count);
  keepFeatures(deepest === LanePolicy.Heuristic);
}

export function seatPlayers(players: i32): void {
  lineUp = players;
}

function playerAt(seat: i32): i32 {
  return (lineUp >> (seat * 2)) & 3;
}

function policyAt(seat: i32): i32 {
  return input(Input.Policies + playerAt(seat));
}

function moveOf(coversLeft: v128, opened: v128): v128 {
  return v128.or(opened, v128.andnot(all(ON_RIGHT), coversLeft));
}

function random(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftCount = countBits(onLeft);
  const chosen = chooseAmong(i8x16.add(leftCount, countBits(onRight)), seat, turn);
  const coversLeft = i8x16.lt_s(chosen, leftCount);
  const skipped = i8x16.sub(chosen, v128.andnot(leftCount, coversLeft));
  let row = pick(coversLeft, onLeft, onRight);
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(0))), i8x16.gt_s(skipped, all(1)));
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(2))), i8x16.gt_s(skipped, all(3)));
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(4))), i8x16.gt_s(skipped, all(5)));
  return moveOf(coversLeft, lowestBit(row));
}

function pipDump(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftBest = highestBit(onLeft);
  const rightBest = highestBit(onRight);
  // An end with no move weighs -1.
  const leftPips = v128.or(i8x16.add(left, leftBest), isZero(onLeft));
  const rightPips = v128.or(i8x16.add(right, rightBest), isZero(onRight));
  const tied = v128.andnot(i8x16.eq(leftPips, rightPips), isZero(onLeft));
  const coversLeft = i8x16.gt_s(i8x16.sub(leftPips, choosesFirst(tied, seat, turn)), rightPips);
  return moveOf(coversLeft, pick(coversLeft, leftBest, rightBest));
}

/** For each place in the lanes' lists: the moves, and the even and the odd lanes' scores. */
const LISTED = memory.data(Size.MostMoves * 48, 16);

/** Lists the move just weighed, with the lowest score in the lanes whose list is spent. */
function list(place: usize, move: v128, isSpent: v128): void {
  const lowest = i16x8.splat(i16.MIN_VALUE);
  store<v128>(place, move);
  store<v128>(place, pick(i16x8.shr_s(i16x8.shl(isSpent, 8), 8), lowest, evenScores), 16);
  store<v128>(place, pick(i16x8.shr_s(isSpent, 8), lowest, oddScores), 32);
}

/** The best of the moves listed before `end`. The lanes with `noMove` draw no lot. */
function bestListed(end: usize, noMove: v128, seat: i32, turn: i32): v128 {
  let evenTop = load<v128>(LISTED, 16);
  let oddTop = load<v128>(LISTED, 32);
  for (let place = LISTED + 48; place < end; place += 48) {
    evenTop = i16x8.max_s(evenTop, load<v128>(place, 16));
    oddTop = i16x8.max_s(oddTop, load<v128>(place, 32));
  }
  let ties = all(0);
  for (let place = LISTED; place < end; place += 48) {
    const isTop = interleave(i16x8.eq(load<v128>(place, 16), evenTop), i16x8.eq(load<v128>(place, 32), oddTop));
    store<v128>(place, isTop, 16);
    ties = i8x16.sub(ties, isTop);
  }
  let skip = chooseAmong(v128.andnot(ties, noMove), seat, turn);
  let move = all(0);
  for (let place = LISTED; place < end; place += 48) {
    const isTop = load<v128>(place, 16);
    move = pick(v128.and(isTop, isZero(skip)), load<v128>(place), move);
    skip = i8x16.add(skip, isTop);
  }
  return move;
}

function byWeights(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const fully = policyAt(seat) === LanePolicy.Heuristic;
  const noMove = isZero(v128.or(onLeft, onRight));
  let end = LISTED;
  for (let unlisted = v128.or(onLeft, onRight); v128.any_true(unlisted); end += 48) {
    const coversLeft = v128.not(isZero(onLeft));
    const opened = lowestBit(pick(coversLeft, onLeft, onRight));
    const isSpent = isZero(unlisted);
    onRight = dropLowestBit(onRight, v128.not(coversLeft));
    onLeft = dropLowestBit(onLeft, coversLeft);
    unlisted = v128.or(onLeft, onRight);
    if (end === LISTED) {
      if (!v128.any_true(unlisted)) return moveOf(coversLeft, opened);
      readFeatures(seat, fully);
    }
    weigh(seat, playerAt(seat), coversLeft, opened, fully, false);
    list(end, moveOf(coversLeft, opened), isSpent);
  }
  return bestListed(end, noMove, seat, turn);
}

/** The seat's move in each lane, from the rows of its tiles that fit each end. */
export function choose(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  if (policyAt(seat) === LanePolicy.PipDump) return pipDump(seat, onLeft, onRight, turn);
  if (policyAt(seat) === LanePolicy.Random) return random(seat, onLeft, onRight, turn);
  return byWeights(seat, onLeft, onRight, turn);
}

/** The tile that seat 0 opens with. `dealt` has a vector for each of its tiles, in the order of the deal. */
export function chooseOpening(dealt: usize): v128 {
  const policy = policyAt(0);
  let end = LISTED;
  for (let held = 0; held < input(Input.HandSize); held++, end += 48) {
    const tile = load<v128>(dealt + held * 16);
    if (policy >= LanePolicy.Greedy) {
      prepareOpening(highNibble(tile), lowNibble(tile));
      readFeatures(0, policy === LanePolicy.Heuristic);
      weigh(0, playerAt(0), maskOf(false), lowNibble(tile), policy === LanePolicy.Heuristic, true);
      list(end, tile, maskOf(false));
    } else {
      const pips = v128.and(i8x16.add(highNibble(tile), lowNibble(tile)), maskOf(policy === LanePolicy.PipDump));
      store<v128>(end, tile);
      store<v128>(end, evenWorlds(pips), 16);
      store<v128>(end, oddWorlds(pips), 32);
    }
  }
  return bestListed(end, maskOf(false), 0, 0);
}
