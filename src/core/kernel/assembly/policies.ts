// The plain code lists the left end's moves and then the right's, lowest first. Ties are broken in that same order.
import {
  all,
  countBits,
  get,
  highestBit,
  highNibble,
  input,
  isZero,
  lowNibble,
  maskOf,
  narrowed,
  nthBit,
  pick,
  set,
} from './lanes';
import { chooseAmong, choosesFirst } from './luck';
import { Address, Lane, Listed } from './memory';
import { steered } from './next-choice';
import { policyAt, weigh } from './players';
import { Input, LanePolicy } from './protocol';
import { moveFor } from './rounds';

function moveOf(coversLeft: v128, opened: v128): v128 {
  return v128.or(opened, v128.andnot(all(Listed.OnRight), coversLeft));
}

function random(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftCount = countBits(onLeft);
  const chosen = chooseAmong(i8x16.add(leftCount, countBits(onRight)), seat, turn);
  const coversLeft = i8x16.lt_s(chosen, leftCount);
  const skipped = i8x16.sub(chosen, v128.andnot(leftCount, coversLeft));
  return moveOf(coversLeft, nthBit(pick(coversLeft, onLeft, onRight), skipped));
}

function pipDump(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftBest = highestBit(onLeft);
  const rightBest = highestBit(onRight);
  // An end with no move weighs -1.
  const leftPips = v128.or(i8x16.add(get(Lane.Left), leftBest), isZero(onLeft));
  const rightPips = v128.or(i8x16.add(get(Lane.Right), rightBest), isZero(onRight));
  const tied = v128.andnot(i8x16.eq(leftPips, rightPips), isZero(onLeft));
  const coversLeft = i8x16.gt_s(i8x16.sub(leftPips, choosesFirst(tied, seat, turn)), rightPips);
  return moveOf(coversLeft, pick(coversLeft, leftBest, rightBest));
}

/** One of the moves listed before `end` that have the top score, by lot. */
function bestListed(end: usize, seat: i32, turn: i32): v128 {
  let a = get(Address.Moves + Listed.Scores);
  let b = get(Address.Moves + Listed.Scores + 16);
  let c = get(Address.Moves + Listed.Scores + 32);
  let d = get(Address.Moves + Listed.Scores + 48);
  let onLeft = get(Address.Moves + Listed.LeftBit);
  let onRight = get(Address.Moves + Listed.RightBit);
  for (let place: usize = Address.Moves + Listed.Length; place < end; place += Listed.Length) {
    const nextA = load<v128>(place, Listed.Scores);
    const nextB = load<v128>(place, Listed.Scores + 16);
    const nextC = load<v128>(place, Listed.Scores + 32);
    const nextD = load<v128>(place, Listed.Scores + 48);
    const isBetter = narrowed(i32x4.gt_s(nextA, a), i32x4.gt_s(nextB, b), i32x4.gt_s(nextC, c), i32x4.gt_s(nextD, d));
    const isWorse = narrowed(i32x4.gt_s(a, nextA), i32x4.gt_s(b, nextB), i32x4.gt_s(c, nextC), i32x4.gt_s(d, nextD));
    onLeft = v128.or(v128.andnot(onLeft, isBetter), v128.andnot(load<v128>(place, Listed.LeftBit), isWorse));
    onRight = v128.or(v128.andnot(onRight, isBetter), v128.andnot(load<v128>(place, Listed.RightBit), isWorse));
    a = i32x4.max_s(a, nextA);
    b = i32x4.max_s(b, nextB);
    c = i32x4.max_s(c, nextC);
    d = i32x4.max_s(d, nextD);
  }
  return random(seat, onLeft, onRight, turn);
}

