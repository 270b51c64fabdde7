import type { Random } from '../engine/random.js';
import type { TileCode } from '../engine/tiles.js';
import type { Beliefs } from '../knowledge/beliefs.js';
import type { Holding } from '../knowledge/holding.js';

const STEPS_PER_TILE = 30;

/**
 * The last resort, for positions with too many ways to count: mends a row until it is possible, then walks at random
 * among the possible rows. It takes a bounded time. Steps are accepted by Metropolis's rule, so in the limit of a long
 * walk a row's chance is in proportion to the product of its hands' weights.
 */
export class Walk {
  /** By place in the row, the hand that it is in (none in the boneyard), and the group of that hand. */
  readonly #holders: (Holding | undefined)[] = [];
  readonly #groups: Uint8Array;
  readonly #tried: Uint8Array;
  readonly #filled: Uint8Array;
  readonly #waiting: Uint8Array;
  private readonly cycle: Uint8Array;

  constructor(private readonly beliefs: Beliefs) {
    const tileCount = beliefs.loose.length;
    this.#groups = new Uint8Array(tileCount);
    this.#tried = new Uint8Array(tileCount);
    this.#filled = new Uint8Array(tileCount);
    this.#waiting = new Uint8Array(tileCount);
    this.cycle = new Uint8Array(tileCount);
  }

  /** Rearranges the loose tiles at the start of `row`. */
  rearrange(row: Uint8Array, random: Random): void {
    this.#labelPlaces();
    this.#mend(row);
    for (let steps = STEPS_PER_TILE * this.beliefs.looseCount; steps > 0; steps--) this.#step(row, random);
  }

  #labelPlaces(): void {
    let place = 0;
    for (const holding of this.beliefs.others) {
      for (let group = 0; group < holding.groupCount; group++) {
        for (let left = holding.sizes[group]; left > 0; left--) {
          this.#holders[place] = holding;
          this.#groups[place++] = group;
        }
      }
    }
    while (place < this.beliefs.looseCount) this.#holders[place++] = undefined;
  }

  #allows(place: number, tile: TileCode): boolean {
    const holder = this.#holders[place];
    return holder === undefined || holder.oldestFor[tile] <= this.#groups[place];
  }

  /** Matches the misplaced tiles to places by augmenting paths. The true deal shows that a full matching exists. */
  #mend(row: Uint8Array): void {
    let misplaced = 0;
    for (let place = 0; place < this.beliefs.looseCount; place++) {
      this.#filled[place] = +this.#allows(place, row[place]);
      if (this.#filled[place] === 0) this.#waiting[misplaced++] = row[place];
    }
    while (misplaced > 0) {
      this.#tried.fill(0);
      this.#fit(row, this.#waiting[--misplaced]);
    }
  }

  #fit(row: Uint8Array, tile: TileCode): boolean {
    for (let place = 0; place < this.beliefs.looseCount; place++) {
      if (this.#tried[place] === 1 || !this.#allows(place, tile)) continue;
      this.#tried[place] = 1;
      if (this.#filled[place] === 1 && !this.#fit(row, row[place])) continue;
      row[place] = tile;
      this.#filled[place] = 1;
      return true;
    }
    return false;
  }

  /** Passes tiles round a few random places. Swaps alone cannot reach every row, so the cycle is sometimes longer. */
  #step(row: Uint8Array, random: Random): void {
    const { cycle } = this;
    const { looseCount } = this.beliefs;
    let length = 0;
    do cycle[length++] = random.int(looseCount);
    while (length < 2 || (length < looseCount && random.int(3) === 0));
    let gain = 1;
    for (let i = 1; i < length; i++) {
      gain *= this.#gainOfSwap(row, cycle[0], cycle[i]);
      swap(row, cycle[0], cycle[i]);
    }
    let possible = true;
    for (let i = 0; i < length && possible; i++) possible = this.#holders[cycle[i]]?.admits(row) ?? true;
    if (possible && (gain >= 1 || random.float() < gain)) return;
    for (let i = length - 1; i > 0; i--) swap(row, cycle[0], cycle[i]);
  }

  /** The factor by which swapping two places would change the row's weight. */
  #gainOfSwap(row: Uint8Array, a: number, b: number): number {
    return this.#gainAt(a, row[a], row[b]) * this.#gainAt(b, row[b], row[a]);
  }

  #gainAt(place: number, from: TileCode, to: TileCode): number {
    const holder = this.#holders[place];
    return holder?.weighted ? holder.weights[to] / holder.weights[from] : 1;
  }
}

function swap(row: Uint8Array, a: number, b: number): void {
  const tile = row[a];
  row[a] = row[b];
  row[b] = tile;
}
