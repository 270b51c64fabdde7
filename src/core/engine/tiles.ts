/**
 * Tiles, ends and moves are small integers:
 *
 *   tile   high << 4 | low
 *   end    kind << 4 | number
 *   move   end << 4 | the tile's other half
 *
 * so a move's low byte is its tile, with the half that touches the layout first.
 */
export type TileCode = number;
export type End = number;
export type Move = number;

/** Ends of one kind and number are interchangeable. No kind is 0, so a small index is never mistaken for a move. */
export const enum EndKind {
  /** Adds nothing to the count: a spinner's extra end, or the first long side of an opening double. */
  Uncounted = 1,
  Plain = 2,
  /** The last bare long side of a double, which counts both halves. */
  Double = 3,
  /** The same of a spinner: covering it opens two more ends. */
  Spinner = 4,
  /** The empty layout, on which the opening tile is laid. */
  Opening = 5,
}

export function tileOf(a: number, b: number): TileCode {
  return a > b ? (a << 4) | b : (b << 4) | a;
}

/** A tile's higher half, or the half of a move that touches the layout. */
export function firstHalf(tileOrMove: number): number {
  return (tileOrMove >> 4) & 15;
}

/** A tile's lower half, or the half that a move leaves open. */
export function secondHalf(tileOrMove: number): number {
  return tileOrMove & 15;
}

export function pipsOf(tileOrMove: number): number {
  return ((tileOrMove >> 4) & 15) + (tileOrMove & 15);
}

export function isDouble(tileOrMove: number): boolean {
  return ((tileOrMove >> 4) & 15) === (tileOrMove & 15);
}

export function tileOfMove(move: Move): TileCode {
  return tileOf(firstHalf(move), secondHalf(move));
}

export function isOpening(move: Move): boolean {
  return move >> 8 === EndKind.Opening;
}

export function openingMove(tile: TileCode): Move {
  return (EndKind.Opening << 8) | tile;
}

export function numberOf(end: End): number {
  return end & 15;
}

/** Orders tiles by their right to open a round: doubles first, then by pips, then by the higher half. */
export function leadRank(tile: TileCode): number {
  return (isDouble(tile) ? 1 << 10 : 0) | (pipsOf(tile) << 4) | firstHalf(tile);
}

/** The whole set, from 0-0 upwards. */
export function fullSet(maxPip: number): TileCode[] {
  const tiles: TileCode[] = [];
  for (let high = 0; high <= maxPip; high++) for (let low = 0; low <= high; low++) tiles.push(tileOf(high, low));
  return tiles;
}

export function tileText(tile: TileCode): string {
  return `${firstHalf(tile)}-${secondHalf(tile)}`;
}
