// The seats' streams in a match. A seat draws in some lanes and not in others, so words are made for all 16 at once,
// as they are first needed, and each lane keeps count of those that it has used.
import { all, input } from './lanes';
import { Input, Size } from './protocol';
import { loneInt, nextWords, Purpose, startLone, startStreams, STREAM_BYTES, wordsGiven } from './sfc32';

/** More than a seat has choices in a round. */
const MOST_WORDS = 64;

/** By lane, its deal set, and the seat of the real table that its seat 0 stands for. */
export const DEAL_SETS = memory.data(Size.Lanes * 4, 16);
export const OPENERS = memory.data(Size.Lanes * 4, 16);

// By seat.
const STREAMS = memory.data(Size.MatchSeats * 4 * STREAM_BYTES, 16);
/** The top 12 bits of each word, in 16-bit lanes. */
const WORDS = memory.data(Size.MatchSeats * MOST_WORDS * 32, 16);
const WORDS_MADE = memory.data(Size.MatchSeats * 4, 16);
const WORDS_USED = memory.data(Size.MatchSeats * 16, 16);

const COUNTS = memory.data(16, 16);
const CHOSEN = memory.data(16, 16);

let round = 0;

export function restartStreams(roundNumber: i32): void {
  round = roundNumber;
  store<v128>(WORDS_MADE, all(0));
  for (let seat = 0; seat < Size.MatchSeats; seat++) store<v128>(WORDS_USED + seat * 16, all(0));
}

/** For the four lanes from `lane` on, `round << 4 | purpose`. */
function usesOf(seat: i32, lane: i32): v128 {
  const ahead = i32x4.add(load<v128>(OPENERS + lane * 4), i32x4.splat(seat));
  const realSeats = i32x4.min_u(ahead, i32x4.sub(ahead, i32x4.splat(input(Input.Players))));
  return i32x4.add(realSeats, i32x4.splat((round << 4) | Purpose.Seats));
}

function topsOfEight(streams: usize): v128 {
  const first = i32x4.shr_u(nextWords(streams), 20);
  return i16x8.narrow_i32x4_u(first, i32x4.shr_u(nextWords(streams + STREAM_BYTES), 20));
}

function makeWord(seat: i32, made: i32): void {
  const streams = STREAMS + seat * 4 * STREAM_BYTES;
  for (let lane = 0; lane < Size.Lanes && made === 0; lane += 4) {
    startStreams(streams + (lane / 4) * STREAM_BYTES, load<v128>(DEAL_SETS + lane * 4), usesOf(seat, lane));
  }
  const words = WORDS + (seat * MOST_WORDS + made) * 32;
  store<v128>(words, topsOfEight(streams));
  store<v128>(words, topsOfEight(streams + 2 * STREAM_BYTES), 16);
  store<i32>(WORDS_MADE + seat * 4, made + 1);
}

/** Where the bits left out could carry into the choice, or call for a rejection. */
function isUnsure(products: v128, counts: v128): v128 {
  const fractions = i16x8.shr_u(i16x8.shl(i16x8.add(i16x8.add(products, counts), all(255)), 4), 4);
  return i16x8.lt_s(fractions, counts);
}

function drawExactly(seat: i32, lanes: i32): void {
  for (; lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const used = WORDS_USED + seat * 16 + lane;
    startLone(load<i32>(DEAL_SETS + lane * 4), i32x4.extract_lane(usesOf(seat, lane), 0), load<u8>(used) - 1);
    store<u8>(CHOSEN + lane, loneInt(load<u8>(COUNTS + lane)));
    store<u8>(used, wordsGiven);
  }
}

/** By lane, `Stream.int(counts)` from the seat's stream. A lane with fewer than two to choose from draws nothing. */
export function drawAmong(counts: v128, seat: i32): v128 {
  const draws = i8x16.gt_s(counts, all(1));
  if (!v128.any_true(draws)) return all(0);
  store<v128>(COUNTS, v128.and(counts, draws));
  store<v128>(WORDS_USED + seat * 16, i8x16.sub(load<v128>(WORDS_USED + seat * 16), draws));
  while (v128.any_true(i8x16.gt_s(load<v128>(WORDS_USED + seat * 16), all(load<i32>(WORDS_MADE + seat * 4))))) {
    makeWord(seat, load<i32>(WORDS_MADE + seat * 4));
  }

  const used = load<v128>(WORDS_USED + seat * 16);
  let first = all(0);
  let second = all(0);
  for (let word = load<i32>(WORDS_MADE + seat * 4); word > 0; word--) {
    const isNext = i8x16.eq(used, all(word));
    const words = WORDS + (seat * MOST_WORDS + word - 1) * 32;
    first = v128.or(first, v128.and(load<v128>(words), i16x8.extend_low_i8x16_s(isNext)));
    second = v128.or(second, v128.and(load<v128>(words, 16), i16x8.extend_high_i8x16_s(isNext)));
  }
  const firstCounts = v128.load8x8_u(COUNTS);
  const secondCounts = v128.load8x8_u(COUNTS, 8);
  first = i16x8.mul(first, firstCounts);
  second = i16x8.mul(second, secondCounts);
  store<v128>(CHOSEN, i8x16.narrow_i16x8_u(i16x8.shr_u(first, 12), i16x8.shr_u(second, 12)));
  const unsure = i8x16.bitmask(i8x16.narrow_i16x8_s(isUnsure(first, firstCounts), isUnsure(second, secondCounts)));
  if (unsure !== 0) drawExactly(seat, unsure);
  return load<v128>(CHOSEN);
}
