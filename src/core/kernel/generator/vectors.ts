// Vectors of 16 bytes, as assembly/lanes.ts has them for the kernel's own code.
import { Address } from '../assembly/memory.js';
import { apply, load, node, type Node } from './graph.js';
import { simd, Simd } from './wasm.js';

const NOT = String(simd(Simd.Not));

/** `byte` in every lane. */
export function all(byte: number): Node {
  return byte === 0
    ? node(simd(Simd.Const, ...new Array<number>(16).fill(0)))
    : load(Address.Splats + (byte & 255) * 16);
}

function negated(vector: Node): Node | undefined {
  return String(vector.code) === NOT ? vector.args[0] : undefined;
}

/** In one order, so that the same two make the same node. */
function either(op: Simd, a: Node, b: Node): Node {
  return a.id < b.id ? apply(op, a, b) : apply(op, b, a);
}

export function not(vector: Node): Node {
  return negated(vector) ?? apply(Simd.Not, vector);
}

/** A `not` is carried outward, or into the instruction, so it seldom costs one of its own. */
export function and(a: Node, b: Node): Node {
  const [notA, notB] = [negated(a), negated(b)];
  if (notA && notB) return not(either(Simd.Or, notA, notB));
  if (notA ?? notB) return notA ? apply(Simd.AndNot, b, notA) : apply(Simd.AndNot, a, notB!);
  return a === b ? a : either(Simd.And, a, b);
}

export function or(a: Node, b: Node): Node {
  return not(and(not(a), not(b)));
}

export function without(a: Node, b: Node): Node {
  return and(a, not(b));
}

export function xor(a: Node, b: Node): Node {
  return either(Simd.Xor, a, b);
}

/** Picking the other way round as well costs one instruction more. */
export function pick(mask: Node, yes: Node, no: Node): Node {
  return xor(no, and(xor(yes, no), mask));
}

export function shuffle(a: Node, b: Node, source: (byte: number) => number): Node {
  return node(simd(Simd.Shuffle, ...Array.from({ length: 16 }, (_, byte) => source(byte))), [a, b]);
}

/** The lanes of `size` bytes of two vectors by turns: those of their first halves, and those of their second. */
export function zip(a: Node, b: Node, size: 1 | 2): Node[] {
  const source = (byte: number): number => (byte & size ? 16 : 0) + ((byte >> size) * size + (byte % size));
  return [0, 8].map((half) => shuffle(a, b, (byte) => half + source(byte)));
}

/** By lane, the entry of a table of 16 bytes, or 0 past its end. */
export function lookUp(entry: (index: number) => number, index: Node): Node {
  return apply(Simd.Swizzle, node(simd(Simd.Const, ...Array.from({ length: 16 }, (_, at) => entry(at) & 255))), index);
}
