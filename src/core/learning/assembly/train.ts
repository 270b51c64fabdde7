// Training's arithmetic: both networks forward and back, and Adam. ../backprop.ts is its host.
import { addScaled, addToRows, clear, dot, PART_BYTES, rectify, sumRows, sumScaledRows } from './floats';
import { List, Most, Width } from '../../network/assembly/shape';

/** Room for both networks, each laid out as ../weights.ts says. */
const MOST_BYTES = (Most.Features + 2 * Width.Second) * (Width.Policy + Width.Critic) * 4;

export const WEIGHTS = memory.data(MOST_BYTES, 16);
export const GRADIENT = memory.data(MOST_BYTES, 16);
/** A gradient from elsewhere, to be added; and Adam's two running means. */
export const INCOMING = memory.data(MOST_BYTES, 16);
export const MEANS = memory.data(MOST_BYTES, 16);
export const SQUARES = memory.data(MOST_BYTES, 16);

// By list of a round.
export const LISTS = memory.data(Most.RoundLists * List.Length * 2, 16);
/** What `forward` gives for a move, or the slope of the aim by that, for `backward`. */
export const OUTPUTS = memory.data(Most.RoundLists * 4, 16);
const UNITS_BYTES = (Width.Policy + Width.Critic + 2 * Width.Second) * 4;
const UNITS = memory.data(Most.RoundLists * UNITS_BYTES, 16);

const ZEROS = memory.data(Width.Second * 4, 16);
const ACTIVE = memory.data(Width.Policy * 2, 16);
const SECOND_SLOPES = memory.data(Width.Second * 4, 16);
const FIRST_SLOPES = memory.data(Width.Policy * 4, 16);
const SHARED_SLOPES = memory.data(Width.Policy * 4, 16);

// The network in use: where its layers begin among the weights, and where its units are kept.
let isCritic = false;
let rowBytes: usize = 0;
let first: usize = 0;
let second: usize = 0;
let biases: usize = 0;
let last: usize = 0;

export function useNetwork(critic: bool, start: i32, features: i32): void {
  isCritic = critic;
  rowBytes = (critic ? Width.Critic : Width.Policy) * 4;
  first = start * 4;
  second = first + <usize>features * rowBytes;
  biases = second + rowBytes * Width.Second;
  last = biases + PART_BYTES;
}

function unitsOf(list: i32): usize {
  return UNITS + list * UNITS_BYTES + i32(isCritic) * (Width.Policy + Width.Second) * 4;
}

function featuresOf(list: i32): usize {
  return LISTS + (list * List.Length + List.Features) * 2;
}

function endOf(list: i32): usize {
  return (
    featuresOf(list) + <usize>load<u16>(LISTS + (list * List.Length + (isCritic ? List.All : List.Visible)) * 2) * 2
  );
}

/** Lists the first layer's units that are above 0, and returns the list's end. */
function listActive(units: usize): usize {
  let end = ACTIVE;
  for (let part: usize = 0; part < rowBytes; part += 256) {
    let bits: u64 = 0;
    for (let at = 0; at < 256; at += 16) {
      bits |= (<u64>i32x4.bitmask(f32x4.gt(load<v128>(units + part + at), f32x4.splat(0)))) << (at >> 2);
    }
    for (; bits !== 0; bits &= bits - 1, end += 2) store<u16>(end, <usize>ctz(bits) + (part >> 2));
  }
  return end;
}

/** Scores the `moves` lists that follow the `shared` one, and keeps their units. */
export function forward(shared: i32, moves: i32): void {
  for (let list = shared; list <= shared + moves; list++) {
    const units = unitsOf(list);
    for (let part: usize = 0; part < rowBytes; part += PART_BYTES) {
      const from = list === shared ? ZEROS : unitsOf(shared) + part;
      sumRows(from, units + part, WEIGHTS + first + part, rowBytes, featuresOf(list), endOf(list));
    }
    if (list === shared) continue;
    rectify(units, rowBytes);
    sumScaledRows(WEIGHTS + biases, units + rowBytes, WEIGHTS + second, units, ACTIVE, listActive(units));
    rectify(units + rowBytes, PART_BYTES);
    store<f32>(OUTPUTS + list * 4, dot(units + rowBytes, WEIGHTS + last));
  }
}

