// The policy's layers, in whole numbers. ../../learning/scorer.ts has their plain twin.
// A `network` is the address of weights that lie as `Image` says.
import { Bits, Image, Width } from './shape';

export const HIDDEN_BYTES = Width.Policy * 2;

/** What a position's sums start from. */
export const ZEROS = memory.data(HIDDEN_BYTES, 16);

function rowAt(network: usize, place: usize): usize {
  return network + <usize>load<u16>(place) * HIDDEN_BYTES;
}

// prettier-ignore
function sumOfSeven(a: usize, b: usize, c: usize, d: usize, e: usize, f: usize, g: usize, at: usize): v128 {
  const first = i16x8.add(i16x8.add(load<v128>(a + at), load<v128>(b + at)), load<v128>(c + at));
  const second = i16x8.add(i16x8.add(load<v128>(d + at), load<v128>(e + at)), load<v128>(f + at));
  return i16x8.add(i16x8.add(first, second), load<v128>(g + at));
}

/** Adds the six rows that are listed `stride` apart. A store for each vector makes V8 add as it loads, and not spill. */
export function addRows(network: usize, rows: usize, stride: usize, from: usize, to: usize): void {
  const a = rowAt(network, rows);
  const b = rowAt(network, rows + stride);
  const c = rowAt(network, rows + 2 * stride);
  const d = rowAt(network, rows + 3 * stride);
  const e = rowAt(network, rows + 4 * stride);
  const f = rowAt(network, rows + 5 * stride);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 0), 0);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 16), 16);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 32), 32);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 48), 48);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 64), 64);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 80), 80);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 96), 96);
  store<v128>(to, sumOfSeven(from, a, b, c, d, e, f, 112), 112);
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

function outputOf(sums: v128, weights: usize): v128 {
  return i32x4.mul(i32x4.max_s(i32x4.shr_s(sums, Bits.Later), i32x4.splat(0)), load<v128>(weights));
}

export function scoreHidden(network: usize, hidden: usize): i32 {
  let a = load<v128>(network, Image.Biases);
  let b = load<v128>(network, Image.Biases + 16);
  let c = load<v128>(network, Image.Biases + 32);
  let d = load<v128>(network, Image.Biases + 48);
  let e = load<v128>(network, Image.Biases + 64);
  let f = load<v128>(network, Image.Biases + 80);
  let g = load<v128>(network, Image.Biases + 96);
  let h = load<v128>(network, Image.Biases + 112);
  for (let pairs = activate(hidden) | (activate(hidden + 64) << 16); pairs !== 0; pairs &= pairs - 1) {
    const pair = <usize>ctz(pairs);
    const units = v128.load32_splat(hidden + pair * 4);
    const row = network + Image.Second + pair * Width.Second * 4;
    a = i32x4.add(a, i32x4.dot_i16x8_s(units, load<v128>(row)));
    b = i32x4.add(b, i32x4.dot_i16x8_s(units, load<v128>(row, 16)));
    c = i32x4.add(c, i32x4.dot_i16x8_s(units, load<v128>(row, 32)));
    d = i32x4.add(d, i32x4.dot_i16x8_s(units, load<v128>(row, 48)));
    e = i32x4.add(e, i32x4.dot_i16x8_s(units, load<v128>(row, 64)));
    f = i32x4.add(f, i32x4.dot_i16x8_s(units, load<v128>(row, 80)));
    g = i32x4.add(g, i32x4.dot_i16x8_s(units, load<v128>(row, 96)));
    h = i32x4.add(h, i32x4.dot_i16x8_s(units, load<v128>(row, 112)));
  }
  const last = network + Image.Last;
  a = i32x4.add(i32x4.add(outputOf(a, last), outputOf(b, last + 16)), outputOf(c, last + 32));
  d = i32x4.add(i32x4.add(outputOf(d, last + 48), outputOf(e, last + 64)), outputOf(f, last + 80));
  a = i32x4.add(i32x4.add(a, d), i32x4.add(outputOf(g, last + 96), outputOf(h, last + 112)));
  return i32x4.extract_lane(a, 0) + i32x4.extract_lane(a, 1) + i32x4.extract_lane(a, 2) + i32x4.extract_lane(a, 3);
}
