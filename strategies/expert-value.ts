import type { PlayoutOptions, Random, Rules, View } from '../src/strategy/index.js';

/** A logistic curve this steep is close to the normal distribution's. */
const STEEPNESS = 1.7;

/**
 * The chance of winning for a side that needs `own` more points, when its opponent needs `other`. The lead is taken
 * for a random walk, whose variance grows by `swing` with each point still to be played for.
 */
export function winChance(own: number, other: number, swing: number): number {
  if (own <= 0) return 1;
  if (other <= 0) return 0;
  return 1 / (1 + Math.exp((STEEPNESS * (own - other)) / Math.sqrt(swing * (own + other + swing))));
}

/** Values a playout of a two-sided game by the chance of winning from the scores that it leaves. */
export function gameValue(view: View, rules: Rules, swing: number, random: Random): PlayoutOptions['value'] {
  const { scores, side } = view;
  // A playout's points include those that the round has scored already, which any world can tell.
  const world = view.sample(random);
  const [ownNeed, otherNeed] = [side, 1 - side].map((of) => rules.target - scores[of] + world.points(of));
  const scale = (4 / STEEPNESS) * Math.sqrt(swing * (ownNeed + otherNeed + swing));
  return (own, other) => scale * winChance(ownNeed - own, otherNeed - other, swing);
}
