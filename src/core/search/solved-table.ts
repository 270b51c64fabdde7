/** The four words of an entry. */
export const enum Entry {
  /** The first half of the position's hash, with the best move in place of the low bits, which the index holds. */
  Move,
  /** The second half. */
  Check,
  Lower,
  Upper,
}

export const MOVE_BITS = 11;
export const MOVE_MASK = (1 << MOVE_BITS) - 1;
/** A table of 16 MB. */
const MOST_BITS = 20;

/** Past any margin, and small enough that a sum of two stays a small integer. */
export const UNBOUNDED = 1 << 28;

let words = new Int32Array(0);

/** An empty transposition table. Its size follows from the arguments alone, so no earlier search changes a later one. */
export function emptyTable(tilesLeft: number, limit: number): Int32Array {
  const bits = Math.min(MOST_BITS, Math.ceil(0.7 * tilesLeft), Math.ceil(Math.log2(limit)));
  const length = 4 << Math.max(MOVE_BITS, bits);
  if (words.length < length) words = new Int32Array(length);
  return words.subarray(0, length).fill(0);
}

/** Spreads every bit of a word over the whole of it, one to one. */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x21f0aaad);
  word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
  return word ^ (word >>> 15);
}

/** Where each kind of thing has its place in `CODES`. */
export const enum Code {
  /** Plus `seat << 8 |` a tile's halves, in either order. */
  Held = 0,
  End = 8 << 8,
  Seat = End + 128,
  /** Once for each draw, or a tile drawn and laid would hash as one still in the boneyard. */
  Draw = Seat + 8,
  Count = Draw + 1,
}

/** Two random words for each thing that a position can have. Its hash is their sums. */
export const CODES = Int32Array.from({ length: 2 * Code.Count }, (_, at) => {
  const thing = at >> 1;
  const turned = (thing & ~255) | ((thing & 15) << 4) | ((thing >> 4) & 15);
  return scramble(scramble(2 * (thing < Code.End ? Math.max(thing, turned) : thing) + (at & 1) + 1));
});
