import { padded, scatter as scatterOf, UNKNOWN, type Estimate, type Sums } from './intervals.js';
import { criticalValue } from './normal.js';

interface Differences {
  readonly sets: number;
  readonly mean: number;
  /** The sum of their squared distances from the mean. */
  readonly scatter: number;
}

/** Each set's `x / y` in `other` less that in `base`, worked out in whole numbers so that equal sets give exactly 0. */
function differences(base: Sums, other: Sums, products: bigint): Differences {
  const { sets } = base;
  const scale = base.y * other.y;
  const sum = other.x * base.y - base.x * other.y;
  const squares = other.xx * base.y * base.y - 2n * products * scale + base.xx * other.y * other.y;
  return {
    sets: Number(sets),
    mean: Number(sum) / Number(scale),
    scatter: Number(sets * (sets * squares - sum * sum)) / Number(scale * scale),
  };
}

function reach(scatter: number, sets: number, alpha?: number): number {
  return criticalValue(sets - 1, alpha) * Math.sqrt(scatter / (sets * (sets - 1)));
}

/** The variance of one set's `x / y`. */
function variance(sums: Sums): number {
  return (scatterOf(sums) * Number(sums.sets)) / Number(sums.y * sums.y);
}

/**
 * How far a mean moves from `base` to `other`, which played the same deal sets. `products` is the sum over sets of
 * one's `x` times the other's. Within each, `y` must be the same in every set. A set that has yet to differ may do so
 * by as much as two unrelated sets, and by at least 1.
 */
export function estimateMeanChange(base: Sums, other: Sums, products: bigint, alpha?: number): Estimate {
  if (base.y === 0n || other.y === 0n) return UNKNOWN;
  const { sets, mean, scatter } = differences(base, other, products);
  if (sets < 2) return { ...UNKNOWN, value: mean };
  const step = Math.max(1, Math.sqrt(variance(base) + variance(other)));
  const half = reach(padded(scatter, step), sets, alpha);
  return { value: mean, low: mean - half, high: mean + half };
}

/**
 * The same for a share. One set wholly gained and one wholly lost are added, which keeps the interval's coverage when
 * few sets differ (after Bonett and Price, Journal of Educational and Behavioral Statistics, 2012).
 */
export function estimateRateChange(base: Sums, other: Sums, products: bigint, alpha?: number): Estimate {
  if (base.y === 0n || other.y === 0n) return UNKNOWN;
  const { sets, mean, scatter } = differences(base, other, products);
  const centre = (mean * sets) / (sets + 2);
  const half = reach(scatter + 2 + 2 * mean * centre, sets + 2, alpha);
  return {
    value: mean,
    low: Math.max(-1, Math.min(mean, centre - half)),
    high: Math.min(1, Math.max(mean, centre + half)),
  };
}
