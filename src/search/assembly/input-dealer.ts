// The dealer that ../kernel.ts still feeds through `Input`. It goes once that host deals through `LaneDealer`.
import { WORLDS } from './dealer';
import { all, input, scramble } from './lanes';
import { Input, Size } from './protocol';

/** Eight hands of three and four tiles over: 4^7 * 5. */
const MOST_STATES = 81920;
const MOST_HOLDERS = 8;
const MOST_TILES = 28;
/** A draw has 31 bits, so none is above this. */
const NEVER = i32.MAX_VALUE;

export const ODDS = memory.data(Size.Odds * 8, 16);

const TILES = memory.data(MOST_TILES, 16);
const SEATS = memory.data(MOST_HOLDERS * 4, 16);
const STRIDES = memory.data(MOST_HOLDERS * 4, 16);
const ROOM = memory.data(MOST_HOLDERS * 4, 16);
/** By tile and holder, the odds of that holder having it. */
const CHANCES = memory.data(MOST_TILES * MOST_HOLDERS * 8, 16);
const SHARES = memory.data(MOST_HOLDERS * 8, 16);
const GENERATOR = memory.data(64, 16);
const DRAWS = memory.data(Size.Lanes * 4, 16);
const STATES = memory.data(Size.Lanes * 4, 16);
/** By holder, the room that it has left in each lane. */
const LANE_ROOM = memory.data(MOST_HOLDERS * 16, 16);
const OWNERS = memory.data(Size.Lanes, 16);

// These two are too large to keep in the module's file.
const WAYS: usize = (__heap_base + 15) & ~15;
/** By state and holder, the highest draw that goes to that holder or an earlier one. */
const LIMITS: usize = WAYS + MOST_STATES * 8;
memory.grow((MOST_STATES * (8 + MOST_HOLDERS * 4)) / 65536 + 1);

let tileCount = 0;
let freeCount = 0;
let holders = 0;
let states = 0;

function listHolders(): void {
  holders = 0;
  states = 1;
  tileCount = 0;
  for (let seat = 0; seat <= input(Input.Players); seat++) {
    const size = input(Input.Sizes + seat);
    if (seat === input(Input.Seat) || size === 0) continue;
    store<i32>(SEATS + holders * 4, seat);
    store<i32>(STRIDES + holders * 4, states);
    store<i32>(ROOM + holders * 4, 0);
    holders++;
    tileCount += size;
    states *= size + 1;
  }
}

function chanceOf(seat: i32, high: i32, low: i32): f64 {
  if (seat === input(Input.Players)) return 1;
  const barred =
    ((input(Input.Lacks + seat) >> high) | ((input(Input.Lacks + seat) | input(Input.Undealt + high)) >> low)) & 1;
  const odds = input(Input.HasOdds) ? load<f64>(ODDS + ((seat << 8) | (high << 4) | low) * 8) : 1;
  return odds * <f64>(1 - barred);
}

function isFree(high: i32, low: i32): bool {
  let free = true;
  for (let holder = 0; holder < holders; holder++)
    free = free && chanceOf(load<i32>(SEATS + holder * 4), high, low) === 1;
  return free;
}

/** Lists the free tiles, which every holder is as likely to have, before the others. */
function listTiles(): void {
  freeCount = 0;
  let firstBound = tileCount;
  for (let high = 0; high < 7; high++) {
    for (let row = input(Input.Unseen + high) & ((2 << high) - 1); row !== 0; row &= row - 1) {
      const place = isFree(high, ctz(row)) ? freeCount++ : --firstBound;
      store<u8>(TILES + place, (high << 4) | ctz(row));
      for (let holder = 0; holder < holders; holder++) {
        store<f64>(
          CHANCES + (place * MOST_HOLDERS + holder) * 8,
          chanceOf(load<i32>(SEATS + holder * 4), high, ctz(row)),
        );
      }
    }
  }
}

/** Steps `ROOM` on to the next state, and returns how much the total room has changed. */
function nextState(): i32 {
  let change = 1;
  for (let holder = 0; holder < holders; holder++) {
    const room = load<i32>(ROOM + holder * 4);
    const isFull = room === input(Input.Sizes + load<i32>(SEATS + holder * 4));
    store<i32>(ROOM + holder * 4, isFull ? 0 : room + 1);
    if (!isFull) break;
    change -= room;
  }
  return change;
}

/** A state with room for `n` tiles deals the list's tile `n - 1` next. */
function countWays(): void {
  store<f64>(WAYS, 1);
  for (let state = 1, room = 0; state < states; state++) {
    room += nextState();
    let ways: f64 = 0;
    for (let holder = 0; holder < holders; holder++) {
      if (load<i32>(ROOM + holder * 4) > 0) {
        const rest = load<f64>(WAYS + (state - load<i32>(STRIDES + holder * 4)) * 8);
        ways += rest * load<f64>(CHANCES + ((room - 1) * MOST_HOLDERS + holder) * 8);
      }
      store<f64>(SHARES + holder * 8, ways);
    }
    store<f64>(WAYS + state * 8, ways);
    if (ways === 0 || room <= freeCount) continue;
    const limits = LIMITS + state * MOST_HOLDERS * 4;
    store<v128>(limits, i32x4.splat(NEVER));
    store<v128>(limits + 16, i32x4.splat(NEVER));
    for (let holder = 0; holder < holders - 1; holder++) {
      // Equal shares give equal limits and a whole share gives NEVER, so a holder with no chance gets no draw.
      store<i32>(limits + holder * 4, <i32>(<i64>((load<f64>(SHARES + holder * 8) / ways) * 2147483648.0) - 1));
    }
  }
}

