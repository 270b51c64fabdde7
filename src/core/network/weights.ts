import { Bits, Width } from './assembly/shape.js';
import { allRows, visibleRows } from './feature-table.js';

/** Where one network's layers lie among all the weights. Each layer has a row for each of its inputs. */
export interface Layers {
  readonly features: number;
  readonly width: number;
  readonly first: number;
  readonly second: number;
  readonly biases: number;
  readonly last: number;
  readonly end: number;
}

export interface Shape {
  readonly policy: Layers;
  readonly critic: Layers;
  readonly length: number;
}

/** No weight is larger, which keeps whole-number sums within their bits. */
export const WEIGHT_LIMIT = 7.9;

function layersFrom(first: number, features: number, width: number): Layers {
  const second = first + features * width;
  const biases = second + width * Width.Second;
  return { features, width, first, second, biases, last: biases + Width.Second, end: biases + 2 * Width.Second };
}

export function shapeFor(maxPip: number): Shape {
  const policy = layersFrom(0, visibleRows(maxPip), Width.Policy);
  const critic = layersFrom(policy.end, allRows(maxPip), Width.Critic);
  return { policy, critic, length: critic.end };
}

/** What the whole number 1 stands for at a place among the weights. */
export function unitAt({ policy, critic }: Shape, place: number): number {
  const isFirstLayer = place < (place < policy.end ? policy : critic).second;
  return 1 / (1 << (isFirstLayer ? Bits.First : Bits.Later));
}

/** Weights are stored in groups of this many signed bytes, each led by the whole number that multiplies them. */
const GROUP = 32;

export function packedLength({ length }: Shape): number {
  return length + length / GROUP;
}

export function pack(shape: Shape, weights: Float32Array): Int8Array {
  const packed = new Int8Array(packedLength(shape));
  for (let first = 0, at = 0; first < shape.length; first += GROUP) {
    const group = Array.from(weights.subarray(first, first + GROUP), (weight) => weight / unitAt(shape, first));
    const factor = (packed[at++] = Math.max(1, Math.ceil(Math.max(...group.map(Math.abs)) / 127)));
    for (const weight of group) packed[at++] = Math.round(weight / factor);
  }
  return packed;
}

/** The weights as whole numbers, each of its `unitAt`. */
export function unpack(shape: Shape, packed: Int8Array): Int16Array {
  const weights = new Int16Array(shape.length);
  for (let first = 0, at = 0; first < shape.length; first += GROUP) {
    const factor = packed[at++];
    for (let place = first; place < first + GROUP; place++) weights[place] = factor * packed[at++];
  }
  return weights;
}
