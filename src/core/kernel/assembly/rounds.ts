// Sixteen rounds in play. Every lane has the same seat to move, and a pass is a step that changes no tile.
import { all, bitOf, change, get, has, highNibble, input, isZero, keeps, lowNibble, maskOf, pick, set } from './lanes';
import { Keeps, Lane, Listed, Slot, Spread } from './memory';
import { Finish, Input, Size } from './protocol';
import { coverEnd, endAt, endCoveredBy, endsShowing, numberOn, spreadForOpening } from './spinner-ends';

/** The lanes whose round goes on. */
export let playing = i8x16.splat(0);
export let lastToLay = i8x16.splat(0);
/** `Target`, `Out` or `Block`. */
export let finish = i8x16.splat(0);
/** The move that went out, or among spinners its `Finish`, since the ends do not stay to be judged. */
let lastMove = i8x16.splat(0);

export function handOf(seat: i32): usize {
  return Lane.Seats + seat * Slot.Length;
}

export function sideCount(): i32 {
  return input(Input.Teams) ? 2 : input(Input.Players);
}

export function sideOf(seat: i32): i32 {
  return input(Input.Teams) ? seat & 1 : seat;
}

export function scoresOf(side: i32): usize {
  return Lane.Scores + side * Size.Lanes * 4;
}

export function seatAfter(seat: i32): i32 {
  return seat + 1 === input(Input.Players) ? 0 : seat + 1;
}

function rowIf(rows: usize, number: v128, n: i32): v128 {
  return v128.and(load<v128>(rows + n * 16), i8x16.eq(number, all(n)));
}

/** By lane, the row of that lane's number. */
export function rowOf(rows: usize, number: v128): v128 {
  const low = v128.or(v128.or(rowIf(rows, number, 0), rowIf(rows, number, 1)), rowIf(rows, number, 2));
  const high = v128.or(v128.or(rowIf(rows, number, 3), rowIf(rows, number, 4)), rowIf(rows, number, 5));
  return v128.or(v128.or(low, high), rowIf(rows, number, 6));
}

/** Sets `lanes` playing, once their hands are in place. */
export function resume(lanes: v128, lastSeats: v128): void {
  playing = lanes;
  lastToLay = lastSeats;
  finish = all(Finish.Target);
  lastMove = all(0);
}

export function setEnds(left: v128, right: v128, leftWeight: v128, rightWeight: v128): void {
  set(Lane.Left, left);
  set(Lane.Right, right);
  set(Lane.LeftWeight, leftWeight);
  set(Lane.RightWeight, rightWeight);
}

export function setDoubles(onLeft: v128, onRight: v128): void {
  set(Lane.LeftIsDouble, onLeft);
  set(Lane.RightIsDouble, onRight);
}

/** Readies the empty table, and gives the move that lays an opening tile as if on the right end, by its higher half. */
function prepareOpening(high: v128, low: v128): v128 {
  if (SPINNERS) {
    spreadForOpening(high, i8x16.eq(high, low));
  } else {
    setEnds(high, high, v128.andnot(high, i8x16.eq(high, low)), all(0));
    setDoubles(all(0), all(0));
  }
  return v128.or(low, all(Listed.OnRight));
}

/** The move that a list holds, where an opening is listed as its tile. */
export function moveFor(listed: v128, opens: bool): v128 {
  return opens ? prepareOpening(highNibble(listed), lowNibble(listed)) : listed;
}

function removeFromRow(rows: usize, tile: v128, carried: v128, n: i32): void {
  // A row loses the tile's other half: both its bits, less the row's own.
  const otherHalf = i8x16.sub(tile, all(1 << n));
  store<v128>(rows + n * 16, v128.andnot(load<v128>(rows + n * 16), v128.and(has(carried, all(1 << n)), otherHalf)));
}

/** `tile` is the sum of its halves' bits, and `carried` their union. */
function removeTile(rows: usize, tile: v128, carried: v128): void {
  removeFromRow(rows, tile, carried, 0);
  removeFromRow(rows, tile, carried, 1);
  removeFromRow(rows, tile, carried, 2);
  removeFromRow(rows, tile, carried, 3);
  removeFromRow(rows, tile, carried, 4);
  removeFromRow(rows, tile, carried, 5);
  removeFromRow(rows, tile, carried, 6);
}

/** What a tile's open half adds to the count. */
function weightLeftBy(covered: v128, opened: v128): v128 {
  return i8x16.add(opened, v128.and(opened, i8x16.eq(covered, opened)));
}

function coversLeft(move: v128): v128 {
  return i8x16.lt_s(move, all(Listed.OnRight));
}

export function openedBy(move: v128): v128 {
  return v128.and(move, all(Listed.OnRight - 1));
}

export function coveredBy(move: v128): v128 {
  return SPINNERS ? numberOn(endCoveredBy(move)) : pick(coversLeft(move), get(Lane.Left), get(Lane.Right));
}

/** The number on the other of two ends. */
export function farFrom(move: v128): v128 {
  return pick(coversLeft(move), get(Lane.Right), get(Lane.Left));
}

/** Whether the first two ends show one number. */
export function endsAgree(): v128 {
  return SPINNERS ? i8x16.eq(numberOn(endAt(0)), numberOn(endAt(1))) : i8x16.eq(get(Lane.Left), get(Lane.Right));
}

