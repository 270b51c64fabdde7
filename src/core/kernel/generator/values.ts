// Whole numbers in 16 lanes. Each knows its range, so it stays in bytes unless it needs 16 bits or 32.
import { ARITHMETIC, MAX_STEP, type Operation } from '../../language/expression.js';
import { apply, load, word, type Node } from './graph.js';
import { all, and, lookUp, not, or, shuffle, without, zip } from './vectors.js';
import { Simd } from './wasm.js';

export interface Value {
  /** One vector of bytes, two of 16-bit lanes or four of 32-bit ones, all signed; none for a constant. */
  readonly parts: readonly Node[];
  readonly least: number;
  readonly most: number;
  /** Whether it is one vector that has all ones for 1. */
  readonly isMask?: boolean;
}

/** The bytes in a lane, and so the vectors in a value. */
type Width = 1 | 2 | 4;

/** By width, the instructions that follow the byte 0xfd. Nothing multiplies bytes. */
const CODES = {
  1: { splat: 15, shift: 108, '==': 35, '>': 39, '+': 110, '-': 113, min: 118, max: 120, '*': NaN },
  2: { splat: 16, shift: 140, '==': 45, '>': 49, '+': 142, '-': 145, min: 150, max: 152, '*': 149 },
  4: { splat: 17, shift: 172, '==': 55, '>': 59, '+': 174, '-': 177, min: 182, max: 184, '*': 181 },
};
const EXACT = { '+': Simd.F64Add, '-': Simd.F64Sub, '*': Simd.F64Mul, '/': Simd.F64Div };
const MOST_TABULATED = 96;

export function constant(value: number): Value {
  return { parts: [], least: value + 0, most: value + 0 };
}

function ranged(parts: readonly Node[], least: number, most: number): Value {
  return least === most ? constant(least) : { parts, least, most };
}

export function flag(mask: Node): Value {
  return { parts: [mask], least: 0, most: 1, isMask: true };
}

/** Bytes without a sign. */
export function bytes(vector: Node, most: number): Value {
  return ranged(most < 128 ? [vector] : zip(vector, all(0), 1), 0, most);
}

/** A word for each lane, from memory. */
export function words(offset: number, from: Node | undefined, keeps: number, most: number): Value {
  return ranged(
    [0, 16, 32, 48].map((quarter) => load(offset + quarter, from, keeps)),
    0,
    most,
  );
}

/** A value that is known never to leave this range. */
export function within(value: Value, least: number, most: number): Value {
  return value.isMask ? value : ranged(value.parts, Math.max(least, value.least), Math.min(most, value.most));
}

export function isConstant({ least, most }: Value): boolean {
  return least === most;
}

export function widthOf(...ranges: Pick<Value, 'least' | 'most'>[]): Width {
  const reach = Math.max(...ranges.flatMap(({ least, most }) => [-1 - least, most]));
  return reach < 128 ? 1 : reach < 32768 ? 2 : 4;
}

function resized(parts: readonly Node[], width: Width): readonly Node[] {
  if (parts.length === width) return parts;
  if (parts.length < width) {
    const halves =
      parts.length === 1 ? [Simd.I16ExtendLow, Simd.I16ExtendHigh] : [Simd.I32ExtendLow, Simd.I32ExtendHigh];
    return resized(
      parts.flatMap((part) => halves.map((half) => apply(half, part))),
      width,
    );
  }
  if (parts.length === 2) return [apply(Simd.I8Narrow, parts[0], parts[1])];
  return resized(
    [0, 2].map((at) => apply(Simd.I16Narrow, parts[at], parts[at + 1])),
    width,
  );
}

export function partsOf(value: Value, width: Width): readonly Node[] {
  if (!isConstant(value)) return resized(value.isMask ? [apply(Simd.I8Abs, value.parts[0])] : value.parts, width);
  const isSplat = width === 1 || value.least === 0;
  return new Array<Node>(width).fill(isSplat ? all(value.least) : apply(CODES[width].splat, word(value.least)));
}

export function bytesOf(value: Value): Node {
  return partsOf(value, 1)[0];
}

function laneWise(op: keyof (typeof CODES)[Width], a: Value, b: Value, width: Width): Node[] {
  const second = partsOf(b, width);
  return partsOf(a, width).map((part, at) => apply(CODES[width][op], part, second[at]));
}

