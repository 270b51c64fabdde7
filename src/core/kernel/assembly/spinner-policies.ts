// The policies among spinners. The plain code lists moves end by end, lowest first, and breaks ties in that same order.
import { all, bitOf, countBits, get, highestBit, isZero, maskOf, narrowed, nthBit, pick, set } from './lanes';
import { chooseAmong } from './luck';
import { Address, End, Listed } from './memory';
import { steered } from './next-choice';
import { policyAt, weigh } from './players';
import { LanePolicy, Size } from './protocol';
import { handOf, openNumbers, playing, rowOf } from './rounds';
import { endAt, isKind, numberOn, slotsInUse } from './spinner-ends';

/** By slot, the row of the tiles that it offers a move, and how many moves the slots before it offer. */
const FITS = memory.data(Size.MostEnds * 16, 16);
const EARLIER = memory.data(Size.MostEnds * 16, 16);
/** By listed move, how many before it tie with it, or 255 if one beats it. */
const RANKS = memory.data(Size.MostMoves * 16, 16);

export function holdsNoFit(seat: i32): v128 {
  const hand = handOf(seat);
  // Each of a tile's halves has a bit in the other's row.
  let numbers = v128.or(v128.or(get(hand), get(hand + 16)), v128.or(get(hand + 32), get(hand + 48)));
  numbers = v128.or(v128.or(numbers, get(hand + 64)), v128.or(get(hand + 80), get(hand + 96)));
  return isZero(v128.and(v128.and(numbers, playing), openNumbers()));
}

/** Of ends that are alike, only the first offers moves. All of a number's ends that are not plain are of one kind. */
function findFits(seat: i32, followsOpening: v128): void {
  let plainOnes = all(0);
  let otherOnes = all(0);
  for (let slot = 0; slot < slotsInUse(); slot++) {
    const end = endAt(slot);
    const bit = bitOf(numberOn(end));
    const isPlain = isKind(end, End.Plain);
    const isFirst = v128.and(playing, isZero(v128.and(bit, pick(isPlain, plainOnes, otherOnes))));
    set(FITS + slot * 16, v128.and(isFirst, rowOf(handOf(seat), numberOn(end))));
    plainOnes = v128.or(plainOnes, v128.and(bit, isPlain));
    otherOnes = v128.or(otherOnes, v128.andnot(bit, isPlain));
  }
  // An opening double offers only its first end.
  set(FITS + 16, v128.andnot(get(FITS + 16), v128.and(followsOpening, isKind(endAt(1), End.Spinner))));
}

function countMoves(): v128 {
  let count = all(0);
  for (let slot = 0; slot < slotsInUse(); slot++) {
    set(EARLIER + slot * 16, count);
    count = i8x16.add(count, countBits(get(FITS + slot * 16)));
  }
  return count;
}

/** By lane, the move with that index, once they have been counted. */
function moveAt(index: v128): v128 {
  let row = get(FITS);
  let earlier = all(0);
  let onSlot = all(0);
  for (let slot = 1; slot < slotsInUse(); slot++) {
    const isBefore = i8x16.gt_s(get(EARLIER + slot * 16), index);
    row = pick(isBefore, row, get(FITS + slot * 16));
    earlier = i8x16.max_u(earlier, v128.andnot(get(EARLIER + slot * 16), isBefore));
    onSlot = i8x16.add(onSlot, v128.andnot(all(Listed.OnRight), isBefore));
  }
  return v128.or(onSlot, nthBit(row, i8x16.sub(index, earlier)));
}

/** The pips of a slot's heaviest move, or -1 if it has none. */
function mostPipsOn(slot: i32): v128 {
  const row = get(FITS + slot * 16);
  return v128.or(i8x16.add(numberOn(endAt(slot)), highestBit(row)), isZero(row));
}

function keepHeaviest(): void {
  let most = all(0);
  for (let slot = 0; slot < slotsInUse(); slot++) most = i8x16.max_s(most, mostPipsOn(slot));
  for (let slot = 0; slot < slotsInUse(); slot++) {
    set(FITS + slot * 16, v128.and(get(FITS + slot * 16), bitOf(i8x16.sub(most, numberOn(endAt(slot))))));
  }
}

/** Lists each lane's moves, and returns the list's end. A lane with no more repeats its last, which changes no top score. */
function listMoves(count: v128): usize {
  const last = i8x16.sub_sat_u(count, all(1));
  let end: usize = Address.Moves;
  for (let index = 0; v128.any_true(i8x16.gt_s(count, all(index))); index++, end += Listed.Length) {
    set(end + Listed.Move, moveAt(i8x16.min_u(all(index), last)));
    set(end + Listed.LeftBit, i8x16.gt_s(count, all(index)));
    set(end + Listed.RightBit, all(0));
  }
  return end;
}

/** Ranks the moves listed before `end`, and returns how many have the top score. */
function rankListed(end: usize): v128 {
  let a = get(Address.Moves + Listed.Scores);
  let b = get(Address.Moves + Listed.Scores + 16);
  let c = get(Address.Moves + Listed.Scores + 32);
  let d = get(Address.Moves + Listed.Scores + 48);
  let ties = all(0);
  for (let place: usize = Address.Moves, rank = RANKS; place < end; place += Listed.Length, rank += 16) {
    const nextA = load<v128>(place, Listed.Scores);
    const nextB = load<v128>(place, Listed.Scores + 16);
    const nextC = load<v128>(place, Listed.Scores + 32);
    const nextD = load<v128>(place, Listed.Scores + 48);
    // Narrowing keeps a sign.
    const over = narrowed(i32x4.sub(nextA, a), i32x4.sub(nextB, b), i32x4.sub(nextC, c), i32x4.sub(nextD, d));
    const isAsGood = v128.andnot(load<v128>(place, Listed.LeftBit), i8x16.lt_s(over, all(0)));
    ties = v128.andnot(ties, i8x16.gt_s(over, all(0)));
    set(rank, v128.or(ties, v128.xor(isAsGood, maskOf(true))));
    ties = i8x16.sub(ties, isAsGood);
    a = i32x4.max_s(a, nextA);
    b = i32x4.max_s(b, nextB);
    c = i32x4.max_s(c, nextC);
    d = i32x4.max_s(d, nextD);
  }
  return ties;
}

function byLines(seat: i32, turn: i32): v128 {
  const end = listMoves(countMoves());
  let move = get(Address.Moves + Listed.Move);
  if (end <= <usize>(Address.Moves + Listed.Length)) return move;
  weigh(seat, Address.Moves, end);
  const chosen = chooseAmong(rankListed(end), seat, turn);
  // The ranks begin again at each better move, so the last of this rank is among the best.
  for (let place: usize = Address.Moves, rank = RANKS; place < end; place += Listed.Length, rank += 16) {
    move = pick(i8x16.eq(get(rank), chosen), get(place + Listed.Move), move);
  }
  return steered(seat, move, end);
}

/** The seat's move in each lane. */
export function chooseAmongSpinners(seat: i32, followsOpening: v128, turn: i32): v128 {
  findFits(seat, followsOpening);
  if (policyAt(seat) === LanePolicy.Lines) return byLines(seat, turn);
  if (policyAt(seat) === LanePolicy.PipDump) keepHeaviest();
  return moveAt(chooseAmong(countMoves(), seat, turn));
}
