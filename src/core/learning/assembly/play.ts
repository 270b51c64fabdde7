// Scores a choice's moves with the policy, in whole numbers. ../network.ts is its host, and has its plain twin.
import { Bits, List, Most, Width } from './shape';

const ROW_BYTES = Width.Policy * 2;

export const FIRST = memory.data(Most.Features * Width.Policy * 2, 16);
/** By pair of inputs and then by output, the pair's two weights. */
export const SECOND = memory.data(Width.Policy * Width.Second * 2, 16);
export const BIASES = memory.data(Width.Second * 4, 16);
export const LAST = memory.data(Width.Second * 4, 16);
export const LISTS = memory.data(Most.ChoiceLists * List.Length * 2, 16);
export const SCORES = memory.data(Most.ChoiceLists * 4, 16);

const ZEROS = memory.data(Width.Policy * 2, 16);
const SHARED = memory.data(Width.Policy * 2, 16);
const HIDDEN = memory.data(Width.Policy * 2, 16);

/** Four vectors at a time: V8 loads a whole row before it adds any, and eight would not fit the registers. */
function sumRows(list: usize, from: usize, to: usize): void {
  const end = list + (List.Features + <i32>load<u16>(list, List.Visible * 2)) * 2;
  for (let part: usize = 0; part < <usize>ROW_BYTES; part += 64) {
    let a = load<v128>(from + part);
    let b = load<v128>(from + part, 16);
    let c = load<v128>(from + part, 32);
    let d = load<v128>(from + part, 48);
    for (let at = list + List.Features * 2; at < end; at += 2) {
      const row = FIRST + <usize>load<u16>(at) * ROW_BYTES + part;
      a = i16x8.add(a, load<v128>(row));
      b = i16x8.add(b, load<v128>(row, 16));
      c = i16x8.add(c, load<v128>(row, 32));
      d = i16x8.add(d, load<v128>(row, 48));
    }
    store<v128>(to + part, a);
    store<v128>(to + part, b, 16);
    store<v128>(to + part, c, 32);
    store<v128>(to + part, d, 48);
  }
}

/** Applies the ReLU, and returns a bit for each pair of units that is not all zero. */
function activate(): u64 {
  const zero = i16x8.splat(0);
  let pairs: u64 = 0;
  for (let at = 0; at < ROW_BYTES; at += 16) {
    const units = i16x8.max_s(load<v128>(HIDDEN + at), zero);
    store<v128>(HIDDEN + at, units);
    pairs |= (<u64>i32x4.bitmask(i32x4.gt_s(units, zero))) << (at >> 2);
  }
  return pairs;
}

function outputOf(sums: v128, at: i32): v128 {
  return i32x4.mul(i32x4.max_s(i32x4.shr_s(sums, Bits.Later), i32x4.splat(0)), load<v128>(LAST + at));
}

function scoreHidden(): i32 {
  let a = load<v128>(BIASES);
  let b = load<v128>(BIASES, 16);
  let c = load<v128>(BIASES, 32);
  let d = load<v128>(BIASES, 48);
  let e = load<v128>(BIASES, 64);
  let f = load<v128>(BIASES, 80);
  let g = load<v128>(BIASES, 96);
  let h = load<v128>(BIASES, 112);
  for (let pairs = activate(); pairs !== 0; pairs &= pairs - 1) {
    const pair = <usize>ctz(pairs);
    const units = v128.load32_splat(HIDDEN + pair * 4);
    const row = SECOND + pair * Width.Second * 4;
    a = i32x4.add(a, i32x4.dot_i16x8_s(units, load<v128>(row)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(units, load<v128>(row, 16)));
    c = i32x4.add(c, i32x4.dot_i16x8_s(units, load<v128>(row, 32)));
    d = i32x4.add(d, i32x4.dot_i16x8_s(units, load<v128>(row, 48)));
    e = i32x4.add(e, i32x4.dot_i16x8_s(units, load<v128>(row, 64)));
    f = i32x4.add(f, i32x4.dot_i16x8_s(units, load<v128>(row, 80)));
    g = i32x4.add(g, i32x4.dot_i16x8_s(units, load<v128>(row, 96)));
    h = i32x4.add(h, i32x4.dot_i16x8_s(units, load<v128>(row, 112)));
  }
  a = i32x4.add(i32x4.add(outputOf(a, 0), outputOf(b, 16)), i32x4.add(outputOf(c, 32), outputOf(d, 48)));
  e = i32x4.add(i32x4.add(outputOf(e, 64), outputOf(f, 80)), i32x4.add(outputOf(g, 96), outputOf(h, 112)));
  a = i32x4.add(a, e);
  return i32x4.extract_lane(a, 0) + i32x4.extract_lane(a, 1) + i32x4.extract_lane(a, 2) + i32x4.extract_lane(a, 3);
}

export function scoreMoves(moves: i32): void {
  sumRows(LISTS, ZEROS, SHARED);
  for (let move = 0; move < moves; move++) {
    sumRows(LISTS + (move + 1) * List.Length * 2, SHARED, HIDDEN);
    store<i32>(SCORES + move * 4, scoreHidden());
  }
}
