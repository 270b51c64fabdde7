// Sixteen rounds in play. Every lane has the same seat to move, and a pass is a step that changes no tile.
import { Fact } from '../../language/facts';
import { all, bitOf, has, input, pick } from './lanes';
import { Finish, Input, Size } from './protocol';

/** Where a seat's vectors lie, after its seven rows. */
export const enum Slot {
  Pips = 112,
  Size = 128,
  Lacks = 144,
  Opened = 160,
  Length = 176,
}

const SEATS = memory.data(8 * Slot.Length, 16);
/** The rows of every tile that is not yet laid. */
export const UNLAID = memory.data(7 * 16, 16);
/** By side, a word for each lane: its score in the game. */
export const SCORES = memory.data(8 * Size.Lanes * 4, 16);

export let left = i8x16.splat(0);
export let right = i8x16.splat(0);
/** What each end adds to the count; 0 where the count is not kept. */
export let leftWeight = i8x16.splat(0);
export let rightWeight = i8x16.splat(0);
/** Where a bonus names `double_end`: the ends that are a double's last bare side. */
export let leftIsDouble = i8x16.splat(0);
export let rightIsDouble = i8x16.splat(0);
/** The lanes whose round goes on. */
export let playing = i8x16.splat(0);
export let lastToLay = i8x16.splat(0);
/** `Target`, `Out` or `Block`. */
export let finish = i8x16.splat(0);
/** The move that went out. */
export let lastMove = i8x16.splat(0);
/** Whether anyone reads `UNLAID`, `Lacks` and `Opened`, which are otherwise not kept up. */
export let keepsFeatures = false;

export function handOf(seat: i32): usize {
  return SEATS + seat * Slot.Length;
}

export function sideCount(): i32 {
  return input(Input.Teams) ? 2 : input(Input.Players);
}

export function sideOf(seat: i32): i32 {
  return input(Input.Teams) ? seat & 1 : seat;
}

export function scoresOf(side: i32): usize {
  return SCORES + side * Size.Lanes * 4;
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

export function keepFeatures(keeps: bool): void {
  keepsFeatures = keeps;
}

/** Sets `lanes` playing, once their hands are in place. */
export function begin(lanes: v128, lastSeat: i32): void {
  playing = lanes;
  lastToLay = all(lastSeat & 255);
  finish = all(Finish.Target);
  lastMove = all(0);
}

export function setEnds(leftEnd: v128, rightEnd: v128, leftCounts: v128, rightCounts: v128): void {
  left = leftEnd;
  right = rightEnd;
  leftWeight = leftCounts;
  rightWeight = rightCounts;
}

export function setDoubles(onLeft: v128, onRight: v128): void {
  leftIsDouble = onLeft;
  rightIsDouble = onRight;
}

export function isNamed(fact: Fact): bool {
  return ((input(Input.Named) >> fact) & 1) !== 0;
}

/** A lane's move is its tile's open half, plus this if it covers the right end. */
export const ON_RIGHT = 8;

/** Readies the empty table, and gives the move that lays an opening tile as if on the right end, by its higher half. */
export function prepareOpening(high: v128, low: v128): v128 {
  setEnds(high, high, input(Input.KeepsCount) ? v128.andnot(high, i8x16.eq(high, low)) : all(0), all(0));
  setDoubles(all(0), all(0));
  return v128.or(low, all(ON_RIGHT));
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
export function weightLeftBy(covered: v128, opened: v128): v128 {
  return i8x16.add(opened, v128.and(opened, i8x16.eq(covered, opened)));
}

/** In the lanes of `lays`, the seat makes `move`. A last tile leaves the ends' numbers as they were, for scoring. */
export function lay(seat: i32, lays: v128, move: v128): void {
  const hand = handOf(seat);
  const coversLeft = i8x16.lt_s(move, all(ON_RIGHT));
  const opened = v128.and(move, all(ON_RIGHT - 1));
  const covered = pick(coversLeft, left, right);
  const openedBit = v128.and(lays, bitOf(opened));
  const coveredBit = v128.and(lays, bitOf(covered));
  const tile = i8x16.add(openedBit, coveredBit);
  const carried = v128.or(openedBit, coveredBit);
  removeTile(hand, tile, carried);
  if (keepsFeatures) {
    removeTile(UNLAID, tile, carried);
    store<v128>(hand + Slot.Opened, v128.or(load<v128>(hand + Slot.Opened), openedBit));
  }
  store<v128>(hand + Slot.Pips, i8x16.sub(load<v128>(hand + Slot.Pips), v128.and(lays, i8x16.add(covered, opened))));
  const size = i8x16.add(load<v128>(hand + Slot.Size), lays);
  store<v128>(hand + Slot.Size, size);
  const out = v128.and(lays, i8x16.eq(size, all(0)));
  lastMove = v128.or(lastMove, v128.and(out, move));
  finish = v128.or(finish, v128.and(out, all(Finish.Out)));
  stop(out);

  const onLeft = v128.and(lays, coversLeft);
  const onRight = v128.andnot(lays, coversLeft);
  left = pick(v128.andnot(onLeft, out), opened, left);
  right = pick(v128.andnot(onRight, out), opened, right);
  if (input(Input.KeepsCount)) {
    leftWeight = pick(onLeft, weightLeftBy(covered, opened), leftWeight);
    rightWeight = pick(onRight, weightLeftBy(covered, opened), rightWeight);
  }
  if (isNamed(Fact.DoubleEnd)) {
    const isDouble = i8x16.eq(covered, opened);
    setDoubles(pick(onLeft, isDouble, leftIsDouble), pick(onRight, isDouble, rightIsDouble));
  }
  lastToLay = pick(lays, all(seat), lastToLay);
}

/** A bit for each open number. */
export function openNumbers(): v128 {
  return v128.or(bitOf(left), bitOf(right));
}

export function pass(seat: i32, passes: v128): void {
  if (keepsFeatures) {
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
