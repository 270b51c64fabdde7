// The engine's `Stream`, four side by side. A stream is four vectors in memory: a, b, c and the counter.
import { all, input, scramble } from './lanes';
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

/** Each of `uses` is `round << 4 | purpose`. */
export function startStreams(streams: usize, dealSets: v128, uses: v128): void {
  const a = scramble(v128.xor(keyWord(0), dealSets));
  const b = scramble(v128.xor(v128.xor(keyWord(1), a), uses));
  const c = scramble(v128.xor(keyWord(2), b));
  store<v128>(streams, v128.xor(a, c));
  store<v128>(streams, b, 16);
  store<v128>(streams, c, 32);
  store<v128>(streams, scramble(v128.xor(keyWord(3), b)), 48);
}

export function nextWords(streams: usize): v128 {
  const b = load<v128>(streams, 16);
  const c = load<v128>(streams, 32);
  const counter = load<v128>(streams, 48);
  const words = i32x4.add(i32x4.add(load<v128>(streams), b), counter);
  store<v128>(streams, v128.xor(b, i32x4.shr_u(b, 9)));
  store<v128>(streams, i32x4.add(c, i32x4.shl(c, 3)), 16);
  store<v128>(streams, i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), words), 32);
  store<v128>(streams, i32x4.sub(counter, all(255)), 48);
  return words;
}

// One stream alone. The lanes turn to it on the rare draws that they cannot be sure of.
const LONE = memory.data(STREAM_BYTES, 16);
/** How many words the lone stream has given. */
export let wordsGiven = 0;

export function startLone(dealSet: i32, use: i32, skipped: i32): void {
  startStreams(LONE, i32x4.splat(dealSet), i32x4.splat(use));
  for (wordsGiven = 0; wordsGiven < skipped; wordsGiven++) nextWords(LONE);
}

/** `Stream.int`, rejections and all. */
export function loneInt(count: i32): i32 {
  let product = 0;
  do {
    wordsGiven++;
    product = (i32x4.extract_lane(nextWords(LONE), 0) >>> 8) * count;
  } while ((product & 0xffffff) < 0x1000000 % count);
  return product >> 24;
}