function compared(op: '==' | '>', a: Value, b: Value): Value {
  return flag(resized(laneWise(op, a, b, widthOf(a, b)), 1)[0]);
}

/** 1 where the value is not 0. */
export function truth(value: Value): Value {
  if (value.isMask) return value;
  if (isConstant(value) || value.least > 0 || value.most < 0) return constant(+(value.least !== 0));
  return value.least === 0 ? compared('>', value, constant(0)) : opposite(compared('==', value, constant(0)));
}

export function opposite(value: Value): Value {
  return value.isMask ? flag(not(value.parts[0])) : equal(value, constant(0));
}

/** `value` where the condition is not 0, and 0 elsewhere. */
export function when(condition: Value, value: Value): Value {
  const holds = truth(condition);
  if (!holds.isMask) return holds.least ? value : holds;
  if (value.isMask) return flag(and(holds.parts[0], value.parts[0]));
  if (value.least === 1 && value.most === 1) return holds;
  const width = widthOf(value);
  const masks = resized(holds.parts, width);
  const parts = partsOf(value, width).map((part, at) => and(part, masks[at]));
  return ranged(parts, Math.min(0, value.least), Math.max(0, value.most));
}

export function equal(a: Value, b: Value): Value {
  if (a.most < b.least || b.most < a.least) return constant(0);
  if (isConstant(a)) return isConstant(b) ? constant(1) : equal(b, a);
  if (a.isMask && isConstant(b)) return b.least ? a : opposite(a);
  return compared('==', a, b);
}

export function greater(a: Value, b: Value): Value {
  return a.least > b.most || a.most <= b.least ? constant(+(a.least > b.most)) : compared('>', a, b);
}

/** Any function of a value that is not below 0, by tables. Each 16 values of its range take one, as does each 7 bits of the result. */
export function tabulated(value: Value, result: (value: number) => number): Value {
  const results = Array.from({ length: value.most + 1 }, (_, at) => result(Math.max(value.least, at)));
  const [least, most] = [Math.min(...results), Math.max(...results)];
  if (least === most) return constant(least);
  if (widthOf({ least, most }) > 1) {
    const high = operate(
      '*',
      tabulated(value, (each) => result(each) >> 7),
      constant(128),
    );
    return within(sum([high, tabulated(value, (each) => result(each) & 127)]), least, most);
  }
  const pages = Array.from({ length: Math.ceil(results.length / 16) }, (_, page) => {
    const index = less(value, 16 * page);
    return lookUp((at) => results[16 * page + at], bytesOf(index));
  });
  return ranged([pages.reduce(or)], least, most);
}

/** A double holds any step of two words exactly enough to round it down, and to tell whether it is too large. */
function inDoubles(op: keyof typeof EXACT, a: Value, b: Value): Node[] {
  const second = partsOf(b, 4);
  const doubles = (words: Node, half: number): Node =>
    apply(Simd.F64ConvertLow, half ? shuffle(words, words, (byte) => byte | 8) : words);
  return partsOf(a, 4).map((first, at) => {
    const [low, high] = [0, 1].map((half) =>
      apply(Simd.I32TruncF64, apply(Simd.F64Floor, apply(EXACT[op], doubles(first, half), doubles(second[at], half)))),
    );
    return shuffle(low, high, (byte) => (byte < 8 ? byte : byte + 8));
  });
}

function quotients(a: Value, b: Value, reach: number): Node[] {
  const shift = 31 - Math.clz32(b.least);
  if (isConstant(b) && b.least > 0 && b.least === 1 << shift) {
    return partsOf(a, widthOf(a)).map((part) =>
      apply(CODES[widthOf(a)].shift, part, word(Math.min(shift, 8 * widthOf(a) - 1))),
    );
  }
  if (Math.max(reach, -b.least, b.most) >= 2 ** 22) return inDoubles('/', a, b);
  // A float's quotient of such small numbers is never rounded up to a whole one.
  const second = partsOf(b, 4);
  return partsOf(a, 4).map((first, at) =>
    apply(
      Simd.I32TruncF32,
      apply(Simd.F32Floor, apply(Simd.F32Div, apply(Simd.F32Convert, first), apply(Simd.F32Convert, second[at]))),
    ),
  );
}

