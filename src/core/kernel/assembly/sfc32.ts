// The engine's `Stream`, four side by side. A stream is four vectors in memory: a, b, c and the counter.
import { all, input, pick, scramble } from './lanes';
import { Input } from './protocol';

export const STREAM_BYTES = 64;

/** The engine's `Purpose`. */
export const enum Purpose {
  Shuffle,
  Lots,
  Seats,
}

function keyWord(word: i32): v128 {
  return i32x4.splat(input(Input.SeedKey + word));
}

/** The first word of a key has the deal set mixed in, and the second the round and the purpose. */
export function setKeys(streams: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  store<v128>(streams, first);
  store<v128>(streams, second, 16);
  store<v128>(streams, third, 32);
  store<v128>(streams, fourth, 48);
}

/** Each of `uses` is `round << 4 | purpose`. */
export function keyStreams(streams: usize, dealSets: v128, uses: v128): void {
  setKeys(streams, v128.xor(keyWord(0), dealSets), v128.xor(keyWord(1), uses), keyWord(2), keyWord(3));
}

/** Turns the keys of so many fours into their first states. Each step waits on the last, so all take it together. */
export function startStreams(first: usize, fours: i32): void {
  const end = first + fours * STREAM_BYTES;
  for (let at = first; at < end; at += STREAM_BYTES) store<v128>(at, scramble(load<v128>(at)));
  for (let at = first; at < end; at += STREAM_BYTES) {
    store<v128>(at, scramble(v128.xor(load<v128>(at, 16), load<v128>(at))), 16);
  }
  for (let at = first; at < end; at += STREAM_BYTES) {
    const c = scramble(v128.xor(load<v128>(at, 32), load<v128>(at, 16)));
    store<v128>(at, scramble(v128.xor(load<v128>(at, 48), load<v128>(at, 16))), 48);
    store<v128>(at, c, 32);
    store<v128>(at, v128.xor(load<v128>(at), c));
  }
}

// A step, from `b`, `c` and the word that it gave.
export function nextA(b: v128): v128 {
  return v128.xor(b, i32x4.shr_u(b, 9));
}

export function nextB(c: v128): v128 {
  return i32x4.add(c, i32x4.shl(c, 3));
}

export function nextC(c: v128, words: v128): v128 {
  return i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), words);
}

export function nextWords(streams: usize): v128 {
  const b = load<v128>(streams, 16);
  const c = load<v128>(streams, 32);
  const counter = load<v128>(streams, 48);
  const words = i32x4.add(i32x4.add(load<v128>(streams), b), counter);
  store<v128>(streams, nextA(b));
  store<v128>(streams, nextB(c), 16);
  store<v128>(streams, nextC(c, words), 32);
  store<v128>(streams, i32x4.sub(counter, all(255)), 48);
  return words;
}

/** The streams outside `mask` stay where they are. */
export function nextWordsWhere(streams: usize, mask: v128): v128 {
  const a = load<v128>(streams);
  const b = load<v128>(streams, 16);
  const c = load<v128>(streams, 32);
  const counter = load<v128>(streams, 48);
  const words = i32x4.add(i32x4.add(a, b), counter);
  store<v128>(streams, pick(mask, nextA(b), a));
  store<v128>(streams, pick(mask, nextB(c), b), 16);
  store<v128>(streams, pick(mask, nextC(c, words), c), 32);
  store<v128>(streams, i32x4.sub(counter, mask), 48);
  return words;
}

// One stream alone, for a lot, and for the rare shuffle that rejects a word.
const LONE = memory.data(STREAM_BYTES, 16);

export function startLone(dealSet: i32, use: i32): void {
  keyStreams(LONE, i32x4.splat(dealSet), i32x4.splat(use));
  startStreams(LONE, 1);
}

/** `Stream.int`. */
export function loneInt(count: i32): i32 {
  let product = 0;
  do product = (i32x4.extract_lane(nextWords(LONE), 0) >>> 8) * count;
  while ((product & 0xffffff) < 0x1000000 % count);
  return product >> 24;
}
