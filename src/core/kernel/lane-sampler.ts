import { handPips, rowOf, Word, type Hands } from '../engine/hands.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { Most, PlanWord } from './assembly/sample-protocol.js';
import { Size } from './assembly/protocol.js';
import { SamplePlan, type BlockSampler } from './sample-plan.js';

/** What assembly/index.ts exports of the sampler. */
export interface SamplerExports {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly PLAN: { readonly value: number };
  readonly CHANCES: { readonly value: number };
  readonly WORLDS: { readonly value: number };
  readonly BONEYARDS: { readonly value: number };
  countWays(): void;
  dealWorlds(count: number): void;
}

/** The first world taken into a batch fills it, so that no lane is left with an impossible one. */
function filledBy(world: number): number {
  return world + (world % Size.Lanes === 0 ? Size.Lanes : 1);
}

/** Deals in the kernel, where the worlds stay for its playouts. */
export class LaneSampler implements BlockSampler {
  private readonly plan: SamplePlan;
  private readonly worlds: Uint8Array;
  private readonly boneyards: Uint8Array;

  constructor(private readonly exports: SamplerExports) {
    const { buffer } = exports.memory;
    this.plan = new SamplePlan(
      new Int32Array(buffer, exports.PLAN.value, PlanWord.Length),
      new Float64Array(buffer, exports.CHANCES.value, Most.Tiles * Most.Holders),
    );
    this.worlds = new Uint8Array(buffer, exports.WORLDS.value, (Size.Block / Size.Lanes) * Size.BatchBytes);
    this.boneyards = new Uint8Array(buffer, exports.BONEYARDS.value, Size.Block * Most.BoneyardBytes);
  }

  observe(round: Round, odds?: Float64Array): boolean {
    const fits = this.plan.read(round, odds);
    if (fits) this.exports.countWays();
    return fits;
  }

  deal(count: number, random: Random): void {
    this.plan.drawKey(random);
    this.exports.dealWorlds(count);
  }

  copyWorld(world: number, round: Round): void {
    const { worlds, plan } = this;
    const { hands } = round;
    const batch = Math.floor(world / Size.Lanes) * Size.BatchBytes + (world % Size.Lanes);
    for (let holder = 0; holder < plan.words[PlanWord.Holders]; holder++) {
      const seat = plan.words[PlanWord.Seats + holder];
      const hand = batch + seat * Size.HandBytes;
      for (let number = 0; number < 7; number++) hands[(seat << 4) | number] = worlds[hand + number * Size.Lanes];
      hands[(seat << 4) | Word.Load] = (worlds[hand + 7 * Size.Lanes] << 8) | plan.words[PlanWord.Sizes + holder];
    }
    plan.copyOrder(this.boneyards, world, round);
  }

  /** Takes a world that plain code dealt. */
  takeWorld(world: number, { hands, order, boneyardSize, setup }: Round): void {
    for (let seat = 0; seat < setup.players; seat++) this.takeHand(world, hands, seat);
    for (let each = world; setup.draws && each < filledBy(world); each++) {
      const boneyard = each * Most.BoneyardBytes;
      for (let at = 0; at < boneyardSize; at++) this.boneyards[boneyard + at] = order[order.length - boneyardSize + at];
    }
  }

  takeHand(world: number, hands: Hands, seat: number): void {
    const { worlds } = this;
    const first = Math.floor(world / Size.Lanes) * Size.BatchBytes + seat * Size.HandBytes;
    for (let each = world; each < filledBy(world); each++) {
      const hand = first + (each % Size.Lanes);
      for (let number = 0; number < 7; number++) worlds[hand + number * Size.Lanes] = rowOf(hands, seat, number);
      worlds[hand + 7 * Size.Lanes] = handPips(hands, seat);
    }
  }
}