function divided(op: '/' | '%', a: Value, b: Value): Value {
  const reach = Math.max(-a.least, a.most);
  const most = a.least >= 0 && b.least > 0 ? Math.floor(a.most / b.least) : reach;
  const quotient = ranged(quotients(a, b, reach), a.least < 0 || b.least < 0 ? -reach : 0, most);
  if (op === '/') return when(b, quotient);
  const product = { ...quotient, parts: laneWise('*', b, quotient, 4) };
  const rest = isConstant(quotient) ? partsOf(a, 4) : laneWise('-', a, product, 4);
  return when(b, ranged(rest, Math.min(0, b.least + 1), Math.max(0, b.most - 1)));
}

function stepped(op: '+' | '-' | '*' | 'min' | 'max', a: Value, b: Value): Value {
  const corners = [a.least, a.most].flatMap((x) => [b.least, b.most].map((y) => ARITHMETIC[op](x, y)));
  const range = { least: Math.min(...corners), most: Math.max(...corners) };
  const isArithmetic = op !== 'min' && op !== 'max';
  if (isArithmetic && (range.least === -MAX_STEP || range.most === MAX_STEP)) {
    const steps = { ...range, parts: inDoubles(op, a, b) };
    return ranged(laneWise('max', steps, constant(-MAX_STEP), 4), range.least, range.most);
  }
  const width = Math.max(widthOf(a, b, range), op === '*' ? 2 : 1) as Width;
  // A mask is -1, so it is added by taking it away.
  const usesMask = isArithmetic && width === 1 && b.isMask;
  const parts = usesMask ? laneWise(op === '+' ? '-' : '+', a, ranged(b.parts, -1, 0), 1) : laneWise(op, a, b, width);
  return ranged(parts, range.least, range.most);
}

function multiplied(op: '*' | '/' | '%', a: Value, b: Value): Value {
  if (isConstant(b) && b.least === 0) return b;
  if (op !== '%' && isConstant(b) && b.least === 1) return a;
  if (op === '*' && (a.isMask || b.isMask)) return a.isMask ? when(a, b) : when(b, a);
  const product = { least: 0, most: op === '*' ? Math.abs(b.least) * a.most : 0 };
  if (isConstant(b) && a.least >= 0 && a.most < MOST_TABULATED && widthOf(b, product) === 1) {
    return tabulated(a, (each) => ARITHMETIC[op](each, b.least));
  }
  return op === '*' ? stepped(op, a, b) : divided(op, a, b);
}

/** What `ARITHMETIC` gives, in every lane. */
export function operate(op: Operation, a: Value, b: Value): Value {
  if (isConstant(a) && isConstant(b)) return constant(ARITHMETIC[op](a.least, b.least));
  if (isConstant(a) && (op === '*' || (op === '+' && a.least === 0))) return operate(op, b, a);
  switch (op) {
    case 'and':
      return when(a, truth(b));
    case 'or':
      return opposite(when(opposite(a), opposite(b)));
    case '==':
      return equal(a, b);
    case '!=':
      return opposite(equal(a, b));
    case '>':
      return greater(a, b);
    case '<':
      return greater(b, a);
    case '<=':
      return opposite(greater(a, b));
    case '>=':
      return opposite(greater(b, a));
    case 'min':
      return a.most <= b.least ? a : b.most <= a.least ? b : stepped(op, a, b);
    case 'max':
      return a.least >= b.most ? a : b.least >= a.most ? b : stepped(op, a, b);
    case '+':
    case '-':
      return isConstant(b) && b.least === 0 ? a : stepped(op, a, b);
    default:
      return multiplied(op, a, b);
  }
}

export function sum(values: readonly Value[]): Value {
  return values.reduce((total, value) => operate('+', total, value), constant(0));
}

export function less(a: Value, b: Value | number): Value {
  return operate('-', a, typeof b === 'number' ? constant(b) : b);
}

export function every(values: readonly Value[]): Value {
  return values.reduce((both, value) => operate('and', both, value), constant(1));
}

export function some(values: readonly Value[]): Value {
  return opposite(every(values.map(opposite)));
}

/** Of a set of numbers in each lane, a bit for each: whether it has one of `bits`. */
export function has(set: Node, bits: Node): Value {
  return truth(bytes(and(set, bits), 127));
}

export function sizeOf(set: Node): Value {
  return bytes(apply(Simd.I8Popcnt, set), 7);
}

/** The set, in the lanes where the condition is 0. */
export function unless(condition: Value, set: Node): Node {
  const holds = truth(condition);
  return holds.isMask ? without(set, holds.parts[0]) : holds.least ? all(0) : set;
}
