// Finds a double-six choice's features with a byte lane for each number or move, and scores its moves. ../lane-scorer.ts is
// its host, and ../encoder.ts its plain twin.
import { FIRST, HIDDEN, SCORES, scoreHidden, SHARED, ZEROS } from './layers';
import { Role, Row } from './rows';
import { Most, Width } from './shape';

export { BIASES, FIRST, LAST, LISTS, SCORES, scoreMoves, SECOND } from './layers';

const ROW_BYTES = Width.Policy * 2;

// The host fills these.
export const HANDS = memory.data(9 * 64, 16);
export const DEALINGS = memory.data(8 * 4, 16);
/** By move: the number that it opens, then the one that it keeps, then the one that it covers. */
export const NUMBERS = memory.data(3 * Most.Lanes, 16);
export const STUCK_CLASSES = memory.data(32 << 8, 16);
/** Eight of the position's rows, of which the host gives the first four. */
export const STAKES = memory.data(16, 16);
/** By feature and then by move, a row. The host gives the first feature, which is the move's points. */
export const MOVE_ROWS = memory.data(24 * 16, 16);

const EIGHT_ROWS = memory.data(16, 16);

// The places of a hand's words, as ../../engine/hands.ts has them.
const LOAD = 13 * 4;
const LACKS = 14 * 4;
const OPENED = 15 * 4;

// With a byte for each number's row: the doubles' bits, and one bit for each tile.
const DOUBLES: u64 = 0x40201008040201;
const TILES: u64 = 0x7f3f1f0f070301;

function sizeOf(seat: i32): i32 {
  return load<u8>(HANDS + (seat << 6), LOAD);
}

function seatsOn(seat: i32, steps: i32, players: i32): i32 {
  return select(seat + steps - players, seat + steps, seat + steps >= players);
}

function rowsOf(seat: i32): v128 {
  const rows = i16x8.narrow_i32x4_u(load<v128>(HANDS + (seat << 6)), load<v128>(HANDS + (seat << 6), 16));
  return i8x16.narrow_i16x8_u(rows, rows);
}

function each(value: i32): v128 {
  return i8x16.splat(<i8>value);
}

/** No product may outgrow its byte. */
function times(values: v128, factor: i32): v128 {
  return i16x8.mul(values, i16x8.splat(<i16>factor));
}

function atMost(limit: i32, values: v128): v128 {
  return i8x16.min_u(values, each(limit));
}

/** `value` in the lanes whose row has their bit. */
function ifHas(rows: v128, bits: v128, value: i32): v128 {
  return v128.and(i8x16.eq(v128.and(rows, bits), bits), each(value));
}

function sumOfThree(a: v128, b: v128, c: v128): v128 {
  return i8x16.add(i8x16.add(a, b), c);
}

function suitOf(held: v128, unseen: v128): v128 {
  return i8x16.add(times(i8x16.popcnt(held), 8), i8x16.popcnt(unseen));
}

/** Lists one feature of every move. */
function list(feature: i32, group: i32, places: v128): void {
  store<v128>(MOVE_ROWS + (feature << 4), i16x8.add(i16x8.extend_low_i8x16_u(places), i16x8.splat(<i16>group)));
}

function rowAt(place: usize): usize {
  return FIRST + <usize>load<u16>(place) * ROW_BYTES;
}

// prettier-ignore
function sumOfNine(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: usize, h: usize, i: usize, at: usize): v128 {
  const first = i16x8.add(i16x8.add(load<v128>(a + at), load<v128>(b + at)), load<v128>(c + at));
  const second = i16x8.add(i16x8.add(load<v128>(d + at), load<v128>(e + at)), load<v128>(f + at));
  const third = i16x8.add(i16x8.add(load<v128>(g + at), load<v128>(h + at)), load<v128>(i + at));
  return i16x8.add(i16x8.add(first, second), third);
}

/** Adds the eight rows that are listed `stride` apart. A store for each vector makes V8 add as it loads, and not spill. */
function addEight(rows: usize, stride: usize, from: usize, to: usize): void {
  const a = rowAt(rows);
  const b = rowAt(rows + stride);
  const c = rowAt(rows + 2 * stride);
  const d = rowAt(rows + 3 * stride);
  const e = rowAt(rows + 4 * stride);
  const f = rowAt(rows + 5 * stride);
  const g = rowAt(rows + 6 * stride);
  const h = rowAt(rows + 7 * stride);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 0), 0);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 16), 16);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 32), 32);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 48), 48);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 64), 64);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 80), 80);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 96), 96);
  store<v128>(to, sumOfNine(from, a, b, c, d, e, f, g, h, 112), 112);
}

