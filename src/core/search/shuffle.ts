import type { Random } from '../engine/random.js';
import type { TileCode } from '../engine/tiles.js';

/** Adds a tile to the shuffled stretch of `row` from `start` up to `end`, which is then one longer and still shuffled. */
export function shuffleIn(row: Uint8Array, start: number, end: number, tile: TileCode, random: Random): void {
  const at = start + random.int(end - start + 1);
  row[end] = row[at];
  row[at] = tile;
}
