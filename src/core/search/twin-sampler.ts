import { addTile, clearTiles, lowestBit } from '../engine/hands.js';
import { scramble, type Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { Most, PlanWord } from '../kernel/assembly/sample-protocol.js';
import { Size } from '../kernel/assembly/protocol.js';
import { SamplePlan, type BlockSampler } from '../kernel/sample-plan.js';

const GENERATORS = 4;
const DRAW_RANGE = 2 ** 31;

/** The kernel's chances: four sfc32 generators, which take the lanes in turn. */
class LaneDraws {
  private readonly words = new Int32Array(4 * GENERATORS);
  private readonly draws = new Int32Array(Size.Lanes);

  seed({ words: plan }: SamplePlan): void {
    for (let generator = 0; generator < GENERATORS; generator++) {
      for (let word = 0; word < 4; word++) {
        this.words[4 * generator + word] = scramble(
          (plan[PlanWord.Key + word] + Math.imul(generator + 1, 0x9e3779b9)) | 0,
        );
      }
    }
  }

  /** By lane, a draw of 31 bits. */
  next(): Int32Array {
    const { words, draws } = this;
    for (let lane = 0; lane < Size.Lanes; lane++) {
      const at = 4 * (lane % GENERATORS);
      const b = words[at + 1];
      const c = words[at + 2];
      const result = (words[at] + b + words[at + 3]++) | 0;
      words[at] = b ^ (b >>> 9);
      words[at + 1] = c + (c << 3);
      words[at + 2] = ((c << 21) | (c >>> 11)) + result;
      draws[lane] = result >>> 1;
    }
    return draws;
  }
}

/** A draw as a whole number below `count`. */
function below(count: number, draw: number): number {
  return Math.imul(draw >> 4, count) >>> 27;
}

/** Deals in plain code the very worlds that `LaneSampler` deals. */
export class TwinSampler implements BlockSampler {
  readonly #plan = new SamplePlan();
  private readonly draws = new LaneDraws();
  /** By state, the ways to finish the deal, each counted with the product of its odds. */
  readonly #ways = new Float64Array(Most.States);
  /** By `state * Most.Holders + holder`, the ways in which the next tile goes to that holder or an earlier one. */
  readonly #shares = new Float64Array(Most.States * Most.Holders);
  /** Likewise, the state that follows if it goes to that holder. */
  readonly #following = new Int32Array(Most.States * Most.Holders);
  /** By lane, its state; and by `lane * Most.Holders + holder`, the room left. */
  readonly #states = new Int32Array(Size.Lanes);
  readonly #room = new Int32Array(Size.Lanes * Most.Holders);
  /** By `world * Most.Tiles + place`, the tile's holder. */
  readonly #owners = new Uint8Array(Size.Block * Most.Tiles);
  private readonly boneyards = new Uint8Array(Size.Block * Most.BoneyardBytes);

  observe(round: Round, odds?: Float64Array): boolean {
    const { words } = this.#plan;
    const fits = this.#plan.read(round, odds);
    if (fits && words[PlanWord.FreeCount] < words[PlanWord.TileCount]) this.#countWays();
    return fits;
  }

  deal(count: number, random: Random): void {
    this.#plan.drawKey(random);
    this.draws.seed(this.#plan);
    for (let first = 0; first < count; first += Size.Lanes) {
      this.#dealBatch(first);
      if (this.#plan.words[PlanWord.OrdersBoneyard]) this.#shuffleBoneyards(first);
    }
  }

  copyWorld(world: number, round: Round): void {
    const { words } = this.#plan;
    for (let holder = 0; holder < words[PlanWord.Holders]; holder++)
      clearTiles(round.hands, words[PlanWord.Seats + holder]);
    for (let place = 0; place < words[PlanWord.TileCount]; place++) {
      addTile(
        round.hands,
        words[PlanWord.Seats + this.#owners[world * Most.Tiles + place]],
        words[PlanWord.Tiles + place],
      );
    }
    this.#plan.copyOrder(this.boneyards, world, round);
  }

  #countWays(): void {
    const { words } = this.#plan;
    const sizes = words.subarray(PlanWord.GroupSizes, PlanWord.GroupSizes + words[PlanWord.Groups]);
    const strides = [1];
    for (const size of sizes) strides.push(strides[strides.length - 1] * (size + 1));
    this.#ways[0] = 1;
    for (let state = 1; state < words[PlanWord.States]; state++) {
      let tilesLeft = 0;
      let withRoom = 0;
      for (let group = 0; group < sizes.length; group++) {
        const room = Math.floor(state / strides[group]) % (sizes[group] + 1);
        tilesLeft += room;
        if (room > 0) withRoom |= 1 << group;
      }
      this.#countState(state, withRoom, tilesLeft - 1, strides);
    }
  }

  #countState(state: number, withRoom: number, place: number, strides: readonly number[]): void {
    const { words, chances } = this.#plan;
    let ways = 0;
    for (let holder = 0; holder < words[PlanWord.Holders]; holder++) {
      const open = withRoom & words[PlanWord.Allowed + place * Most.Holders + holder];
      if (open !== 0) {
        const following = state - strides[lowestBit(open)];
        this.#following[state * Most.Holders + holder] = following;
        ways += this.#ways[following] * chances[place * Most.Holders + holder];
      }
      this.#shares[state * Most.Holders + holder] = ways;
    }
    this.#ways[state] = ways;
  }

  /** Deals the sixteen worlds from `first` on, a tile at a time. */
  #dealBatch(first: number): void {
    const { words } = this.#plan;
    this.#states.fill(words[PlanWord.States] - 1);
    for (let at = 0; at < this.#room.length; at++) this.#room[at] = words[PlanWord.Sizes + (at % Most.Holders)];
    for (let place = words[PlanWord.TileCount] - 1; place >= 0; place--) {
      const draws = this.draws.next();
      const isFree = place < words[PlanWord.FreeCount];
      for (let lane = 0; lane < Size.Lanes; lane++) {
        const holder = isFree
          ? this.#ownerOf(lane, below(place + 1, draws[lane]))
          : this.#chooseByWays(lane, draws[lane]);
        this.#room[lane * Most.Holders + holder]--;
        this.#owners[(first + lane) * Most.Tiles + place] = holder;
      }
    }
  }

  /** The holder of one of a lane's empty places. A free tile is as likely to take any of them. */
  #ownerOf(lane: number, emptyPlace: number): number {
    let holder = 0;
    while ((emptyPlace -= this.#room[lane * Most.Holders + holder]) >= 0) holder++;
    return holder;
  }

  /** Chooses a holder in proportion to the ways that remain, and moves the lane on to its next state. */
  #chooseByWays(lane: number, draw: number): number {
    const state = this.#states[lane];
    const row = state * Most.Holders;
    let holder = 0;
    while (draw >= Math.floor((this.#shares[row + holder] / this.#ways[state]) * DRAW_RANGE)) holder++;
    this.#states[lane] = this.#following[row + holder];
    return holder;
  }

  #shuffleBoneyards(first: number): void {
    const { boneyards } = this;
    const { words } = this.#plan;
    const shuffled = new Array<number>(Size.Lanes).fill(0);
    for (let place = 0; place < words[PlanWord.TileCount]; place++) {
      const draws = this.draws.next();
      for (let lane = 0; lane < Size.Lanes; lane++) {
        if (this.#owners[(first + lane) * Most.Tiles + place] !== words[PlanWord.Holders] - 1) continue;
        const start = (first + lane) * Most.BoneyardBytes;
        const at = start + below(shuffled[lane] + 1, draws[lane]);
        boneyards[start + shuffled[lane]++] = boneyards[at];
        boneyards[at] = words[PlanWord.Tiles + place];
      }
    }
  }
}
