// Where a search's worlds come from: the kernel, a plain sampler, or a choice among those by how well they read.
import type { Random } from '../engine/random.js';
import { Round } from '../engine/round.js';
import { Size } from '../kernel/assembly/protocol.js';
import type { BlockSampler } from '../kernel/sample-plan.js';

export interface Dealing {
  /** The most worlds that a deal may have. */
  readonly block: number;
  /** Whether a deal leaves its worlds in the kernel. */
  readonly isInLanes?: boolean;
  /** How much each world of the last deal counts. By default they count alike. */
  readonly weights?: Float64Array;
  deal(count: number): void;
  /** Gives `world`, a copy of the position, the hidden tiles of each world of the deal in turn. */
  copyWorld(at: number, world: Round): void;
}

/** Gives each world its weight, by the others' plays. */
export type Reader = (worlds: readonly Round[], weights: Float64Array) => void;

function copyHidden({ hands, order }: Round, world: Round): void {
  world.hands.set(hands);
  world.order.set(order);
}

export function inBlocks(sampler: BlockSampler, random: Random, isInLanes: boolean): Dealing {
  return {
    block: Size.Block,
    isInLanes,
    deal: (count) => sampler.deal(count, random),
    copyWorld: (at, world) => sampler.copyWorld(at, world),
  };
}

export function oneByOne(next: (world: Round) => void): Dealing {
  return { block: Size.Block, deal() {}, copyWorld: (_, world) => next(world) };
}

export function given(worlds: Iterator<Round, void>): Dealing {
  return oneByOne((world) => copyHidden(worlds.next().value!, world));
}

/**
 * Lists `count` of the worlds, none twice, and changes their weights so that any mean keeps its expectation. The heavy
 * ones are all kept, and the rest are picked at even steps through their weights.
 */
export function sifted(weights: Float64Array, count: number, random: Random): number[] {
  let step = Infinity;
  for (let heavy = -1, now = 0; now > heavy;) {
    heavy = now;
    let light = (now = 0);
    for (const weight of weights) if (weight < step) light += weight;
    step = light / (count - heavy);
    for (const weight of weights) now += +(weight >= step);
  }
  const kept: number[] = [];
  for (let at = 0, ahead = random.float() * step; at < weights.length && kept.length < count; at++) {
    if (weights[at] < step && (ahead -= weights[at]) >= 0) continue;
    if (weights[at] < step) ahead += weights[at] = step;
    kept.push(at);
  }
  return kept;
}

/** Draws `sift` worlds from `source` for each that it deals. */
export function readBy(
  reader: Reader,
  sift: number,
  source: Dealing,
  round: Round,
  drawn: Round[],
  random: Random,
): Dealing {
  const weights = new Float64Array(Size.Block);
  let kept: number[];
  return {
    block: Math.floor(Size.Block / sift),
    weights,
    deal(count) {
      const worlds: Round[] = [];
      source.deal(count * sift);
      for (let at = 0; at < count * sift; at++) {
        const world = (worlds[at] = drawn[at] ??= new Round(round.setup));
        world.hands.set(round.hands);
        source.copyWorld(at, world);
      }
      const all = weights.subarray(0, worlds.length);
      reader(worlds, all);
      kept = sift > 1 ? sifted(all, count, random) : [...worlds.keys()];
      // Rounding can leave the list one short.
      for (let at = 0; at < count; at++) weights[at] = at < kept.length ? weights[kept[at]] : 0;
    },
    copyWorld: (at, world) => copyHidden(drawn[kept[at] ?? 0], world),
  };
}