function sumPosition(held: v128, unseen: v128, seat: i32, sizes: i32, otherSizes: i32): void {
  const suits = i8x16.add(suitOf(held, unseen), times(ifHas(held, i64x2.splat(DOUBLES), 1), 64));
  const rows = i16x8.add(i16x8.extend_low_i8x16_u(suits), i16x8.splat(<i16>Row.Suits));
  store<v128>(EIGHT_ROWS, i16x8.replace_lane(rows, 7, <i16>Row.Always));
  addEight(EIGHT_ROWS, 2, ZEROS, SHARED);

  // A lane's halves and their pips are summed over the numbers by a product each, in its seventh byte.
  const halves = <u64>i64x2.extract_lane(i8x16.add(i8x16.popcnt(unseen), ifHas(unseen, i64x2.splat(DOUBLES), 1)), 0);
  const count = (<u32>((halves * 0x01010101010101) >> 48)) & 255;
  const pips = (<u32>((halves * 0x00010203040506) >> 48)) & 255;
  store<u16>(STAKES, Row.Sizes + sizes, 8);
  store<u16>(STAKES, Row.OtherSizes + otherSizes, 10);
  store<u16>(STAKES, Row.Pips + min<u32>(15, (load<u32>(HANDS + (seat << 6), LOAD) >> 8) / 3), 12);
  store<u16>(STAKES, Row.UnseenPips + min<u32>(11, (2 * pips) / count), 14);
  addEight(STAKES, 2, SHARED, SHARED);

  let tiles = (<u64>i64x2.extract_lane(held, 0)) & TILES;
  for (let listed = 0; tiles !== 0 && listed < Most.TilesListed; listed += 8) {
    // With no tile left, the row is past the policy's last, and so blank.
    for (let at = 0; at < 16; at += 2, tiles &= tiles - 1) {
      const bit = <i32>ctz(tiles);
      store<u16>(EIGHT_ROWS + at, Row.Tiles + (((bit >> 3) * ((bit >> 3) + 1)) >> 1) + (bit & 7));
    }
    addEight(EIGHT_ROWS, 2, SHARED, SHARED);
  }
}

function bitsOf(numbers: v128): v128 {
  return i8x16.swizzle(i64x2.splat(DOUBLES), numbers);
}

/** By move, the row of one of its numbers as the move leaves it. */
function heldAfter(held: v128, numbers: v128, opened: v128, covered: v128): v128 {
  const laid = v128.or(
    v128.and(i8x16.eq(numbers, covered), bitsOf(opened)),
    v128.and(i8x16.eq(numbers, opened), bitsOf(covered)),
  );
  return v128.andnot(i8x16.swizzle(held, numbers), laid);
}

/** How many tiles fit what a move leaves, from the rows of the number that it opens and the one that it keeps. */
function fitting(onOpened: v128, onKept: v128, opened: v128, kept: v128): v128 {
  const others = v128.andnot(onKept, v128.or(bitsOf(opened), i8x16.eq(opened, kept)));
  return i8x16.add(i8x16.popcnt(onOpened), i8x16.popcnt(others));
}

function listRole(feature: i32, role: i32, numbers: v128, held: v128, unseen: v128, ownOpened: v128): void {
  const bits = bitsOf(numbers);
  const double = sumOfThree(ifHas(held, bits, 2), ifHas(unseen, bits, 4), ifHas(ownOpened, bits, 1));
  list(feature, role + Role.Suit, suitOf(held, unseen));
  list(feature + 1, role + Role.Double, i8x16.add(times(numbers, 6), double));
}

