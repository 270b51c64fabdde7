// The plain code lists the left end's moves and then the right's, lowest first. Ties are broken in that same order.
import { readFeatures, weigh, evenScores, oddScores } from './features';
import { all, countBits, dropLowestBit, highestBit, interleave, isZero, lowestBit, pick } from './lanes';
import { chooseAmong, choosesFirst } from './luck';
import { Size } from './protocol';
import { left, ON_RIGHT, right } from './table';

function moveOf(coversLeft: v128, opened: v128): v128 {
  return v128.or(opened, v128.andnot(all(ON_RIGHT), coversLeft));
}

export function random(onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftCount = countBits(onLeft);
  const chosen = chooseAmong(i8x16.add(leftCount, countBits(onRight)), turn);
  const coversLeft = i8x16.lt_s(chosen, leftCount);
  const skipped = i8x16.sub(chosen, v128.andnot(leftCount, coversLeft));
  let row = pick(coversLeft, onLeft, onRight);
  for (let skip = 0; skip < 6; skip++) row = dropLowestBit(row, i8x16.gt_s(skipped, all(skip)));
  return moveOf(coversLeft, lowestBit(row));
}

export function pipDump(onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftBest = highestBit(onLeft);
  const rightBest = highestBit(onRight);
  // An end with no move weighs -1.
  const leftPips = v128.or(i8x16.add(left, leftBest), isZero(onLeft));
  const rightPips = v128.or(i8x16.add(right, rightBest), isZero(onRight));
  const coversLeft = i8x16.gt_s(i8x16.sub(leftPips, choosesFirst(turn)), rightPips);
  return moveOf(coversLeft, pick(coversLeft, leftBest, rightBest));
}

/** For each place in the lanes' lists: the moves, and the even and the odd worlds' scores. */
const LISTED = memory.data(Size.MostMoves * 48, 16);

function isTop(listed: usize, evenTop: v128, oddTop: v128): v128 {
  return interleave(i16x8.eq(load<v128>(listed + 16), evenTop), i16x8.eq(load<v128>(listed + 32), oddTop));
}

export function heuristic(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const lowest = i16x8.splat(i16.MIN_VALUE);
  let evenTop = lowest;
  let oddTop = lowest;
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
      readFeatures(seat);
    }
    weigh(seat, coversLeft, opened);
    const even = pick(i16x8.shr_s(i16x8.shl(isSpent, 8), 8), lowest, evenScores);
    const odd = pick(i16x8.shr_s(isSpent, 8), lowest, oddScores);
    evenTop = i16x8.max_s(evenTop, even);
    oddTop = i16x8.max_s(oddTop, odd);
    store<v128>(end, moveOf(coversLeft, opened));
    store<v128>(end + 16, even);
    store<v128>(end + 32, odd);
  }

  let ties = all(0);
  for (let listed = LISTED; listed < end; listed += 48) ties = i8x16.sub(ties, isTop(listed, evenTop, oddTop));
  let skip = chooseAmong(ties, turn);
  let move = all(0);
  for (let listed = LISTED; listed < end; listed += 48) {
    const tied = isTop(listed, evenTop, oddTop);
    move = pick(v128.and(tied, isZero(skip)), load<v128>(listed), move);
    skip = i8x16.add(skip, tied);
  }
  return move;
}
