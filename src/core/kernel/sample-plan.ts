import { handSize, lackedNumbers, lowestBit, unseenRow } from '../engine/hands.js';
import type { Random } from '../engine/random.js';
import { Lead, type Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { firstHalf, leadRank, secondHalf, type TileCode } from '../engine/tiles.js';
import { Most, PlanWord } from './assembly/sample-protocol.js';
import { Beliefs } from '../knowledge/beliefs.js';
import type { Holding } from '../knowledge/holding.js';

/** Guesses the hidden tiles of a double-six round, up to `Size.Block` worlds at a time. */
export interface BlockSampler {
  /**
   * Reads what the seat to move knows, with `odds` as `Sampler` takes them, but within 1e-3 and 1e3. Returns false
   * where the position has too many states for the table, and nothing can then be dealt.
   */
  observe(round: Round, odds?: Float64Array): boolean;
  deal(count: number, random: Random): void;
  /** Gives `round`, a copy of the one observed, the hidden tiles of a dealt world. */
  copyWorld(world: number, round: Round): void;
}

/**
 * What a sampler needs of a position. The *holders* are the other hands, then the boneyard unless it is empty. A holder
 * is one *group* of tiles, or the nested groups of a `Holding`. A tile parks in its holder's oldest group that allows it
 * and has room, as in `CountedDeal`. A *state* is the room left in every group, in mixed radix.
 *
 * The unseen tiles are listed with the *free* ones first, which every group allows at odds of 1. They are dealt from the
 * end of the list, so a state with room for `n` tiles deals the one at place `n - 1` next.
 */
export class SamplePlan {
  private setup: Setup | undefined;
  #beliefs: Beliefs | undefined;
  /** By holder, a bit for each of its groups. */
  private readonly groupsOf = new Int32Array(Most.Holders);

  /** `words` are laid out as `PlanWord` says, and `chances` as its `Allowed`. */
  constructor(
    readonly words: Int32Array = new Int32Array(PlanWord.Length),
    readonly chances: Float64Array = new Float64Array(Most.Tiles * Most.Holders),
  ) {}

  /** Plans the dealing of `round`, and says whether its states fit the table. */
  read(round: Round, odds: Float64Array | undefined): boolean {
    const holdings = this.#holdingsOf(round);
    const states = this.#listHolders(round, holdings);
    if (states > Most.States) return false;
    this.words[PlanWord.States] = states;
    this.words[PlanWord.OrdersBoneyard] = +(holdings !== undefined && round.boneyardSize > 0);
    this.#listTiles(round, holdings, odds);
    return true;
  }

  drawKey(random: Random): void {
    for (let word = 0; word < 4; word++) this.words[PlanWord.Key + word] = random.int(0x1_0000_0000);
  }

  /** Puts the boneyard of a world, from `boneyards`, in the order of `round`. */
  copyOrder(boneyards: Uint8Array, world: number, { order, boneyardSize }: Round): void {
    if (!this.words[PlanWord.OrdersBoneyard]) return;
    const first = order.length - boneyardSize;
    for (let at = 0; at < boneyardSize; at++) order[first + at] = boneyards[world * Most.BoneyardBytes + at];
  }

  /** The other hands. Without draws there is no need to replay the turns, as the passes and the lead say it all. */
  #holdingsOf(round: Round): readonly Holding[] | undefined {
    const { setup } = round;
    if (setup.rules.draw === 'none') return undefined;
    if (!this.#beliefs || setup !== this.setup) this.#beliefs = new Beliefs((this.setup = setup));
    this.#beliefs.update(round);
    return this.#beliefs.others;
  }

  /** Returns the number of states. */
  #listHolders({ hands, setup, seat: searcher }: Round, holdings: readonly Holding[] | undefined): number {
    const { words } = this;
    let holders = 0;
    let groups = 0;
    let tiles = 0;
    let states = 1;
    for (let seat = 0; seat <= setup.players; seat++) {
      const size = handSize(hands, seat);
      if (seat === searcher || size === 0) continue;
      const holding = seat < setup.players ? holdings?.[holders] : undefined;
      const groupCount = holding ? holding.groupCount : 1;
      words[PlanWord.Seats + holders] = seat;
      words[PlanWord.Sizes + holders] = size;
      this.groupsOf[holders++] = ((1 << groupCount) - 1) << groups;
      for (let group = 0; group < groupCount; group++) {
        const groupSize = holding ? holding.sizes[group] : size;
        words[PlanWord.GroupSizes + groups++] = groupSize;
        states *= groupSize + 1;
      }
      tiles += size;
    }
    words[PlanWord.Holders] = holders;
    words[PlanWord.Groups] = groups;
    words[PlanWord.TileCount] = tiles;
    return states;
  }

  #listTiles(round: Round, holdings: readonly Holding[] | undefined, odds: Float64Array | undefined): void {
    const { words } = this;
    const { hands, setup, seat: searcher } = round;
    let lackedByAny = 0;
    for (let seat = 0; seat < setup.players; seat++) if (seat !== searcher) lackedByAny |= lackedNumbers(hands, seat);
    let freeCount = 0;
    let place = words[PlanWord.TileCount] - 1;
    for (let high = 0; high <= 6; high++) {
      let row = unseenRow(hands, setup.players, searcher, high) & ((2 << high) - 1);
      for (; row !== 0; row &= row - 1) {
        const tile = (high << 4) | lowestBit(row);
        const plainlyFree = !holdings && !odds && !isRuledOut(round, lackedByAny, tile);
        const free = plainlyFree || this.#writeCells(place, tile, round, holdings, odds);
        words[PlanWord.Tiles + (free ? freeCount++ : place--)] = tile;
      }
    }
    words[PlanWord.FreeCount] = freeCount;
    // The free tiles' cells are read only to count the ways for the others.
    if (freeCount < words[PlanWord.TileCount]) this.#allowFreeTiles();
  }

  /** Writes at `place` which groups allow the tile and at what odds, and says whether it is free. */
  #writeCells(
    place: number,
    tile: TileCode,
    round: Round,
    holdings: readonly Holding[] | undefined,
    odds: Float64Array | undefined,
  ): boolean {
    const { words, chances, groupsOf } = this;
    let free = true;
    for (let holder = 0; holder < words[PlanWord.Holders]; holder++) {
      const seat = words[PlanWord.Seats + holder];
      let allowed = groupsOf[holder];
      let chance = 1;
      if (seat < round.setup.players) {
        if (holdings) allowed &= allowed << holdings[holder].oldestAllowing(tile);
        else if (isRuledOut(round, lackedNumbers(round.hands, seat), tile)) allowed = 0;
        if (odds) chance = odds[(seat << 8) | tile];
      }
      words[PlanWord.Allowed + place * Most.Holders + holder] = allowed;
      chances[place * Most.Holders + holder] = chance;
      if (allowed !== groupsOf[holder] || chance !== 1) free = false;
    }
    return free;
  }

  #allowFreeTiles(): void {
    const { words, chances, groupsOf } = this;
    for (let place = 0; place < words[PlanWord.FreeCount]; place++) {
      for (let holder = 0; holder < words[PlanWord.Holders]; holder++) {
        words[PlanWord.Allowed + place * Most.Holders + holder] = groupsOf[holder];
        chances[place * Most.Holders + holder] = 1;
      }
    }
  }
}

/** In a game without draws, whether the numbers that a seat has passed on, or the lead, rule the tile out. */
function isRuledOut({ lead, forcedOpening }: Round, lacked: number, tile: TileCode): boolean {
  if (((lacked >> firstHalf(tile)) | (lacked >> secondHalf(tile))) & 1) return true;
  return lead === Lead.BestTile && leadRank(tile) > leadRank(forcedOpening);
}
