// WebAssembly's binary format, as far as the generator needs it. An assembler would be a quarter of a page's bundle.

/** The instructions that follow the byte 0xfd. Those for each width of lane are in values.ts. */
export const enum Simd {
  Load = 0,
  Load32Splat = 9,
  Store = 11,
  Const = 12,
  Shuffle = 13,
  Swizzle = 14,
  Not = 77,
  And = 78,
  AndNot = 79,
  Or = 80,
  Xor = 81,
  I8Abs = 96,
  I8Popcnt = 98,
  I8Narrow = 101,
  F32Floor = 104,
  F64Floor = 117,
  I16Narrow = 133,
  I16ExtendLow = 135,
  I16ExtendHigh = 136,
  I32ExtendLow = 167,
  I32ExtendHigh = 168,
  I32Add = 174,
  I32Mul = 181,
  I32Dot = 186,
  F32Div = 231,
  F64Add = 240,
  F64Sub = 241,
  F64Mul = 242,
  F64Div = 243,
  I32TruncF32 = 248,
  F32Convert = 250,
  I32TruncF64 = 252,
  F64ConvertLow = 254,
}

export const enum Op {
  Loop = 0x03,
  End = 0x0b,
  BrIf = 0x0d,
  Call = 0x10,
  LocalGet = 0x20,
  LocalSet = 0x21,
  LocalTee = 0x22,
  Const = 0x41,
  LessThan = 0x49,
  Add = 0x6a,
  Mul = 0x6c,
  Rem = 0x70,
}

export const enum Type {
  None = 0x40,
  Function = 0x60,
  Vector = 0x7b,
  Word = 0x7f,
}

export const PARAMETERS = 4;

export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

export function signed(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 127] : [(value & 127) | 128, ...signed(value >> 7)];
}

export function simd(op: number, ...immediates: number[]): number[] {
  return [0xfd, ...unsigned(op), ...immediates];
}

const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);
const listed = (items: number[][]): number[] => unsigned(items.length).concat(...items);
const named = (name: string): number[] => sized([...name].map((letter) => letter.charCodeAt(0)));

export interface Body {
  readonly locals: readonly Type[];
  readonly code: readonly number[];
}

/** A module that imports `kernel.memory`, and exports `run`, which takes `PARAMETERS` words and runs each body on them. */
export function moduleOf(parts: readonly Body[]): Uint8Array {
  const words = Array.from({ length: PARAMETERS }, (_, index) => index);
  const calls = parts.flatMap((_, part) => [
    ...words.flatMap((word) => [Op.LocalGet, word]),
    Op.Call,
    ...unsigned(part),
  ]);
  const bodies = parts.length === 1 ? parts : [...parts, { locals: [], code: calls }];
  const sections = {
    1: [[Type.Function, ...sized(words.map(() => Type.Word)), 0]],
    2: [[...named('kernel'), ...named('memory'), 2, 0, 0]],
    3: bodies.map(() => [0]),
    7: [[...named('run'), 0, ...unsigned(bodies.length - 1)]],
    10: bodies.map(({ locals, code }) => sized(listed(locals.map((type) => [1, type])).concat(code, Op.End))),
  };
  const encoded = Object.entries(sections).map(([id, items]) => [Number(id)].concat(sized(listed(items))));
  return Uint8Array.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(...encoded));
}
