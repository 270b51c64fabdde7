// The seats' streams in a match. A seat draws in some lanes and not in others, so its streams advance under a mask.
import { all, get, input, narrowed, set } from './lanes';
import { Input, Size } from './protocol';
import { keyStreams, nextWords, nextWordsWhere, Purpose, startStreams, STREAM_BYTES } from './sfc32';

/** By lane, its deal set, and the seat of the real table that its seat 0 stands for. */
export const DEAL_SETS = memory.data(Size.Lanes * 4, 16);
export const OPENERS = memory.data(Size.Lanes * 4, 16);

const STREAMS = memory.data(Size.MatchSeats * 4 * STREAM_BYTES, 16);
const THRESHOLDS = memory.data(16, 16);

/** By seat, the coins that have been tossed for it, a mask for each, and how many of them each lane has used. */
const enum Coins {
  Tossed = 0,
  Used = 16,
  Heads = 32,
  Length = Heads + 28 * 16,
}
const COINS = memory.data(Size.MatchSeats * Coins.Length, 16);

let round = 0;
/** A bit for each seat that has drawn in this round. */
let started = 0;

export function restartStreams(roundNumber: i32): void {
  round = roundNumber;
  started = 0;
}

function start(seat: i32, streams: usize): void {
  started |= 1 << seat;
  store<i32>(COINS + seat * Coins.Length, 0, Coins.Tossed);
  store<v128>(COINS + seat * Coins.Length, all(0), Coins.Used);
  for (let four = 0; four < 4; four++) {
    const ahead = i32x4.add(load<v128>(OPENERS + four * 16), i32x4.splat(seat));
    const realSeats = i32x4.min_u(ahead, i32x4.sub(ahead, i32x4.splat(input(Input.Players))));
    const uses = i32x4.add(realSeats, i32x4.splat((round << 4) | Purpose.Seats));
    keyStreams(streams + four * STREAM_BYTES, load<v128>(DEAL_SETS + four * 16), uses);
  }
  startStreams(streams, 4);
}

/** Lemire's multiply-and-shift: a product's top byte is the choice, and the rest its fraction. */
function productsOf(streams: usize, counts: v128): v128 {
  return i32x4.mul(i32x4.shr_u(nextWordsWhere(streams, i32x4.gt_s(counts, all(0))), 8), counts);
}

/** Sixteen words as bytes, those above 255 as 255. */
function clamped(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_u(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
}

/** By lane, the fraction below which `Stream.int` rejects a word. It is less than the count. */
function thresholdsOf(counts: v128): v128 {
  set(THRESHOLDS, counts);
  for (let at = THRESHOLDS; at < THRESHOLDS + Size.Lanes; at++) store<u8>(at, 0x1000000 % max(1, <i32>load<u8>(at)));
  return get(THRESHOLDS);
}

/** By lane, `Stream.int(counts)` from 16 streams. A lane whose count is 0 draws nothing. */
export function drawFrom(streams: usize, counts: v128): v128 {
  let chosen = all(0);
  do {
    const first = i16x8.extend_low_i8x16_u(counts);
    const second = i16x8.extend_high_i8x16_u(counts);
    const a = productsOf(streams, i32x4.extend_low_i16x8_u(first));
    const b = productsOf(streams + STREAM_BYTES, i32x4.extend_high_i16x8_u(first));
    const c = productsOf(streams + 2 * STREAM_BYTES, i32x4.extend_low_i16x8_u(second));
    const d = productsOf(streams + 3 * STREAM_BYTES, i32x4.extend_high_i16x8_u(second));
    const below = i32x4.shr_u(all(255), 8);
    const fractions = clamped(v128.and(a, below), v128.and(b, below), v128.and(c, below), v128.and(d, below));
    let rejected = i8x16.lt_u(fractions, counts);
    if (v128.any_true(rejected)) rejected = i8x16.lt_u(fractions, thresholdsOf(counts));
    const tops = clamped(i32x4.shr_u(a, 24), i32x4.shr_u(b, 24), i32x4.shr_u(c, 24), i32x4.shr_u(d, 24));
    chosen = v128.or(chosen, v128.andnot(tops, rejected));
    counts = v128.and(counts, rejected);
  } while (v128.any_true(counts));
  return chosen;
}

/** The same from the seat's streams. A lane with fewer than two to choose from draws nothing. */
export function drawAmong(counts: v128, seat: i32): v128 {
  const streams = STREAMS + seat * 4 * STREAM_BYTES;
  counts = v128.and(counts, i8x16.gt_s(counts, all(1)));
  if (!v128.any_true(counts)) return counts;
  if (((started >> seat) & 1) === 0) start(seat, streams);
  return drawFrom(streams, counts);
}

/** A choice between two is a word's sign. */
function tossCoins(streams: usize): v128 {
  const a = nextWords(streams);
  const b = nextWords(streams + STREAM_BYTES);
  const c = nextWords(streams + 2 * STREAM_BYTES);
  return i8x16.gt_s(narrowed(a, b, c, nextWords(streams + 3 * STREAM_BYTES)), all(255));
}

/**
 * Those of the `tied` lanes that draw the first of two, for a seat that will draw nothing else in this round. Few lanes
 * are tied at once, so coins are tossed for them all, and kept until they are wanted.
 */
export function drawsFirst(tied: v128, seat: i32): v128 {
  const streams = STREAMS + seat * 4 * STREAM_BYTES;
  const coins = COINS + seat * Coins.Length;
  if (((started >> seat) & 1) === 0) start(seat, streams);
  const used = load<v128>(coins, Coins.Used);
  let tossed = load<i32>(coins, Coins.Tossed);
  if (v128.any_true(v128.and(tied, i8x16.eq(used, all(tossed))))) {
    store<v128>(coins + tossed * 16, tossCoins(streams), Coins.Heads);
    store<i32>(coins, ++tossed, Coins.Tossed);
  }
  store<v128>(coins, i8x16.sub(used, tied), Coins.Used);
  let heads = all(0);
  for (let coin = 0; coin < tossed; coin++) {
    heads = v128.or(heads, v128.and(load<v128>(coins + coin * 16, Coins.Heads), i8x16.eq(used, all(coin))));
  }
  return heads;
}
