import type { Random } from '../engine/random.js';
import type { TileCode } from '../engine/tiles.js';
import type { Beliefs } from '../knowledge/beliefs.js';
import type { Holding } from '../knowledge/holding.js';
import { shuffleIn } from './shuffle.js';

/** Enough for the double-twelve set. Doubles hold 91! with ease, to sixteen digits. */
const FACTORIALS = new Float64Array(92).fill(1);
for (let n = 2; n < FACTORIALS.length; n++) FACTORIALS[n] = n * FACTORIALS[n - 1];

const UNCOUNTED = -1;

/**
 * Deals the loose tiles in one of the ways that suit the *counted* hands, by counting those ways, each with the product
 * of its hands' weights.
 *
 * A tile is *restricted* if a counted hand weighs it below 1 or has a group that refuses it. Those go out one by one, to
 * a counted hand or to the pool that stands for all other hands and the boneyard. In a hand, a tile parks in the oldest
 * group that allows it and has room; as with parking functions, that succeeds for just the possible hands, and in one
 * way each. A state is the room left in every group, as one mixed-radix number.
 * The other tiles then fill what room is left by a plain shuffle.
 */
export class CountedDeal {
  /** The hands that something is known of and that the table had no room for. They are dealt as if nothing were. */
  readonly uncounted: Holding[] = [];
  private readonly counted: Holding[] = [];
  readonly #pooled: Holding[] = [];
  private readonly restricted: TileCode[] = [];
  private readonly unrestricted: TileCode[] = [];
  /** By counted hand, its first group's index in `room` and `strides`; then one past the last group. */
  readonly #firstGroups = new Int32Array(9);
  readonly #room: Int32Array;
  private readonly strides: Int32Array;
  private states = 1;
  /** By `restricted tiles dealt * states + state`, the ways to finish the deal. */
  private ways = new Float64Array(0);
  /** By counted hand, the next place in the row to fill. */
  private readonly places = new Int32Array(8);
  readonly #setAside: Uint8Array;
  private readonly pool: Uint8Array;

  constructor(
    private readonly beliefs: Beliefs,
    private readonly tableLimit: number,
  ) {
    const tileCount = beliefs.loose.length;
    this.#room = new Int32Array(tileCount);
    this.strides = new Int32Array(tileCount);
    this.#setAside = new Uint8Array(tileCount);
    this.pool = new Uint8Array(tileCount);
  }

  /** Counts the ways afresh. Call it whenever the beliefs change. */
  prepare(): void {
    this.#chooseHands();
    this.#sortTiles();
    const cells = (this.restricted.length + 1) * this.states;
    if (this.ways.length < cells) this.ways = new Float64Array(Math.min(2 * cells, Math.max(cells, this.tableLimit)));
    this.ways.fill(UNCOUNTED, 0, cells);
    this.#count(0, this.states - 1, this.beliefs.looseCount - this.#emptyHands());
  }

  /** Writes the loose tiles to the start of `row`. */
  deal(row: Uint8Array, random: Random): void {
    const { counted, unrestricted, pool, places } = this;
    this.#emptyHands();
    const setAside = this.#dealRestricted(row, random);
    let pooled = 0;
    for (; pooled < unrestricted.length; pooled++) shuffleIn(pool, 0, pooled, unrestricted[pooled], random);
    for (let hand = 0; hand < counted.length; hand++) {
      for (let at = places[hand]; at < counted[hand].end; at++) row[at] = pool[--pooled];
    }
    for (let i = 0; i < setAside; i++) shuffleIn(pool, 0, pooled++, this.#setAside[i], random);
    for (let hand = 0; hand < this.#pooled.length; hand++) {
      const { start, end } = this.#pooled[hand];
      for (let at = start; at < end; at++) row[at] = pool[--pooled];
    }
    for (let at = this.beliefs.boneyardStart; pooled > 0; at++) row[at] = pool[--pooled];
  }

  /** Counts as many hands as the table has room for, beginning with those that a shuffle is least likely to suit. */
  #chooseHands(): void {
    const { others, looseCount } = this.beliefs;
    this.counted.length = this.uncounted.length = this.#pooled.length = 0;
    this.states = 1;
    for (const holding of others.toSorted((a, b) => b.refused * b.sizes[0] - a.refused * a.sizes[0])) {
      let states = this.states;
      for (let group = 0; group < holding.groupCount; group++) states *= holding.sizes[group] + 1;
      const known = holding.refused > 0 || holding.weighted;
      if (known && states * (looseCount + 1) <= this.tableLimit) {
        this.#addCounted(holding);
      } else {
        this.#pooled.push(holding);
        if (known) this.uncounted.push(holding);
      }
    }
  }