/** Lists features 1 to 8. */
function listOwn(held: v128, unseen: v128, seat: i32): void {
  const opened = v128.load64_zero(NUMBERS);
  const kept = v128.load64_zero(NUMBERS, 8);
  const covered = v128.load64_zero(NUMBERS, 16);
  const ownOpened = v128.load8_splat(HANDS + (seat << 6), OPENED);
  const onOpened = heldAfter(held, opened, opened, covered);
  const onKept = heldAfter(held, kept, opened, covered);
  const unseenOpened = i8x16.swizzle(unseen, opened);
  listRole(1, Row.Opened, opened, onOpened, unseenOpened, ownOpened);
  listRole(3, Row.Kept, kept, onKept, i8x16.swizzle(unseen, kept), ownOpened);
  listRole(
    5,
    Row.Covered,
    covered,
    heldAfter(held, covered, opened, covered),
    i8x16.swizzle(unseen, covered),
    ownOpened,
  );
  const alike = sumOfThree(
    v128.and(i8x16.eq(covered, opened), each(4)),
    v128.and(i8x16.eq(opened, kept), each(2)),
    v128.and(i8x16.eq(covered, kept), each(1)),
  );
  list(7, Row.Kind, sumOfThree(ifHas(onOpened, bitsOf(kept), 8), ifHas(unseenOpened, bitsOf(kept), 16), alike));
  list(8, Row.Playable + min(6, sizeOf(seat)) - 1, times(atMost(5, fitting(onOpened, onKept, opened, kept)), 6));
}

/** Lists five features from `feature` on, and returns the next. */
function listNeighbour(feature: i32, unseen: v128, neighbour: i32, seat: i32): i32 {
  const opened = v128.load64_zero(NUMBERS);
  const kept = v128.load64_zero(NUMBERS, 8);
  const bits = i64x2.splat(DOUBLES);
  const lacked = v128.load8_splat(HANDS + (seat << 6), LACKS);
  const mayHold = v128.andnot(unseen, v128.or(lacked, ifHas(lacked, bits, 255)));
  const done = sumOfThree(
    ifHas(v128.load8_splat(HANDS + (seat << 6), OPENED), bits, 5),
    ifHas(v128.load8_splat(DEALINGS + (seat << 2)), bits, 10),
    ifHas(v128.load8_splat(DEALINGS + (seat << 2), 2), bits, 20),
  );
  const standings = i8x16.add(done, atMost(4, i8x16.popcnt(mayHold)));
  const group = Role.Neighbour + neighbour * 40;
  list(feature, Row.Opened + group, i8x16.swizzle(standings, opened));
  list(feature + 1, Row.Kept + group, i8x16.swizzle(standings, kept));
  list(feature + 2, Row.Covered + group, i8x16.swizzle(standings, v128.load64_zero(NUMBERS, 16)));

  const fits = fitting(i8x16.swizzle(mayHold, opened), i8x16.swizzle(mayHold, kept), opened, kept);
  const candidates = <i32>popcnt((<u64>i64x2.extract_lane(mayHold, 0)) & TILES);
  const classes = load<v128>(STUCK_CLASSES + (candidates << 8) + (min(15, sizeOf(seat)) << 4));
  list(feature + 3, Row.Fits + neighbour * 32 + min(4, sizeOf(seat)) - 1, times(atMost(7, fits), 4));
  list(feature + 4, Row.Stuck + neighbour * 12, i8x16.swizzle(classes, fits));
  return feature + 5;
}

export function scoreLanes(players: i32, seat: i32, moves: i32): void {
  const held = rowsOf(seat);
  let unseen = held;
  for (let holder = 0; holder <= players; holder++) unseen = v128.or(unseen, rowsOf(holder));
  unseen = v128.andnot(unseen, held);

  listOwn(held, unseen, seat);
  const next = seatsOn(seat, 1, players);
  let features = listNeighbour(9, unseen, 0, next);
  let otherSizes = 0;
  if (players > 3) {
    const opposite = seatsOn(seat, players >> 1, players);
    features = listNeighbour(features, unseen, 1, opposite);
    otherSizes += (min(6, sizeOf(opposite)) - 1) * 6;
  }
  if (players > 2) {
    const previous = seatsOn(seat, players - 1, players);
    features = listNeighbour(features, unseen, 2, previous);
    otherSizes += min(6, sizeOf(previous)) - 1;
  }
  for (; (features & 7) !== 0; features++) list(features, Most.BlankRow, each(0));
  sumPosition(held, unseen, seat, (min(8, sizeOf(seat)) - 1) * 6 + min(6, sizeOf(next)) - 1, otherSizes);

  for (let move = 0; move < moves; move++) {
    const hidden = HIDDEN + move * ROW_BYTES;
    for (let feature = 0; feature < features; feature += 8)
      addEight(MOVE_ROWS + (feature << 4) + (move << 1), 16, feature === 0 ? SHARED : hidden, hidden);
  }
  for (let move = 0; move < moves; move++) store<i32>(SCORES + move * 4, scoreHidden(HIDDEN + move * ROW_BYTES));
}