/** `Out`, `Capicu` or `DoubleBlank`, from whether an end shows the last tile's open half, and several its other. */
function finishBy(covered: v128, opened: v128, showsOpened: v128, showsCoveredTwice: v128): v128 {
  const onEqualEnds = v128.and(showsCoveredTwice, maskOf(input(Input.CapicuOnEqualEnds) !== 0));
  const capicu = v128.andnot(v128.or(showsOpened, onEqualEnds), i8x16.eq(covered, opened));
  const spoilt = v128.andnot(showsCoveredTwice, maskOf(input(Input.DoubleBlankOnBothEnds) !== 0));
  const doubleBlank = v128.andnot(isZero(v128.or(covered, opened)), spoilt);
  return pick(capicu, all(Finish.Capicu), pick(doubleBlank, all(Finish.DoubleBlank), all(Finish.Out)));
}

/** The `Finish` of the lanes that went out. */
export function wayOut(): v128 {
  if (SPINNERS) return lastMove;
  return finishBy(
    coveredBy(lastMove),
    openedBy(lastMove),
    i8x16.eq(farFrom(lastMove), openedBy(lastMove)),
    endsAgree(),
  );
}

/** A last tile leaves the ends' numbers as they were, for `wayOut`. */
function layOnTwoEnds(lays: v128, out: v128, move: v128, covered: v128, opened: v128): void {
  const onLeft = v128.and(lays, coversLeft(move));
  const onRight = v128.andnot(lays, coversLeft(move));
  lastMove = v128.or(lastMove, v128.and(out, move));
  change(Lane.Left, v128.andnot(onLeft, out), opened);
  change(Lane.Right, v128.andnot(onRight, out), opened);
  if (keeps(Keeps.Count)) {
    change(Lane.LeftWeight, onLeft, weightLeftBy(covered, opened));
    change(Lane.RightWeight, onRight, weightLeftBy(covered, opened));
  }
  if (keeps(Keeps.Doubles)) {
    change(Lane.LeftIsDouble, onLeft, i8x16.eq(covered, opened));
    change(Lane.RightIsDouble, onRight, i8x16.eq(covered, opened));
  }
}

function layAmongSpinners(lays: v128, out: v128, move: v128, end: v128, opened: v128): void {
  const covered = numberOn(end);
  if (v128.any_true(out)) {
    const showsOpened = i8x16.gt_s(endsShowing(opened), all(0));
    lastMove = pick(out, finishBy(covered, opened, showsOpened, i8x16.gt_s(endsShowing(covered), all(1))), lastMove);
  }
  coverEnd(lays, move, end, opened, weightLeftBy(covered, opened));
}

/** In the lanes of `lays`, the seat makes `move`. */
export function lay(seat: i32, lays: v128, move: v128): void {
  const hand = handOf(seat);
  const opened = openedBy(move);
  const end = SPINNERS ? endCoveredBy(move) : coveredBy(move);
  const covered = SPINNERS ? numberOn(end) : end;
  const openedBit = v128.and(lays, bitOf(opened));
  const coveredBit = v128.and(lays, bitOf(covered));
  const tile = i8x16.add(openedBit, coveredBit);
  const carried = v128.or(openedBit, coveredBit);
  const pips = v128.and(lays, i8x16.add(covered, opened));
  removeTile(hand, tile, carried);
  if (keeps(Keeps.Rows)) {
    removeTile(Lane.Unlaid, tile, carried);
    set(Lane.UnlaidPips, i8x16.sub(get(Lane.UnlaidPips), pips));
    store<v128>(hand + Slot.Opened, v128.or(load<v128>(hand + Slot.Opened), openedBit));
  }
  store<v128>(hand + Slot.Pips, i8x16.sub(load<v128>(hand + Slot.Pips), pips));
  const size = i8x16.add(load<v128>(hand + Slot.Size), lays);
  store<v128>(hand + Slot.Size, size);
  const out = v128.and(lays, i8x16.eq(size, all(0)));
  finish = v128.or(finish, v128.and(out, all(Finish.Out)));
  stop(out);
  if (SPINNERS) layAmongSpinners(lays, out, move, end, opened);
  else layOnTwoEnds(lays, out, move, covered, opened);
  lastToLay = pick(lays, all(seat), lastToLay);
}

/** A bit for each open number. */
export function openNumbers(): v128 {
  return SPINNERS ? get(Spread.Numbers) : v128.or(bitOf(get(Lane.Left)), bitOf(get(Lane.Right)));
}

export function endsCount(): v128 {
  return SPINNERS ? get(Spread.Count) : i8x16.add(get(Lane.LeftWeight), get(Lane.RightWeight));
}

export function pass(seat: i32, passes: v128): void {
  if (keeps(Keeps.Rows)) {
    const lacks = handOf(seat) + Slot.Lacks;
    store<v128>(lacks, v128.or(load<v128>(lacks), v128.and(passes, openNumbers())));
  }
  const blocked = v128.and(passes, i8x16.eq(lastToLay, all(seat)));
  finish = v128.or(finish, v128.and(blocked, all(Finish.Block)));
  stop(blocked);
}

export function stop(lanes: v128): void {
  playing = v128.andnot(playing, lanes);
}
