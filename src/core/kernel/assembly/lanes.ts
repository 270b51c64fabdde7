// A vector holds one byte for each of 16 worlds. A mask has all ones in the lanes that it selects.
import { Address, Listed } from './memory';
import { Input } from './protocol';

export const INPUT = memory.data(Input.Length * 4, 16);

export function input(word: i32): i32 {
  return load<i32>(INPUT + word * 4);
}

/** Whether any of these `Keeps` is wanted. */
export function keeps(parts: i32): bool {
  return (input(Input.Keeps) & parts) !== 0;
}

export function get(address: usize): v128 {
  return load<v128>(address);
}

export function set(address: usize, vector: v128): void {
  store<v128>(address, vector);
}

/** Sets only the lanes of `mask`. */
export function change(address: usize, mask: v128, vector: v128): void {
  set(address, pick(mask, vector, get(address)));
}

for (let value = 0; value < 256; value++) store<v128>(Address.Splats + value * 16, i8x16.splat(<i8>value));

/** `value` in every lane. V8 loads a vector quicker than it builds one. */
export function all(value: i32): v128 {
  return load<v128>(Address.Splats + value * 16);
}

/** By lane, the entry of a table of 16 bytes, or 0 past its end. */
export function lookUp(table: usize, index: v128): v128 {
  return i8x16.swizzle(load<v128>(table), index);
}

export function pick(mask: v128, yes: v128, no: v128): v128 {
  return v128.bitselect(yes, no, mask);
}

export function maskOf(condition: bool): v128 {
  return all(condition ? 255 : 0);
}

export function isZero(bytes: v128): v128 {
  return i8x16.eq(bytes, i8x16.splat(0));
}

/** The lanes where `bits` has the one bit of `bit`. */
export function has(bits: v128, bit: v128): v128 {
  return i8x16.eq(v128.and(bits, bit), bit);
}

const BITS = memory.data<u8>([1, 2, 4, 8, 16, 32, 64, 0, 0, 0, 0, 0, 0, 0, 0, 0], 16);
const LOW_TOPS = memory.data<u8>([0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3], 16);
const HIGH_TOPS = memory.data<u8>([0, 4, 5, 5, 6, 6, 6, 6, 0, 0, 0, 0, 0, 0, 0, 0], 16);

export function bitOf(number: v128): v128 {
  return lookUp(BITS, number);
}

export function lowNibble(bytes: v128): v128 {
  return v128.and(bytes, all(15));
}

export function highNibble(bytes: v128): v128 {
  return v128.and(i16x8.shr_u(bytes, 4), all(15));
}

export function countBits(row: v128): v128 {
  return i8x16.popcnt(row);
}

export function highestBit(row: v128): v128 {
  return i8x16.max_u(lookUp(LOW_TOPS, lowNibble(row)), lookUp(HIGH_TOPS, highNibble(row)));
}

function lowestBit(row: v128): v128 {
  return highestBit(v128.and(row, i8x16.neg(row)));
}

/** Clears the lowest bit in the lanes of `mask`. */
function dropLowestBit(row: v128, mask: v128): v128 {
  return v128.and(row, i8x16.add(row, mask));
}

/** The place of a row's bit that has `skipped` others below it. */
export function nthBit(row: v128, skipped: v128): v128 {
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(0))), i8x16.gt_s(skipped, all(1)));
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(2))), i8x16.gt_s(skipped, all(3)));
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(4))), i8x16.gt_s(skipped, all(5)));
  return lowestBit(row);
}

/** Joins the low bytes of two vectors of 16-bit lanes: one for the even worlds, and one for the odd. */
export function interleave(even: v128, odd: v128): v128 {
  return v128.or(evenWorlds(even), i16x8.shl(odd, 8));
}

export function evenWorlds(bytes: v128): v128 {
  return i16x8.shr_u(i16x8.shl(bytes, 8), 8);
}

export function oddWorlds(bytes: v128): v128 {
  return i16x8.shr_u(bytes, 8);
}

/** Four of the lanes' signed bytes, as words. */
export function quarterOf(bytes: v128, quarter: i32): v128 {
  const half = quarter < 2 ? i16x8.extend_low_i8x16_s(bytes) : i16x8.extend_high_i8x16_s(bytes);
  return quarter & 1 ? i32x4.extend_high_i16x8_s(half) : i32x4.extend_low_i16x8_s(half);
}

/** Sixteen words as bytes, each held within a byte's range. */
export function narrowed(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
}

/** The engine's `scramble`, on four words. */
export function scramble(words: v128): v128 {
  words = i32x4.mul(v128.xor(words, i32x4.shr_u(words, 16)), i32x4.splat(0x7feb352d));
  words = i32x4.mul(v128.xor(words, i32x4.shr_u(words, 15)), i32x4.splat(0x846ca68b));
  return v128.xor(words, i32x4.shr_u(words, 16));
}

export function scrambleWord(word: i32): i32 {
  word = (word ^ (word >>> 16)) * 0x7feb352d;
  word = (word ^ (word >>> 15)) * 0x846ca68b;
  return word ^ (word >>> 16);
}

function lowHalves(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

function highHalves(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

/** Deals the bytes of four vectors, 64 bytes apart, into four that are neighbours. */
function riffle(from: usize, to: usize): void {
  const a = lowHalves(load<v128>(from), load<v128>(from, 128));
  const b = highHalves(load<v128>(from), load<v128>(from, 128));
  const c = lowHalves(load<v128>(from, 64), load<v128>(from, 192));
  const d = highHalves(load<v128>(from, 64), load<v128>(from, 192));
  store<v128>(to, lowHalves(a, c));
  store<v128>(to, highHalves(a, c), 16);
  store<v128>(to, lowHalves(b, d), 32);
  store<v128>(to, highHalves(b, d), 48);
}

const RIFFLED = memory.data(256, 16);

/** Turns 16 vectors, one a lane, into 16 with a byte for each lane: eight at `first`, and eight at `second`. */
export function transpose(from: usize, first: usize, second: usize): void {
  for (let part = 0; part < 4; part++) riffle(from + part * 16, RIFFLED + part * 64);
  riffle(RIFFLED, first);
  riffle(RIFFLED + 16, first + 64);
  riffle(RIFFLED + 32, second);
  riffle(RIFFLED + 48, second + 64);
}

/** The lanes that have a move of their own at this place in the list, and do not merely repeat their last. */
export function listedAt(place: usize): v128 {
  return v128.not(isZero(v128.or(get(place + Listed.LeftBit), get(place + Listed.RightBit))));
}

/** The same of one lane. */
export function isListedAt(place: usize, lane: i32): bool {
  return (load<u8>(place + lane, Listed.LeftBit) | load<u8>(place + lane, Listed.RightBit)) !== 0;
}
