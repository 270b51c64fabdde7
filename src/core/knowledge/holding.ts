import { firstHalf, leadRank, secondHalf, type TileCode } from '../engine/tiles.js';

/** A ceiling on `leadRank` that every tile is under. */
export const ANY_RANK = 0xffff;

/**
 * What the table knows of one seat's hand: groups of tiles, oldest first. Whatever is learnt holds for every tile then
 * in the hand, so the groups are nested: a tile that one group allows, every newer group allows too.
 */
export class Holding {
  groupCount = 0;
  /** By group, how many tiles it has. */
  readonly sizes: Uint8Array;
  /** By tile, the oldest group that allows it, or `groupCount` if none does. `settle` works it out. */
  readonly oldestFor = new Uint8Array(256);
  /** How many of the tiles given to `settle` the oldest group does not allow. */
  refused = 0;
  /** By loose tile, how likely the seat is to hold it, with 1 for the likeliest. `weigh` works it out. */
  readonly weights = new Float64Array(256).fill(1);
  /** Whether those weights differ. */
  weighted = false;
  /** The hand's place in a row of all the hidden tiles. */
  start = 0;
  end = 0;
  readonly #lacked: Uint16Array;
  readonly #ceilings: Uint16Array;
  private readonly wanting: Uint8Array;

  constructor(
    readonly seat: number,
    tileCount: number,
  ) {
    this.sizes = new Uint8Array(tileCount);
    this.#lacked = new Uint16Array(tileCount);
    this.#ceilings = new Uint16Array(tileCount);
    this.wanting = new Uint8Array(tileCount + 1);
  }

  clear(): void {
    this.groupCount = 0;
  }

  /** The seat takes tiles unseen, none of which has a `leadRank` above `ceiling`. */
  take(size: number, ceiling: number): void {
    const group = this.groupCount++;
    this.sizes[group] = size;
    this.#lacked[group] = 0;
    this.#ceilings[group] = ceiling;
  }

  /** No tile now in the hand has any of these numbers, given as bits. */
  lack(numbers: number): void {
    for (let group = 0; group < this.groupCount; group++) this.#lacked[group] |= numbers;
  }

  /** The tile may have come from a newer group, but taking it from the oldest leaves every possible hand possible. */
  lay(tile: TileCode): void {
    this.sizes[this.oldestAllowing(tile)]--;
  }

  mayHold(tile: TileCode): boolean {
    return this.oldestAllowing(tile) < this.groupCount;
  }

  /** Fills in `oldestFor`, having merged the groups that allow the same of these tiles. */
  settle(tiles: Uint8Array, count: number): void {
    const { wanting, sizes, oldestFor } = this;
    wanting.fill(0);
    for (let at = 0; at < count; at++) wanting[this.oldestAllowing(tiles[at])]++;
    let kept = 0;
    for (let group = 0; group < this.groupCount; group++) {
      if (wanting[group] > 0) this.#moveGroup(group, kept++);
      else if (kept > 0) sizes[kept - 1] += sizes[group];
    }
    this.groupCount = kept;
    this.refused = 0;
    for (let at = 0; at < count; at++) {
      oldestFor[tiles[at]] = this.oldestAllowing(tiles[at]);
      if (oldestFor[tiles[at]] > 0) this.refused++;
    }
  }

  /**
   * Takes the seat's weights for these tiles from `odds`, none below `least`, and says whether any has changed. The
   * hand's size is known, so scaling them all alike changes no chance.
   */
  weigh(tiles: Uint8Array, count: number, odds: Float64Array, least: number): boolean {
    const first = this.seat << 8;
    let most = 0;
    for (let at = 0; at < count; at++) most = Math.max(most, odds[first | tiles[at]]);
    let changed = false;
    this.weighted = false;
    for (let at = 0; at < count; at++) {
      const weight = Math.max(least, odds[first | tiles[at]] / most);
      if (weight !== this.weights[tiles[at]]) changed = true;
      if (weight !== 1) this.weighted = true;
      this.weights[tiles[at]] = weight;
    }
    return changed;
  }

  /** Makes all tiles equally likely, and says whether they were not. */
  unweigh(): boolean {
    const { weighted } = this;
    this.weights.fill(1);
    this.weighted = false;
    return weighted;
  }

  /** Whether the seat could hold the tiles in its place in `row`: by Hall's theorem, if no oldest groups run short. */
  admits(row: Uint8Array): boolean {
    const { wanting, groupCount } = this;
    for (let group = 0; group <= groupCount; group++) wanting[group] = 0;
    for (let at = this.start; at < this.end; at++) wanting[this.oldestFor[row[at]]]++;
    let spare = 0;
    for (let group = 0; group < groupCount && spare >= 0; group++) spare += wanting[group] - this.sizes[group];
    return spare >= 0;
  }

  #moveGroup(from: number, to: number): void {
    this.sizes[to] = this.sizes[from];
    this.#lacked[to] = this.#lacked[from];
    this.#ceilings[to] = this.#ceilings[from];
  }

  /** The oldest group that allows the tile, or `groupCount` if none does. */
  oldestAllowing(tile: TileCode): number {
    const numbers = (1 << firstHalf(tile)) | (1 << secondHalf(tile));
    const rank = leadRank(tile);
    for (let group = 0; group < this.groupCount; group++) {
      if (this.sizes[group] > 0 && (this.#lacked[group] & numbers) === 0 && rank <= this.#ceilings[group]) return group;
    }
    return this.groupCount;
  }
}