/** Lists each lane's moves, and returns the list's end. A lane with no more repeats its last, which changes no top score. */
function listMoves(onLeft: v128, onRight: v128): usize {
  let end: usize = Address.Moves;
  let move = all(0);
  for (let unlisted = v128.or(onLeft, onRight); v128.any_true(unlisted); end += Listed.Length) {
    const coversRight = isZero(onLeft);
    const leftBit = v128.and(onLeft, i8x16.neg(onLeft));
    const rightBit = v128.and(v128.and(onRight, i8x16.neg(onRight)), coversRight);
    const listed = v128.or(highestBit(v128.or(leftBit, rightBit)), v128.and(coversRight, all(Listed.OnRight)));
    move = pick(isZero(unlisted), move, listed);
    store<v128>(end, move, Listed.Move);
    store<v128>(end, leftBit, Listed.LeftBit);
    store<v128>(end, rightBit, Listed.RightBit);
    onLeft = v128.xor(onLeft, leftBit);
    onRight = v128.xor(onRight, rightBit);
    unlisted = v128.or(onLeft, onRight);
  }
  return end;
}

function byScores(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const end = listMoves(onLeft, onRight);
  if (end <= <usize>(Address.Moves + Listed.Length)) return get(Address.Moves + Listed.Move);
  weigh(seat, Address.Moves, end);
  return steered(seat, bestListed(end, seat, turn), end);
}

/** The seat's move in each lane, from the rows of its tiles that fit each end. */
export function choose(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  if (policyAt(seat) === LanePolicy.PipDump) return pipDump(seat, onLeft, onRight, turn);
  if (policyAt(seat) === LanePolicy.Random) return random(seat, onLeft, onRight, turn);
  return byScores(seat, onLeft, onRight, turn);
}

function pipsOf(tile: v128): v128 {
  return i8x16.add(highNibble(tile), lowNibble(tile));
}

/** For an opening, the first seven tiles of the hand stand for the moves on the left, and the rest for the right's. */
function placeOf(held: i32): i32 {
  return held + i32(held >= 7);
}

function weighOpenings(seat: i32, dealt: usize): v128 {
  set(Lane.Opens, maskOf(true));
  let end: usize = Address.Moves;
  for (let held = 0; held < input(Input.HandSize); held++, end += Listed.Length) {
    const tile = get(dealt + held * 16);
    // Each opening tile brings its own ends, so each is weighed alone.
    store<v128>(end, moveFor(tile, true), Listed.Move);
    store<v128>(end, all((1 << placeOf(held)) & 255), Listed.LeftBit);
    store<v128>(end, all((1 << placeOf(held)) >> 8), Listed.RightBit);
    weigh(seat, end, end + Listed.Length);
    store<v128>(end, tile, Listed.Move);
  }
  set(Lane.Opens, maskOf(false));
  return bestListed(end, seat, 0);
}

/** `weighs` is a mask of the lanes where the most pips are best. Elsewhere all tiles tie. */
function heaviestOpening(seat: i32, dealt: usize, weighs: v128): v128 {
  let most = all(0);
  let first = all(0);
  let rest = all(0);
  for (let held = 0; held < input(Input.HandSize); held++) {
    const pips = v128.and(pipsOf(get(dealt + held * 16)), weighs);
    const isBetter = i8x16.gt_s(pips, most);
    const isWorse = i8x16.lt_s(pips, most);
    first = v128.or(v128.andnot(first, isBetter), v128.andnot(all((1 << placeOf(held)) & 255), isWorse));
    rest = v128.or(v128.andnot(rest, isBetter), v128.andnot(all((1 << placeOf(held)) >> 8), isWorse));
    most = i8x16.max_s(most, pips);
  }
  return random(seat, first, rest, 0);
}

/** The tile that the seat opens with. `dealt` has a vector for each of its tiles, in the order of the deal. */
export function chooseOpening(seat: i32, dealt: usize): v128 {
  const policy = policyAt(seat);
  const place =
    policy >= LanePolicy.Lines
      ? weighOpenings(seat, dealt)
      : heaviestOpening(seat, dealt, maskOf(policy === LanePolicy.PipDump));
  let tile = all(0);
  for (let held = 0; held < input(Input.HandSize); held++) {
    tile = v128.or(tile, v128.and(get(dealt + held * 16), i8x16.eq(place, all(placeOf(held)))));
  }
  return tile;
}
