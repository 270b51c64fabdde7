// Sums of 32 floats at a time, which is as many as stay in registers. Every sum is taken in a fixed order.

export const PART_BYTES = 128;

/** Adds to the part at `from` the part at `rows + index * stride` for each index listed, and writes it at `to`. */
export function sumRows(from: usize, to: usize, rows: usize, stride: usize, list: usize, end: usize): void {
  let a = load<v128>(from);
  let b = load<v128>(from, 16);
  let c = load<v128>(from, 32);
  let d = load<v128>(from, 48);
  let e = load<v128>(from, 64);
  let f = load<v128>(from, 80);
  let g = load<v128>(from, 96);
  let h = load<v128>(from, 112);
  for (; list < end; list += 2) {
    const row = rows + <usize>load<u16>(list) * stride;
    a = f32x4.add(a, load<v128>(row));
    b = f32x4.add(b, load<v128>(row, 16));
    c = f32x4.add(c, load<v128>(row, 32));
    d = f32x4.add(d, load<v128>(row, 48));
    e = f32x4.add(e, load<v128>(row, 64));
    f = f32x4.add(f, load<v128>(row, 80));
    g = f32x4.add(g, load<v128>(row, 96));
    h = f32x4.add(h, load<v128>(row, 112));
  }
  storePart(to, a, b, c, d, e, f, g, h);
}

/** The same for parts that follow each other, each times the float at `factors + index * 4`. */
export function sumScaledRows(from: usize, to: usize, rows: usize, factors: usize, list: usize, end: usize): void {
  let a = load<v128>(from);
  let b = load<v128>(from, 16);
  let c = load<v128>(from, 32);
  let d = load<v128>(from, 48);
  let e = load<v128>(from, 64);
  let f = load<v128>(from, 80);
  let g = load<v128>(from, 96);
  let h = load<v128>(from, 112);
  for (; list < end; list += 2) {
    const factor = v128.load32_splat(factors + <usize>load<u16>(list) * 4);
    const row = rows + <usize>load<u16>(list) * PART_BYTES;
    a = f32x4.add(a, f32x4.mul(factor, load<v128>(row)));
    b = f32x4.add(b, f32x4.mul(factor, load<v128>(row, 16)));
    c = f32x4.add(c, f32x4.mul(factor, load<v128>(row, 32)));
    d = f32x4.add(d, f32x4.mul(factor, load<v128>(row, 48)));
    e = f32x4.add(e, f32x4.mul(factor, load<v128>(row, 64)));
    f = f32x4.add(f, f32x4.mul(factor, load<v128>(row, 80)));
    g = f32x4.add(g, f32x4.mul(factor, load<v128>(row, 96)));
    h = f32x4.add(h, f32x4.mul(factor, load<v128>(row, 112)));
  }
  storePart(to, a, b, c, d, e, f, g, h);
}

function storePart(to: usize, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128, h: v128): void {
  store<v128>(to, a);
  store<v128>(to, b, 16);
  store<v128>(to, c, 32);
  store<v128>(to, d, 48);
  store<v128>(to, e, 64);
  store<v128>(to, f, 80);
  store<v128>(to, g, 96);
  store<v128>(to, h, 112);
}

/** Adds the part at `from` to the part at `rows + index * stride`, for each index listed. */
export function addToRows(from: usize, rows: usize, stride: usize, list: usize, end: usize): void {
  const a = load<v128>(from);
  const b = load<v128>(from, 16);
  const c = load<v128>(from, 32);
  const d = load<v128>(from, 48);
  const e = load<v128>(from, 64);
  const f = load<v128>(from, 80);
  const g = load<v128>(from, 96);
  const h = load<v128>(from, 112);
  for (; list < end; list += 2) {
    const row = rows + <usize>load<u16>(list) * stride;
    store<v128>(row, f32x4.add(a, load<v128>(row)));
    store<v128>(row, f32x4.add(b, load<v128>(row, 16)), 16);
    store<v128>(row, f32x4.add(c, load<v128>(row, 32)), 32);
    store<v128>(row, f32x4.add(d, load<v128>(row, 48)), 48);
    store<v128>(row, f32x4.add(e, load<v128>(row, 64)), 64);
    store<v128>(row, f32x4.add(f, load<v128>(row, 80)), 80);
    store<v128>(row, f32x4.add(g, load<v128>(row, 96)), 96);
    store<v128>(row, f32x4.add(h, load<v128>(row, 112)), 112);
  }
}

function addScaledFour(to: usize, from: usize, factor: v128): void {
  store<v128>(to, f32x4.add(load<v128>(to), f32x4.mul(factor, load<v128>(from))));
  store<v128>(to, f32x4.add(load<v128>(to, 16), f32x4.mul(factor, load<v128>(from, 16))), 16);
  store<v128>(to, f32x4.add(load<v128>(to, 32), f32x4.mul(factor, load<v128>(from, 32))), 32);
  store<v128>(to, f32x4.add(load<v128>(to, 48), f32x4.mul(factor, load<v128>(from, 48))), 48);
}

export function addScaled(to: usize, from: usize, factor: f32): void {
  addScaledFour(to, from, f32x4.splat(factor));
  addScaledFour(to + 64, from + 64, f32x4.splat(factor));
}

function productsOfFour(a: usize, b: usize): v128 {
  return f32x4.add(
    f32x4.add(f32x4.mul(load<v128>(a), load<v128>(b)), f32x4.mul(load<v128>(a, 16), load<v128>(b, 16))),
    f32x4.add(f32x4.mul(load<v128>(a, 32), load<v128>(b, 32)), f32x4.mul(load<v128>(a, 48), load<v128>(b, 48))),
  );
}

export function dot(a: usize, b: usize): f32 {
  const sums = f32x4.add(productsOfFour(a, b), productsOfFour(a + 64, b + 64));
  const halves = f32x4.add(sums, i64x2.shuffle(sums, sums, 1, 1));
  return f32x4.extract_lane(halves, 0) + f32x4.extract_lane(halves, 1);
}

export function rectify(values: usize, bytes: usize): void {
  for (let at = values; at < values + bytes; at += 16) store<v128>(at, f32x4.pmax(f32x4.splat(0), load<v128>(at)));
}

export function clear(values: usize, bytes: usize): void {
  for (let at = values; at < values + bytes; at += 16) store<v128>(at, f32x4.splat(0));
}
