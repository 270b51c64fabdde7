// Gathers the lanes that have branched into a block of pairs, a column for each term and move, and gives it to the host.
import { get, input, maskOf, set } from './lanes';
import { Address, Lane, Listed } from './memory';
import { Input, Pairs, Routine } from './protocol';
import { moveFor } from './rounds';

/** The host's, imported under this file's name. */
declare function takePairs(count: i32): void;

/** A block, as `Pairs` lays it out. */
export const PAIRS = memory.data(Pairs.Bytes, 16);

/** For each of the two moves and each term, 16 bits a lane. */
const DESCRIBED = memory.data(2 * Pairs.MostTerms * 32, 16);

/** By a bit for each of eight lanes, what moves those lanes to the front. */
const GATHERS = memory.data(256 * 16, 16);
for (let lanes = 0; lanes < 256; lanes++) {
  for (let left = lanes, at = GATHERS + lanes * 16; left !== 0; left &= left - 1, at += 2) {
    store<u16>(at, ctz(left) * 0x202 + 0x100);
  }
}

let count = 0;

function describeOne(seat: i32, move: v128, to: usize): void {
  store<v128>(Address.Moves, move, Listed.Move);
  call_indirect<void>(Routine.Describe, seat, to, Address.Moves, Address.Moves + Listed.Length);
}

/** Works out every term for two listed moves. */
export function describe(seat: i32, other: v128, made: v128, opens: bool): void {
  set(Lane.Opens, maskOf(opens));
  describeOne(seat, moveFor(other, opens), DESCRIBED);
  describeOne(seat, moveFor(made, opens), DESCRIBED + Pairs.MostTerms * 32);
  set(Lane.Opens, maskOf(false));
}

/** Adds what was last described. `changes` and `scores` have a word for each lane. */
export function addPairs(mask: v128, changes: usize, scores: usize): void {
  let lanes = i8x16.bitmask(mask);
  const first = get(GATHERS + (lanes & 255) * 16);
  const second = get(GATHERS + (lanes >> 8) * 16);
  const gap = 2 * popcnt(lanes & 255);
  let to = PAIRS + Pairs.Columns + count * 2;
  for (let from = DESCRIBED, end = from + input(Input.Terms) * 32; from < end; from += 32, to += 4 * Pairs.Room) {
    store<v128>(to, i8x16.swizzle(load<v128>(from), first));
    store<v128>(to + gap, i8x16.swizzle(load<v128>(from, 16), second));
    store<v128>(to, i8x16.swizzle(load<v128>(from, Pairs.MostTerms * 32), first), 2 * Pairs.Room);
    store<v128>(to + gap, i8x16.swizzle(load<v128>(from, Pairs.MostTerms * 32 + 16), second), 2 * Pairs.Room);
  }
  for (; lanes !== 0; lanes &= lanes - 1, count++) {
    store<i32>(PAIRS + Pairs.Changes + count * 4, load<i32>(changes + ctz(lanes) * 4));
    store<i32>(PAIRS + Pairs.Scores + count * 4, load<i32>(scores + ctz(lanes) * 4));
  }
}

export function passOnPairs(): void {
  if (count > 0) takePairs(count);
  count = 0;
}

/** A block ends only between rounds, so that no two blocks share any luck. */
export function passOnFullBlock(): void {
  if (count >= Pairs.Full) passOnPairs();
}