function addToFirstLayer(slopes: usize, list: i32): void {
  for (let part: usize = 0; part < rowBytes; part += PART_BYTES) {
    addToRows(slopes + part, GRADIENT + first + part, rowBytes, featuresOf(list), endOf(list));
  }
}

function backwardMove(list: i32, slope: f32): void {
  const units = unitsOf(list);
  addScaled(GRADIENT + last, units + rowBytes, slope);
  for (let at: usize = 0; at < <usize>PART_BYTES; at += 16) {
    const isActive = f32x4.gt(load<v128>(units + rowBytes + at), f32x4.splat(0));
    store<v128>(SECOND_SLOPES + at, v128.and(isActive, f32x4.mul(f32x4.splat(slope), load<v128>(WEIGHTS + last + at))));
  }
  addScaled(GRADIENT + biases, SECOND_SLOPES, 1);
  clear(FIRST_SLOPES, rowBytes);
  for (let at = ACTIVE, end = listActive(units); at < end; at += 2) {
    const unit = <usize>load<u16>(at);
    addScaled(GRADIENT + second + unit * PART_BYTES, SECOND_SLOPES, load<f32>(units + unit * 4));
    store<f32>(FIRST_SLOPES + unit * 4, dot(SECOND_SLOPES, WEIGHTS + second + unit * PART_BYTES));
  }
  addToFirstLayer(FIRST_SLOPES, list);
  for (let part: usize = 0; part < rowBytes; part += PART_BYTES)
    addScaled(SHARED_SLOPES + part, FIRST_SLOPES + part, 1);
}

/** Adds to the gradient, for a choice that has been through `forward`. */
export function backward(shared: i32, moves: i32): void {
  clear(SHARED_SLOPES, rowBytes);
  for (let list = shared + 1; list <= shared + moves; list++) {
    const slope = load<f32>(OUTPUTS + list * 4);
    if (slope !== 0) backwardMove(list, slope);
  }
  addToFirstLayer(SHARED_SLOPES, shared);
}

export function addIncoming(count: i32): void {
  for (let at = 0; at < count * 4; at += PART_BYTES) addScaled(GRADIENT + at, INCOMING + at, 1);
}

function blend(means: usize, values: v128, kept: f32): v128 {
  const mean = f32x4.add(f32x4.mul(load<v128>(means), f32x4.splat(kept)), f32x4.mul(values, f32x4.splat(1 - kept)));
  // A mean that dwindled to a subnormal float would be very slow on some processors.
  const flushed = v128.and(mean, f32x4.gt(f32x4.abs(mean), f32x4.splat(1e-30)));
  store<v128>(means, flushed);
  return flushed;
}

/** One step up the gradient by Adam with decoupled decay (Loshchilov and Hutter, 2019). `scale` turns sums to means. */
export function climb(count: i32, scale: f32, rate: f32, floor: f32, decay: f32, limit: f32): void {
  for (let at = 0; at < count * 4; at += 16) {
    const slopes = f32x4.mul(load<v128>(GRADIENT + at), f32x4.splat(scale));
    const mean = blend(MEANS + at, slopes, 0.9);
    const size = f32x4.add(f32x4.sqrt(blend(SQUARES + at, f32x4.mul(slopes, slopes), 0.99)), f32x4.splat(floor));
    const kept = f32x4.mul(load<v128>(WEIGHTS + at), f32x4.splat(1 - rate * decay));
    const moved = f32x4.add(kept, f32x4.mul(f32x4.div(mean, size), f32x4.splat(rate)));
    store<v128>(WEIGHTS + at, f32x4.pmin(f32x4.pmax(moved, f32x4.splat(-limit)), f32x4.splat(limit)));
  }
}