function seedGenerator(): void {
  for (let word = 0; word < 4; word++) {
    const counters = i32x4.mul(i32x4(1, 2, 3, 4), i32x4.splat(0x9e3779b9));
    store<v128>(GENERATOR + word * 16, scramble(i32x4.add(i32x4.splat(input(Input.DealKey + word)), counters)));
  }
}

/** Sixteen draws, from four sfc32 generators side by side. */
function draw(): void {
  let a = load<v128>(GENERATOR);
  let b = load<v128>(GENERATOR + 16);
  let c = load<v128>(GENERATOR + 32);
  let counter = load<v128>(GENERATOR + 48);
  for (let at = 0; at < Size.Lanes * 4; at += 16) {
    const words = i32x4.add(i32x4.add(a, b), counter);
    counter = i32x4.sub(counter, all(255));
    a = v128.xor(b, i32x4.shr_u(b, 9));
    b = i32x4.add(c, i32x4.shl(c, 3));
    c = i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), words);
    store<v128>(DRAWS + at, i32x4.shr_u(words, 1));
  }
  store<v128>(GENERATOR, a);
  store<v128>(GENERATOR + 16, b);
  store<v128>(GENERATOR + 32, c);
  store<v128>(GENERATOR + 48, counter);
}

function limitsPassed(draws: v128, limits: usize): i32 {
  return popcnt(i32x4.bitmask(i32x4.gt_s(draws, load<v128>(limits))));
}

function chooseOwner(lane: usize, manyHolders: bool): void {
  const state = load<i32>(STATES + lane * 4);
  const draws = v128.load32_splat(DRAWS + lane * 4);
  const limits = LIMITS + state * MOST_HOLDERS * 4;
  const holder = limitsPassed(draws, limits) + (manyHolders ? limitsPassed(draws, limits + 16) : 0);
  store<i32>(STATES + lane * 4, state - load<i32>(STRIDES + holder * 4));
  store<u8>(OWNERS + lane, holder);
}

function addTo(address: usize, bytes: v128): void {
  store<v128>(address, i8x16.add(load<v128>(address), bytes));
}

function give(batch: usize, holder: i32, tile: i32, lanes: v128): void {
  const hand = batch + load<i32>(SEATS + holder * 4) * Size.HandBytes;
  const high = tile >> 4;
  const low = tile & 15;
  store<v128>(hand + high * 16, v128.or(load<v128>(hand + high * 16), v128.and(lanes, all(1 << low))));
  store<v128>(hand + low * 16, v128.or(load<v128>(hand + low * 16), v128.and(lanes, all(1 << high))));
  addTo(hand + 7 * 16, v128.and(lanes, all(high + low)));
  addTo(LANE_ROOM + holder * 16, lanes);
}

function dealByTable(batch: usize, tile: i32): void {
  const manyHolders = holders > 5;
  for (let lane: usize = 0; lane < <usize>Size.Lanes; lane += 4) {
    chooseOwner(lane, manyHolders);
    chooseOwner(lane + 1, manyHolders);
    chooseOwner(lane + 2, manyHolders);
    chooseOwner(lane + 3, manyHolders);
  }
  for (let holder = 0; holder < holders; holder++) give(batch, holder, tile, i8x16.eq(load<v128>(OWNERS), all(holder)));
}

function placesOfFour(draws: usize, places: v128): v128 {
  return i32x4.shr_u(i32x4.mul(i32x4.shr_u(load<v128>(draws), 4), places), 27);
}

/** Once only free tiles are left, each takes one of the empty `places` at random, and no table is needed. */
function dealFreely(batch: usize, tile: i32, places: i32): void {
  const count = i32x4.splat(places);
  let place = i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(placesOfFour(DRAWS, count), placesOfFour(DRAWS + 16, count)),
    i16x8.narrow_i32x4_s(placesOfFour(DRAWS + 32, count), placesOfFour(DRAWS + 48, count)),
  );
  for (let holder = 0; holder < holders; holder++) {
    const room = load<v128>(LANE_ROOM + holder * 16);
    give(batch, holder, tile, i8x16.lt_u(place, room));
    place = i8x16.sub(place, room); // a place that is taken wraps round, past every hand's room
  }
}

function dealBatch(batch: usize): void {
  for (let holder = 0; holder < holders; holder++) {
    const seat = load<i32>(SEATS + holder * 4);
    for (let at = 0; at < Size.HandBytes; at += 16) store<v128>(batch + seat * Size.HandBytes + at, i8x16.splat(0));
    store<v128>(LANE_ROOM + holder * 16, all(input(Input.Sizes + seat)));
  }
  for (let at = 0; at < Size.Lanes * 4; at += 16) store<v128>(STATES + at, i32x4.splat(states - 1));
  for (let place = tileCount - 1; place >= 0; place--) {
    draw();
    if (place < freeCount) dealFreely(batch, load<u8>(TILES + place), place + 1);
    else dealByTable(batch, load<u8>(TILES + place));
  }
}

/** Fills `WORLDS` with at least `count` deals of the unseen tiles. */
export function deal(count: i32): void {
  listHolders();
  listTiles();
  if (freeCount < tileCount) countWays();
  seedGenerator();
  for (let batch = 0; batch * Size.Lanes < count; batch++) dealBatch(WORLDS + batch * Size.BatchBytes);
}
