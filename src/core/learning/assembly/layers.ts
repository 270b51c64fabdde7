// The policy's layers, in whole numbers. ../network.ts has their plain twin.
import { Bits, List, Most, Width } from './shape';

const ROW_BYTES = Width.Policy * 2;

export const FIRST = memory.data(Most.Features * Width.Policy * 2, 16);
/** By pair of inputs and then by output, the pair's two weights. */
export const SECOND = memory.data(Width.Policy * Width.Second * 2, 16);
export const BIASES = memory.data(Width.Second * 4, 16);
export const LAST = memory.data(Width.Second * 4, 16);
export const LISTS = memory.data(Most.ChoiceLists * List.Length * 2, 16);
export const SCORES = memory.data(Most.ChoiceLists * 4, 16);

export const ZEROS = memory.data(Width.Policy * 2, 16);
export const SHARED = memory.data(Width.Policy * 2, 16);
export const HIDDEN = memory.data(Most.Lanes * Width.Policy * 2, 16);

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

function rectify(at: usize): v128 {
  const units = i16x8.max_s(load<v128>(at), i16x8.splat(0));
  store<v128>(at, units);
  return units;
}

/** Applies the ReLU to 32 units, and returns a bit for each pair of them that is not all zero. */
function activate(at: usize): u32 {
  // Narrowing saturates, so what is above zero stays so.
  const low = i16x8.narrow_i32x4_s(rectify(at), rectify(at + 16));
  const high = i16x8.narrow_i32x4_s(rectify(at + 32), rectify(at + 48));
  return i8x16.bitmask(i8x16.gt_s(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0)));
}

function outputOf(sums: v128, at: i32): v128 {
  return i32x4.mul(i32x4.max_s(i32x4.shr_s(sums, Bits.Later), i32x4.splat(0)), load<v128>(LAST + at));
}

export function scoreHidden(hidden: usize): i32 {
  let a = load<v128>(BIASES);
  let b = load<v128>(BIASES, 16);
  let c = load<v128>(BIASES, 32);
  let d = load<v128>(BIASES, 48);
  let e = load<v128>(BIASES, 64);
  let f = load<v128>(BIASES, 80);
  let g = load<v128>(BIASES, 96);
  let h = load<v128>(BIASES, 112);
  for (let pairs = activate(hidden) | (activate(hidden + 64) << 16); pairs !== 0; pairs &= pairs - 1) {
    const pair = <usize>ctz(pairs);
    const units = v128.load32_splat(hidden + pair * 4);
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
    store<i32>(SCORES + move * 4, scoreHidden(HIDDEN));
  }
}