  #addCounted(holding: Holding): void {
    const first = this.#firstGroups[this.counted.length];
    this.#firstGroups[this.counted.push(holding)] = first + holding.groupCount;
    for (let group = 0; group < holding.groupCount; group++) {
      this.strides[first + group] = this.states;
      this.states *= holding.sizes[group] + 1;
    }
  }

  #sortTiles(): void {
    const { loose, looseCount } = this.beliefs;
    this.restricted.length = this.unrestricted.length = 0;
    for (let at = 0; at < looseCount; at++) {
      const tile = loose[at];
      const restricted = this.counted.some(({ oldestFor, weights }) => oldestFor[tile] > 0 || weights[tile] < 1);
      (restricted ? this.restricted : this.unrestricted).push(tile);
    }
  }

  /** Gives every group all its room, and returns the total. */
  #emptyHands(): number {
    let total = 0;
    for (let hand = 0; hand < this.counted.length; hand++) {
      const { groupCount, sizes, start, end } = this.counted[hand];
      for (let group = 0; group < groupCount; group++) this.#room[this.#firstGroups[hand] + group] = sizes[group];
      this.places[hand] = start;
      total += end - start;
    }
    return total;
  }

  /** The group in which a counted hand would park the tile, or -1. */
  #parking(hand: number, tile: TileCode): number {
    const end = this.#firstGroups[hand + 1];
    for (let group = this.#firstGroups[hand] + this.counted[hand].oldestFor[tile]; group < end; group++) {
      if (this.#room[group] > 0) return group;
    }
    return -1;
  }

  #count(dealt: number, state: number, poolRoom: number): number {
    const cell = dealt * this.states + state;
    if (this.ways[cell] !== UNCOUNTED) return this.ways[cell];
    if (dealt === this.restricted.length) return (this.ways[cell] = this.#countShuffles(poolRoom));
    const tile = this.restricted[dealt];
    let ways = 0;
    for (let hand = 0; hand < this.counted.length; hand++) {
      const group = this.#parking(hand, tile);
      if (group < 0) continue;
      this.#room[group]--;
      ways += this.counted[hand].weights[tile] * this.#count(dealt + 1, state - this.strides[group], poolRoom);
      this.#room[group]++;
    }
    if (poolRoom > 0) ways += this.#count(dealt + 1, state, poolRoom - 1);
    return (this.ways[cell] = ways);
  }

  /** The ways to share the unrestricted tiles among the room that is left: a multinomial coefficient. */
  #countShuffles(poolRoom: number): number {
    let ways = FACTORIALS[this.unrestricted.length] / FACTORIALS[poolRoom];
    for (let hand = 0; hand < this.counted.length; hand++) {
      let room = 0;
      for (let group = this.#firstGroups[hand]; group < this.#firstGroups[hand + 1]; group++) room += this.#room[group];
      ways /= FACTORIALS[room];
    }
    return ways;
  }

  /** Sends each restricted tile somewhere in proportion to the ways that remain, and returns how many go to the pool. */
  #dealRestricted(row: Uint8Array, random: Random): number {
    const { counted, restricted, ways, states, strides } = this;
    const hands = counted.length;
    let setAside = 0;
    let cell = states - 1;
    for (let dealt = 0; dealt < restricted.length; dealt++) {
      const tile = restricted[dealt];
      const chosen = random.float() * ways[cell];
      cell += states;
      let hand = 0;
      for (let passed = 0; hand < hands; hand++) {
        const group = this.#parking(hand, tile);
        if (group < 0) continue;
        passed += counted[hand].weights[tile] * ways[cell - strides[group]];
        if (passed <= chosen) continue;
        this.#room[group]--;
        cell -= strides[group];
        break;
      }
      if (hand < hands) row[this.places[hand]++] = tile;
      else this.#setAside[setAside++] = tile;
    }
    return setAside;
  }
}
