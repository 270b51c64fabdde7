import { firstHalf, fullSet, pipsOf, secondHalf, tileOf, type TileCode } from './tiles.js';

/**
 * Every seat's tiles, 16 words a seat, with the boneyard as one seat more. Word `n` is the row of number `n`: bit `m`
 * is set when the seat holds n-m. The tiles that fit an end are then one load, for any set up to double-twelve.
 */
export type Hands = Int32Array;

/** The words of a seat that follow its 13 rows. */
export const enum Word {
  /** `pips << 8 | tiles`, so that one subtraction updates both. */
  Load = 13,
  /** A bit for each number that the seat has shown that it lacks. */
  Lacks = 14,
  /** A bit for each number that the seat has left open with a tile of its own. */
  Opened = 15,
}

const BITS_SET = new Uint8Array(1 << 13);
for (let row = 1; row < BITS_SET.length; row++) BITS_SET[row] = BITS_SET[row >> 1] + (row & 1);

export function countBits(row: number): number {
  return BITS_SET[row];
}

export function lowestBit(row: number): number {
  return 31 - Math.clz32(row & ~(row - 1));
}

/** The place of a row's set bit number `n`, counting from 0 and from the lowest. */
export function nthBit(row: number, n: number): number {
  // The usual cases, without a branch.
  row &= row + ((0 - n) >> 31);
  row &= row + ((1 - n) >> 31);
  row &= row + ((2 - n) >> 31);
  for (; n > 3; n--) row &= row - 1;
  return lowestBit(row);
}

export function newHands(players: number): Hands {
  return new Int32Array((players + 1) << 4);
}

export function rowOf(hands: Hands, seat: number, number: number): number {
  return hands[(seat << 4) | number];
}

export function handSize(hands: Hands, seat: number): number {
  return hands[(seat << 4) | Word.Load] & 255;
}

export function handPips(hands: Hands, seat: number): number {
  return hands[(seat << 4) | Word.Load] >> 8;
}

export function lackedNumbers(hands: Hands, seat: number): number {
  return hands[(seat << 4) | Word.Lacks];
}

export function openedNumbers(hands: Hands, seat: number): number {
  return hands[(seat << 4) | Word.Opened];
}

/** The only look at the other hands and the boneyard. Their union is all that is neither held nor laid. */
export function unseenRow(hands: Hands, players: number, seat: number, number: number): number {
  let unlaid = hands[number] | hands[16 | number] | hands[32 | number];
  for (let holder = 3; holder <= players; holder++) unlaid |= hands[(holder << 4) | number];
  return unlaid & ~hands[(seat << 4) | number];
}

export function holds(hands: Hands, seat: number, tile: TileCode): boolean {
  return ((rowOf(hands, seat, firstHalf(tile)) >> secondHalf(tile)) & 1) === 1;
}

export function addTile(hands: Hands, seat: number, tile: TileCode): void {
  const a = (tile >> 4) & 15;
  const b = tile & 15;
  hands[(seat << 4) | a] |= 1 << b;
  hands[(seat << 4) | b] |= 1 << a;
  hands[(seat << 4) | Word.Load] += ((a + b) << 8) | 1;
}

/** Takes a tile, or a move's tile, from a seat that holds it. */
export function removeTile(hands: Hands, seat: number, tileOrMove: number): void {
  const a = (tileOrMove >> 4) & 15;
  const b = tileOrMove & 15;
  hands[(seat << 4) | a] &= ~(1 << b);
  hands[(seat << 4) | b] &= ~(1 << a);
  hands[(seat << 4) | Word.Load] -= ((a + b) << 8) | 1;
}

/** By double-six tile, its bits in rows 0 to 3, and in rows 4 to 6, a byte a row. The last byte has its pips. */
const LOW_ROWS = new Int32Array(128);
const HIGH_ROWS = new Int32Array(128);
for (const tile of fullSet(6)) {
  for (const [row, bit] of [
    [tile >> 4, tile & 15],
    [tile & 15, tile >> 4],
  ]) {
    (row < 4 ? LOW_ROWS : HIGH_ROWS)[tile] |= (1 << bit) << (8 * (row & 3));
  }
  HIGH_ROWS[tile] |= pipsOf(tile) << 24;
}

/** Gives a seat exactly the tiles from place `from` of `tiles` up to `to`. `tiles` is as long as the whole set. */
export function setTiles(hands: Hands, seat: number, tiles: Uint8Array, from: number, to: number): void {
  if (tiles.length > 28) {
    clearTiles(hands, seat);
    for (let at = from; at < to; at++) addTile(hands, seat, tiles[at]);
    return;
  }
  // Gathering the rows in two words is much quicker than a write to memory for each half of each tile.
  let low = 0;
  let high = 0;
  for (let at = from; at < to; at++) {
    const tile = tiles[at];
    low |= LOW_ROWS[tile];
    high = (high + HIGH_ROWS[tile]) | 0;
  }
  const hand = seat << 4;
  hands[hand] = low & 255;
  hands[hand | 1] = (low >> 8) & 255;
  hands[hand | 2] = (low >> 16) & 255;
  hands[hand | 3] = low >> 24;
  hands[hand | 4] = high & 255;
  hands[hand | 5] = (high >> 8) & 255;
  hands[hand | 6] = (high >> 16) & 255;
  hands[hand | Word.Load] = ((high >>> 24) << 8) | (to - from);
}

/** Takes every tile from a seat, and keeps what it has shown. */
export function clearTiles(hands: Hands, seat: number): void {
  for (let word = 0; word <= Word.Load; word++) hands[(seat << 4) | word] = 0;
}

/** A seat's tiles, from the highest to 0-0. */
export function tilesOf(hands: Hands, seat: number): TileCode[] {
  const tiles: TileCode[] = [];
  for (let high = 12; high >= 0; high--) {
    const row = rowOf(hands, seat, high);
    for (let low = high; low >= 0 && row !== 0; low--) if ((row >> low) & 1) tiles.push(tileOf(high, low));
  }
  return tiles;
}
