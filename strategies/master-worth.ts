// What a round's points are worth to the game.
import { exp, type PlayoutOptions, type Random, type Rules, type View } from '../src/core/strategy/index.js';

/** About how far a round's margin strays from 0. */
export function spreadOf(rules: Rules): number {
  if (rules['round-bonuses'].length > 0) return 100;
  return rules.award === 'none' && rules['score-multiple'] === 0 ? 1 : 25;
}

/** Of a side that needs `own` more points, against one that needs `other`: a lead counts for more as the race shortens. */
function chanceOfWinning(own: number, other: number, spread: number): number {
  if (own <= 0 || other <= 0) return +(own < other);
  const lead = (2 * (other - own)) / Math.sqrt(spread * (own + other + spread));
  const against = exp(-Math.abs(lead));
  return (lead > 0 ? 1 : against) / (1 + against);
}

/** The chance of winning the game, on the scale of points. It is left to the margin where the game is no plain race of two. */
export function gameValue(view: View, rules: Rules, random: Random): PlayoutOptions['value'] {
  const { scores, side } = view;
  if (scores.length > 2 || rules.finish === 'exact' || rules.streak === 'reset') return undefined;
  const spread = spreadOf(rules);
  const [own, other] = [rules.target - scores[side], rules.target - scores[1 - side]];
  const swing = chanceOfWinning(own - spread, other, spread) - chanceOfWinning(own, other - spread, spread);
  if (swing < 1e-3) return undefined;
  // A playout's points include those that the round has already scored.
  const world = view.sample(random);
  const [ownBefore, otherBefore] = [own + world.points(side), other + world.points(1 - side)];
  const scale = (2 * spread) / swing;
  return (won, lost) => scale * chanceOfWinning(ownBefore - won, otherBefore - lost, spread);
}
