// Deals the unseen tiles of sixteen worlds at a time. ../lane-sampler.ts is its host, and ../twin-sampler.ts its twin.
import { Most, PlanWord } from './sample-protocol';
import { isLayered, LIMITS, plan, stepOf } from './sample-table';
import { all, scramble } from './lanes';
import { Size } from './protocol';

/** By batch and seat, with the boneyard last. The searcher's hand and an empty boneyard are not written. */
export const WORLDS = memory.data((Size.Block / Size.Lanes) * Size.BatchBytes, 16);
/** By world, `Most.BoneyardBytes` that begin with its boneyard's tiles, in the order of drawing. */
export const BONEYARDS = memory.data(Size.Block * Most.BoneyardBytes, 16);

const GENERATOR = memory.data(64, 16);
const DRAWS = memory.data(Size.Lanes * 4, 16);
const STATES = memory.data(Size.Lanes * 4, 16);
/** By holder, the room that it has left in each lane. */
const LANE_ROOM = memory.data(Most.Holders * 16, 16);
const OWNERS = memory.data(Size.Lanes, 16);
/** By lane, how many of the boneyard's tiles have been shuffled in. */
const SHUFFLED = memory.data(Size.Lanes, 16);

let holders = 0;

function seedGenerator(): void {
  for (let word = 0; word < 4; word++) {
    const counters = i32x4.mul(i32x4(1, 2, 3, 4), i32x4.splat(0x9e3779b9));
    store<v128>(GENERATOR + word * 16, scramble(i32x4.add(i32x4.splat(plan(PlanWord.Key + word)), counters)));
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

function chooseOwner(lane: usize, manyHolders: bool, layered: bool): void {
  const state = load<i32>(STATES + lane * 4);
  const draws = v128.load32_splat(DRAWS + lane * 4);
  const limits = LIMITS + state * Most.Holders * 4;
  const holder = limitsPassed(draws, limits) + (manyHolders ? limitsPassed(draws, limits + 16) : 0);
  store<i32>(STATES + lane * 4, state - stepOf(state, holder, layered));
  store<u8>(OWNERS + lane, holder);
}

function addTo(address: usize, bytes: v128): void {
  store<v128>(address, i8x16.add(load<v128>(address), bytes));
}

function give(batch: usize, holder: i32, tile: i32, lanes: v128): void {
  const hand = batch + plan(PlanWord.Seats + holder) * Size.HandBytes;
  const high = tile >> 4;
  const low = tile & 15;
  store<v128>(hand + high * 16, v128.or(load<v128>(hand + high * 16), v128.and(lanes, all(1 << low))));
  store<v128>(hand + low * 16, v128.or(load<v128>(hand + low * 16), v128.and(lanes, all(1 << high))));
  addTo(hand + 7 * 16, v128.and(lanes, all(high + low)));
  addTo(LANE_ROOM + holder * 16, lanes);
}

function chooseOwners(manyHolders: bool, layered: bool): void {
  for (let lane: usize = 0; lane < <usize>Size.Lanes; lane += 4) {
    chooseOwner(lane, manyHolders, layered);
    chooseOwner(lane + 1, manyHolders, layered);
    chooseOwner(lane + 2, manyHolders, layered);
    chooseOwner(lane + 3, manyHolders, layered);
  }
}

function dealByTable(batch: usize, tile: i32): void {
  // Inlining gives the usual cases a loop of their own, with no branch in it.
  if (holders > 5) chooseOwners(true, isLayered());
  else if (isLayered()) chooseOwners(false, true);
  else chooseOwners(false, false);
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
    const hand = batch + plan(PlanWord.Seats + holder) * Size.HandBytes;
    for (let at = 0; at < Size.HandBytes; at += 16) store<v128>(hand + at, i8x16.splat(0));
    store<v128>(LANE_ROOM + holder * 16, all(plan(PlanWord.Sizes + holder)));
  }
  for (let at = 0; at < Size.Lanes * 4; at += 16) store<v128>(STATES + at, i32x4.splat(plan(PlanWord.States) - 1));
  for (let place = plan(PlanWord.TileCount) - 1; place >= 0; place--) {
    draw();
    if (place < plan(PlanWord.FreeCount)) dealFreely(batch, plan(PlanWord.Tiles + place), place + 1);
    else dealByTable(batch, plan(PlanWord.Tiles + place));
  }
}

function shuffleIn(boneyards: usize, lane: i32, tile: i32): void {
  const boneyard = boneyards + lane * Most.BoneyardBytes;
  const end = <u32>load<u8>(SHUFFLED + lane);
  const at = ((load<u32>(DRAWS + lane * 4) >> 4) * (end + 1)) >> 27;
  store<u8>(boneyard + end, load<u8>(boneyard + at));
  store<u8>(boneyard + at, tile);
  store<u8>(SHUFFLED + lane, end + 1);
}

function shuffleBoneyards(batch: usize, boneyards: usize): void {
  const hand = batch + plan(PlanWord.Seats + holders - 1) * Size.HandBytes;
  store<v128>(SHUFFLED, i8x16.splat(0));
  for (let place = 0; place < plan(PlanWord.TileCount); place++) {
    const tile = plan(PlanWord.Tiles + place);
    draw();
    let lanes = i8x16.bitmask(i8x16.shl(load<v128>(hand + (tile >> 4) * 16), 7 - (tile & 15)));
    for (; lanes !== 0; lanes &= lanes - 1) shuffleIn(boneyards, ctz(lanes), tile);
  }
}

/** Fills `WORLDS` with at least `count` deals of the plan, once `countWays` has read it. */
export function deal(count: i32): void {
  holders = plan(PlanWord.Holders);
  seedGenerator();
  for (let world = 0; world < count; world += Size.Lanes) {
    const batch = WORLDS + (world / Size.Lanes) * Size.BatchBytes;
    dealBatch(batch);
    if (plan(PlanWord.OrdersBoneyard)) shuffleBoneyards(batch, BONEYARDS + world * Most.BoneyardBytes);
  }
}
