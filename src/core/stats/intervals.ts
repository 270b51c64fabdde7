import { criticalValue } from './normal.js';

/**
 * Exact sums, over deal sets, of a count `x` and of the count `y` that it is measured against: wins and games, say.
 * The games of a set are correlated, so the set is the unit of every interval.
 */
export interface Sums {
  readonly sets: bigint;
  readonly x: bigint;
  readonly y: bigint;
  readonly xx: bigint;
  readonly xy: bigint;
  readonly yy: bigint;
}

/** A figure and its interval. What the games cannot give is `null`. */
export interface Estimate {
  readonly value: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

export const UNKNOWN: Estimate = { value: null, low: null, high: null };

/** The sum of `(x - ratio * y)²` over the sets, worked out in whole numbers so that nothing cancels. */
function scatter({ x, y, xx, xy, yy }: Sums): number {
  return Number(xx * y * y - 2n * x * y * xy + x * x * yy) / Number(y * y);
}

function reach(scatter: number, sets: number, y: number, alpha?: number): number {
  return (criticalValue(sets - 1, alpha) * Math.sqrt((scatter * sets) / (sets - 1))) / y;
}

/** The ratio of `x` to `y`, such as points a game, with the interval of a ratio estimator. */
export function estimateMean(sums: Sums): Estimate {
  if (sums.y === 0n) return UNKNOWN;
  const value = Number(sums.x) / Number(sums.y);
  if (sums.sets < 2n) return { ...UNKNOWN, value };
  const half = reach(scatter(sums), Number(sums.sets), Number(sums.y));
  return { value, low: value - half, high: value + half };
}

/**
 * A share, such as a win rate. The interval is taken with one set wholly won and one wholly lost added, which keeps
 * its coverage, and some width, when nearly all sets come out alike.
 */
export function estimateRate(sums: Sums, alpha?: number): Estimate {
  if (sums.y === 0n) return UNKNOWN;
  const [sets, x, y, xy, yy] = [sums.sets, sums.x, sums.y, sums.xy, sums.yy].map(Number);
  const value = x / y;
  const size = y / sets;
  const centre = (x + size) / (y + 2 * size);
  const shift = value - centre;
  const recentred = scatter(sums) + shift * shift * yy + 2 * shift * (xy - value * yy);
  const added = size * size * (centre * centre + (1 - centre) * (1 - centre));
  const half = reach(recentred + added, sets + 2, y + 2 * size, alpha);
  return { value, low: Math.max(0, Math.min(value, centre - half)), high: Math.min(1, Math.max(value, centre + half)) };
}

/** The standard deviation of `count` values, from their sum and the sum of their squares. */
export function standardDeviation(count: bigint, sum: bigint, squares: bigint): number | null {
  return count < 2n ? null : Math.sqrt(Number(count * squares - sum * sum) / Number(count * (count - 1n)));
}
