// Deals a round of many deal sets, as the engine's `Dealer` does, and says who would lead it as a first round.
import { input } from './lanes';
import { Input, Size } from './protocol';
import { keyStreams, loneInt, nextA, nextB, nextC, Purpose, startLone, startStreams, STREAM_BYTES } from './sfc32';

const TILE_COUNT = 28;

/** The bytes of a deal. */
export const enum Deal {
  /** The whole set in dealt order. */
  Order = 0,
  /** The seat that the lot falls on. */
  Lot = 28,
  /** Who opens by the rule of round 1, and with which tile unless the lead is free. */
  Leader = 29,
  LeadTile = 30,
  /** How many tiles the seats draw to find a double. */
  LeadDraws = 31,
  /** Eight bytes a seat, its rows and its pips, twice round the table, so that they can be read from any seat on. */
  Hands = 32,
  Length = 96,
}

/** Sets are dealt four at a time, so there is room for a few over. */
const DEALS = memory.data((Size.MatchGames + 4) * Deal.Length, 16);
const STREAMS = memory.data(STREAM_BYTES, 16);

const TILES = memory.data(TILE_COUNT, 16);
/** By tile, what it adds to a hand's eight bytes, and the engine's `leadRank`. */
const TILE_WORDS = memory.data(128 * 8, 16);
const LEAD_RANKS = memory.data(128 * 4, 16);
const DOUBLE_RANK = 1 << 10;
for (let high = 0, place = 0; high < 7; high++) {
  for (let low = 0; low <= high; low++) {
    const tile = (high << 4) | low;
    const rows = ((<u64>1) << (high * 8 + low)) | ((<u64>1) << (low * 8 + high));
    store<u8>(TILES + place++, tile);
    store<u64>(TILE_WORDS + tile * 8, rows | ((<u64>(high + low)) << 56));
    store<i32>(LEAD_RANKS + tile * 4, (high === low ? DOUBLE_RANK : 0) | ((high + low) << 4) | high);
  }
}

export function dealAt(place: i32): usize {
  return DEALS + place * Deal.Length;
}

function shuffleIn(deal: usize, placed: i32, at: i32, tile: u8): void {
  store<u8>(deal + placed, load<u8>(deal + at));
  store<u8>(deal + at, tile);
}

function shuffleExactly(deal: usize, dealSet: i32, use: i32): void {
  startLone(dealSet, use);
  for (let placed = 0; placed < TILE_COUNT; placed++)
    shuffleIn(deal, placed, loneInt(placed + 1), load<u8>(TILES + placed));
}

function shuffleFour(deal: usize, dealSets: usize, use: i32): void {
  keyStreams(STREAMS, load<v128>(dealSets), i32x4.splat(use));
  startStreams(STREAMS, 1);
  let a = load<v128>(STREAMS);
  let b = load<v128>(STREAMS, 16);
  let c = load<v128>(STREAMS, 32);
  const counter = i32x4.add(load<v128>(STREAMS, 48), i32x4.splat(-1));
  const one = i32x4.splat(1);
  let count = one;
  let leastFraction = i32x4.splat(-1);
  for (let placed = 0; placed < TILE_COUNT; placed++) {
    const words = i32x4.add(i32x4.add(a, b), i32x4.add(counter, count));
    a = nextA(b);
    b = nextB(c);
    c = nextC(c, words);
    const products = i32x4.mul(i32x4.shr_u(words, 8), count);
    const tile = load<u8>(TILES + placed);
    leastFraction = i32x4.min_u(leastFraction, i32x4.shl(products, 8));
    shuffleIn(deal, placed, i8x16.extract_lane_u(products, 3), tile);
    shuffleIn(deal + Deal.Length, placed, i8x16.extract_lane_u(products, 7), tile);
    shuffleIn(deal + 2 * Deal.Length, placed, i8x16.extract_lane_u(products, 11), tile);
    shuffleIn(deal + 3 * Deal.Length, placed, i8x16.extract_lane_u(products, 15), tile);
    count = i32x4.add(count, one);
  }
  // A fraction this small may call for a rejection, which shifts the rest of its stream.
  const unsure = i32x4.bitmask(i32x4.lt_u(leastFraction, i32x4.splat(TILE_COUNT << 8)));
  for (let lanes = unsure; lanes !== 0; lanes &= lanes - 1) {
    shuffleExactly(deal + ctz(lanes) * Deal.Length, load<i32>(dealSets + ctz(lanes) * 4), use);
  }
}

function wordOf(place: usize): u64 {
  return load<u64>(TILE_WORDS + <usize>load<u8>(place) * 8);
}

function handOutFour(deal: usize): void {
  const players = input(Input.Players);
  let tile = deal;
  for (let hand = deal + Deal.Hands; hand < deal + Deal.Hands + players * 8; hand += 8) {
    let first: u64 = 0;
    let second: u64 = 0;
    let third: u64 = 0;
    let fourth: u64 = 0;
    for (const end = tile + input(Input.HandSize); tile < end; tile++) {
      first += wordOf(tile);
      second += wordOf(tile + Deal.Length);
      third += wordOf(tile + 2 * Deal.Length);
      fourth += wordOf(tile + 3 * Deal.Length);
    }
    storeTwice(hand, first, players);
    storeTwice(hand + Deal.Length, second, players);
    storeTwice(hand + 2 * Deal.Length, third, players);
    storeTwice(hand + 3 * Deal.Length, fourth, players);
  }
}

function storeTwice(hand: usize, word: u64, players: i32): void {
  store<u64>(hand, word);
  store<u64>(hand + players * 8, word);
}

function rankAt(deal: usize, place: i32): i32 {
  return load<i32>(LEAD_RANKS + <usize>load<u8>(deal + place) * 4);
}

/** The engine's `leadAsFirst`. */
export function findLeader(deal: usize, dealSet: i32, round: i32): void {
  const players = input(Input.Players);
  const dealt = players * input(Input.HandSize);
  let best = 0;
  for (let place = 0; place < dealt; place++) best = max(best, (rankAt(deal, place) << 5) | place);
  let place = best & 31;
  let leader = place / input(Input.HandSize);
  let draws = 0;
  if (input(Input.LeadsByLot) || (input(Input.DrawsForDouble) && best >> 5 < DOUBLE_RANK)) {
    startLone(dealSet, (round << 4) | Purpose.Lots);
    leader = loneInt(players);
    store<u8>(deal + Deal.Lot, leader);
    if (!input(Input.LeadsByLot)) {
      for (place = dealt; rankAt(deal, place) < DOUBLE_RANK;) place++;
      draws = place - dealt + 1;
      leader = (leader + draws - 1) % players;
    }
  }
  store<u8>(deal + Deal.Leader, leader);
  store<u8>(deal + Deal.LeadTile, load<u8>(deal + place));
  store<u8>(deal + Deal.LeadDraws, draws);
}

/** Deals a round of the `count` sets listed at `dealSets`, each to the place that it has in that list. */
export function dealRound(dealSets: usize, count: i32, round: i32): void {
  for (let place = 0; place < count; place += 4) {
    shuffleFour(dealAt(place), dealSets + place * 4, (round << 4) | Purpose.Shuffle);
    handOutFour(dealAt(place));
  }
}
