import { firstHalf, secondHalf, tileOf, type Tile } from './tiles.js';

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
  return 31 - Math.clz32(row & -row);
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

export function holds(hands: Hands, seat: number, tile: Tile): boolean {
  return ((rowOf(hands, seat, firstHalf(tile)) >> secondHalf(tile)) & 1) === 1;
}

export function addTile(hands: Hands, seat: number, tile: Tile): void {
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

/** Takes every tile from a seat, and keeps what it has shown. */
export function clearTiles(hands: Hands, seat: number): void {
  for (let word = 0; word <= Word.Load; word++) hands[(seat << 4) | word] = 0;
}

/** A seat's tiles, from the highest to 0-0. */
export function tilesOf(hands: Hands, seat: number): Tile[] {
  const tiles: Tile[] = [];
  for (let high = 12; high >= 0; high--) {
    const row = rowOf(hands, seat, high);
    for (let low = high; low >= 0 && row !== 0; low--) if ((row >> low) & 1) tiles.push(tileOf(high, low));
  }
  return tiles;
}
