// Straight-line code as a graph. Equal steps are one node, and only those that a store needs are written out.
import { Listed } from '../assembly/memory.js';
import { moduleOf, Op, PARAMETERS, signed, simd, Simd, Type, unsigned, type Body } from './wasm.js';

/** One instruction, on the results of others. */
export interface Node {
  readonly id: number;
  readonly code: readonly number[];
  readonly args: readonly Node[];
  readonly type: Type;
  /** Whether it is quicker to repeat than to keep. */
  readonly isCheap: boolean;
  /** Whether it differs from move to move. The rest is worked out once a turn. */
  readonly varies: boolean;
  /** The `Keeps` of all that it reads. */
  readonly keeps: number;
}

/** V8 takes far longer to optimise one long function than several short ones. */
const NODES_A_PART = 3000;
const MOST_NODES = 400_000;

const nodes = new Map<string, Node>();

export function node(code: number[], args: Node[] = [], own: Partial<Node> = {}): Node {
  const key = `${code} ${args.map(({ id }) => id)}`;
  if (!nodes.has(key)) {
    const varies = args.some((arg) => arg.varies);
    const keeps = args.reduce((all, arg) => all | arg.keeps, 0);
    nodes.set(key, { id: nodes.size, code, args, type: Type.Vector, isCheap: false, varies, keeps, ...own });
  }
  return nodes.get(key)!;
}

export function apply(op: number, ...args: Node[]): Node {
  return node(simd(op), args);
}

/** What the kernel calls a routine with. */
export const enum Parameter {
  Seat,
  Weights,
  /** The first of the listed moves, and the end of the list. */
  Place,
  End,
}

export function parameter(index: Parameter): Node {
  return node([Op.LocalGet, index], [], { type: Type.Word, isCheap: true, varies: index === Parameter.Place });
}

export function word(value: number): Node {
  return node([Op.Const, ...signed(value)], [], { type: Type.Word, isCheap: true });
}

export function wordOp(op: Op, a: Node, b: number): Node {
  return node([op], [a, word(b)], { type: Type.Word });
}

export function load(offset: number, from = word(0), keeps = 0, op = Simd.Load): Node {
  return node(simd(op, 0, ...unsigned(offset)), [from], { isCheap: true, keeps });
}

export function store(offset: number, from: Node, vector: Node): Node {
  return node(simd(Simd.Store, 0, ...unsigned(offset)), [from, vector]);
}

function bodyOf(stores: readonly Node[]): Body {
  const uses = new Map<Node, number>();
  const hoisted = new Set<Node>();
  const code: number[] = [];
  const locals: Type[] = [];
  const kept = new Map<Node, number[]>();
  /** A load serves only up to the next store, since V8 would rather spill one than repeat it. */
  const loaded = new Map<Node, number[]>();

  function count(each: Node): void {
    uses.set(each, (uses.get(each) ?? 0) + 1);
    if (uses.get(each)! > 1) return;
    for (const arg of each.args) {
      count(arg);
      if (each.varies && !arg.varies && !arg.isCheap) hoisted.add(arg);
    }
  }
  function keep({ type }: Node, op: Op): number[] {
    const local = unsigned(PARAMETERS + locals.push(type) - 1);
    code.push(op, ...local);
    return local;
  }
  function write(each: Node): void {
    const local = kept.get(each) ?? loaded.get(each);
    if (local) return void code.push(Op.LocalGet, ...local);
    each.args.forEach(write);
    code.push(...each.code);
    if (each.isCheap && each.type === Type.Vector) loaded.set(each, keep(each, Op.LocalTee));
    else if (!each.isCheap && uses.get(each)! > 1) kept.set(each, keep(each, Op.LocalTee));
  }

  stores.forEach(count);
  for (const each of stores) uses.delete(each);
  for (const each of hoisted) {
    write(each);
    kept.set(each, keep(each, Op.LocalSet));
  }
  loaded.clear();
  const loops = stores.some(({ varies }) => varies);
  if (loops) code.push(Op.Loop, Type.None);
  for (const each of stores) {
    write(each);
    loaded.clear();
  }
  if (loops) {
    code.push(Op.LocalGet, Parameter.Place, Op.Const, ...signed(Listed.Length), Op.Add, Op.LocalTee, Parameter.Place);
    code.push(Op.LocalGet, Parameter.End, Op.LessThan, Op.BrIf, 0, Op.End);
  }
  return { locals, code };
}

export interface Routine {
  readonly bytes: Uint8Array;
  /** The `Keeps` of all that it reads. */
  readonly keeps: number;
}

/**
 * The module that builds each of `items` and makes the stores for them, a part at a time, or none if it would be too
 * long. Stores that vary are made for each listed move.
 */
export function generate<Item, Built>(
  items: readonly Item[],
  builder: () => (item: Item, index: number) => Built,
  storesOf: (part: Built[], isFirst: boolean) => Node[],
): Routine | undefined {
  try {
    const build = builder();
    const parts: Built[][] = [[]];
    let partBegan = 0;
    for (const [index, item] of items.entries()) {
      if (nodes.size > MOST_NODES) return undefined;
      if (nodes.size > partBegan + NODES_A_PART) {
        partBegan = nodes.size;
        parts.push([]);
      }
      parts.at(-1)!.push(build(item, index));
    }
    const stores = parts.map((part, index) => storesOf(part, index === 0));
    return { bytes: moduleOf(stores.map(bodyOf)), keeps: stores.flat().reduce((all, { keeps }) => all | keeps, 0) };
  } finally {
    nodes.clear();
  }
}
