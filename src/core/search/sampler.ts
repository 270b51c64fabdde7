import { setTiles } from '../engine/hands.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { Beliefs } from '../knowledge/beliefs.js';
import { CountedDeal } from './counted-deal.js';
import { shuffleIn } from './shuffle.js';
import { Walk } from './walk.js';

interface Limits {
  /** The most counts to keep: states, times loose tiles and one. */
  readonly table: number;
  /** How many deals may be tried on the hands that the table has no room for, before the walk takes over. */
  readonly tries: number;
}

/** A table of 4 MB. */
const LIMITS: Limits = { table: 1 << 19, tries: 64 };

/**
 * Guesses the hidden tiles, among the positions that fit what the seat to move knows: evenly, or by the odds given.
 * The chances are exact unless the walk is needed, as it is when the table has no room for a hand with uneven odds.
 */
export class Sampler {
  readonly #beliefs: Beliefs;
  readonly #counted: CountedDeal;
  readonly #walk: Walk;
  private readonly row: Uint8Array;
  #mustWalk = false;

  constructor(
    setup: Setup,
    private readonly limits = LIMITS,
  ) {
    this.#beliefs = new Beliefs(setup);
    this.#counted = new CountedDeal(this.#beliefs, limits.table);
    this.#walk = new Walk(this.#beliefs);
    this.row = new Uint8Array(setup.tileCount);
  }

  /**
   * `odds[seat << 8 | tile]` is a positive relative likelihood that the seat holds the tile. A position's chance is then
   * in proportion to the product of the odds of all the tiles in the other hands.
   */
  observe(round: Round, odds?: Float64Array): void {
    const moved = this.#beliefs.update(round);
    const reweighed = this.#beliefs.weigh(odds);
    if (!moved && !reweighed) return;
    this.#counted.prepare();
    this.#mustWalk = this.#counted.uncounted.some((holding) => holding.weighted);
  }

  /** Replaces every hidden tile of `round`, a copy of the one observed, with a guess. */
  redeal(round: Round, random: Random): void {
    const { row } = this;
    const { hands, order, setup } = round;
    const { others, boneyardStart, looseCount, buried, buriedCount } = this.#beliefs;
    this.#dealLoose(random);
    for (let i = 0; i < buriedCount; i++) shuffleIn(row, boneyardStart, looseCount + i, buried[i], random);
    for (let hand = 0; hand < others.length; hand++) {
      const { seat, start, end } = others[hand];
      setTiles(hands, seat, row, start, end);
    }
    const hidden = looseCount + buriedCount;
    setTiles(hands, setup.players, row, boneyardStart, hidden);
    for (let at = boneyardStart; at < hidden; at++) order[order.length - hidden + at] = row[at];
  }

  #dealLoose(random: Random): void {
    for (let tries = 0; tries < this.limits.tries; tries++) {
      this.#counted.deal(this.row, random);
      if (this.#mustWalk) break;
      if (this.#suitsUncountedHands()) return;
    }
    this.#walk.rearrange(this.row, random);
  }

  #suitsUncountedHands(): boolean {
    const { uncounted } = this.#counted;
    for (let hand = 0; hand < uncounted.length; hand++) if (!uncounted[hand].admits(this.row)) return false;
    return true;
  }
}
