// Games by their number of rounds. Each length up to 128 has a band of its own, and longer ones share to 1 part in 64.
import { UNKNOWN, type Estimate } from '../stats/intervals.js';
import { criticalValue } from '../stats/normal.js';

const BITS = 7;
const PER_DOUBLING = 1 << (BITS - 1);

export function lengthBand(rounds: number): number {
  const dropped = Math.max(0, 32 - Math.clz32(rounds) - BITS);
  return dropped * PER_DOUBLING + (rounds >> dropped);
}

export const LENGTH_BANDS = lengthBand(2 ** 31 - 1) + 1;

function shortestIn(band: number): number {
  const dropped = Math.max(0, Math.floor(band / PER_DOUBLING) - 1);
  return (band - dropped * PER_DOUBLING) * 2 ** dropped;
}

/**
 * The fewest rounds within which `share` of the games ended. Its interval is that of an order statistic. The games of
 * a deal set may all be as long, so it counts the sets as its samples.
 */
export function lengthPercentile(bands: readonly number[], sets: number, share: number, alpha?: number): Estimate {
  const games = bands.reduce((sum, count) => sum + count, 0);
  if (games === 0) return UNKNOWN;
  const bandAt = (part: number): number => {
    let sum = 0;
    return bands.findIndex((count) => (sum += count) / games >= part);
  };
  const value = shortestIn(bandAt(share));
  if (sets < 2) return { ...UNKNOWN, value };
  const reach = criticalValue(sets - 1, alpha) * Math.sqrt((share * (1 - share)) / sets) + 1 / sets;
  if (share - reach <= 0 || share + reach >= 1) return { ...UNKNOWN, value };
  return { value, low: shortestIn(bandAt(share - reach)), high: shortestIn(bandAt(share + reach) + 1) - 1 };
}
