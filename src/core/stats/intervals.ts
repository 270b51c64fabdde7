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

/** A scatter of fewer steps than this may rest on a few rare sets, or have missed them all. */
const THIN_STEPS = 20;
/** What has not happened yet may still be due about three times. */
const ADDED_STEPS = 3;
/** A total within this many standard errors of 0 is too skewed for an interval that is even about it. */
const SKEWED_ERRORS = 10;

export function addSums(a: Sums, b: Sums): Sums {
  return { sets: a.sets + b.sets, x: a.x + b.x, y: a.y + b.y, xx: a.xx + b.xx, xy: a.xy + b.xy, yy: a.yy + b.yy };
}

/** A sum of squared distances, with a few samples added that each lie `step` away, if it is thin. */
export function padded(scatter: number, step: number): number {
  return scatter < THIN_STEPS * step * step ? scatter + ADDED_STEPS * step * step : scatter;
}

/** The sum of `(x - ratio * y)²` over the sets, worked out in whole numbers so that nothing cancels. */
export function scatter({ x, y, xx, xy, yy }: Sums): number {
  return Number(xx * y * y - 2n * x * y * xy + x * x * yy) / Number(y * y);
}

function reach(scatter: number, sets: number, y: number, alpha?: number): number {
  return (criticalValue(Math.floor(sets) - 1, alpha) * Math.sqrt((scatter * sets) / (sets - 1))) / y;
}

/**
 * The ratio of `x` to `y`, such as the margin a game, with the interval of a ratio estimator. `step` is how far one
 * rare event would move a set's `x`, and is 0 only where the rules leave nothing to chance.
 */
export function estimateMean(sums: Sums, step: number, alpha?: number): Estimate {
  if (sums.y === 0n) return UNKNOWN;
  const value = Number(sums.x) / Number(sums.y);
  if (sums.sets < 2n) return { ...UNKNOWN, value };
  const half = reach(padded(scatter(sums), step), Number(sums.sets), Number(sums.y), alpha);
  return { value, low: value - half, high: value + half };
}

/**
 * The same for what is never negative, such as a bonus's points. A low total has a low scatter too, so the top of a
 * rough one is a score interval's, whose variance grows with the mean.
 */
export function estimateAmount(sums: Sums, step: number, alpha?: number): Estimate {
  const { value, low, high } = estimateMean(sums, step, alpha);
  if (value === null || low === null || high === null) return { value, low, high };
  const [x, y, spread] = [Number(sums.x), Number(sums.y), scatter(sums)];
  const isSkewed = x > 0 && x < SKEWED_ERRORS * Math.sqrt(spread);
  const half = reach(spread, Number(sums.sets), y, alpha);
  const shift = isSkewed ? (half * half) / (2 * value) : 0;
  const top = isSkewed ? value + shift + Math.sqrt(half * half + shift * shift) : high;
  return { value, low: Math.max(0, low), high: Math.max(high, top) };
}

/**
 * How many sets stand behind a rate. Where most of `y` comes from some of them, as in a rarely met cell, it is Kish's
 * effective number, to which a set without any `y` adds nothing.
 */
function setsBehind({ sets, y, yy }: Sums): number {
  return 5n * y * y >= 4n * sets * yy ? Number(sets) : Number(y * y) / Number(yy);
}

/**
 * A share, such as a win rate. The interval is taken with one set wholly won and one wholly lost added, which keeps
 * its coverage, and some width, when nearly all sets come out alike.
 */
export function estimateRate(sums: Sums, alpha?: number): Estimate {
  if (sums.y === 0n) return UNKNOWN;
  const sets = setsBehind(sums);
  const [x, y, xy, yy] = [sums.x, sums.y, sums.xy, sums.yy].map(Number);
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
