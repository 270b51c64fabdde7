import { seedKey } from '../engine/random.js';
import type { Setup } from '../engine/setup.js';
import { NO_WEIGHTS } from '../playbook/features.js';
import { termOf, type WeightedLine } from '../playbook/line.js';
import { added, shapeOf, type Weighing } from '../playbook/weighing.js';
import type { Strategy } from '../strategy/types.js';
import { Count, Gatherer, type Design, type Evidence } from './evidence.js';
import { playPairsInLanes, playPairsPlainly } from './pairs.js';

/** A line without its name or weight. */
export type Clause = Pick<WeightedLine, 'eachEnd' | 'condition' | 'amount'>;

/** Some games of one step of a fit, as plain JSON. Its evidence depends on nothing else but who plays. */
export interface Shard {
  readonly seed: string;
  readonly firstSet: number;
  readonly sets: number;
  /** In the design's order. The learner plays by those that have weights. */
  readonly clauses: readonly Clause[];
  readonly design: Design;
  readonly reach: number;
  readonly winWorth: number;
}

/** `base` is what the learner's lines are added to. `rival` is one player or two partners, or none for self-play. */
export function playShard(
  shard: Shard,
  setup: Setup,
  base: Weighing | undefined,
  rival: readonly Strategy[],
): Evidence {
  const { design, reach, winWorth, firstSet, sets } = shard;
  const terms = shard.clauses.map(termOf);
  const own = { shape: shapeOf(terms.slice(0, design.weights.length)), weights: design.weights };
  const learner = { features: base?.features ?? NO_WEIGHTS, lines: base ? added(own, base.lines) : own };
  const games = { setup, key: seedKey(shard.seed), firstSet, sets, learner, rival };
  const gatherer = new Gatherer(design);
  const request = { shape: shapeOf(terms), reach, winWorth, take: gatherer.take.bind(gatherer) };
  const { wins, tiles } = playPairsInLanes(games, request) ?? playPairsPlainly(games, request);
  gatherer.counts.set([sets, wins, ...tiles], Count.Games);
  return gatherer.total();
}
