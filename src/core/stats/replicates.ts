import { UNKNOWN, type Estimate } from './intervals.js';
import { criticalValue } from './normal.js';
import { total } from './total.js';

/** A figure from one of several independent repeats, and how much of the whole that repeat was. */
export interface Replicate {
  readonly value: number;
  readonly weight: number;
}

/**
 * `whole`, whose interval knows only the deals' luck, widened to Student's interval over its replicates, whose scatter
 * holds all that differs between them. One replicate cannot give an interval.
 */
export function acrossReplicates(whole: Estimate, replicates: readonly Replicate[], alpha?: number): Estimate {
  const { value, low, high } = whole;
  if (value === null || low === null || high === null || low === high) return whole;
  const count = replicates.length;
  if (count < 2) return { ...UNKNOWN, value };
  const weights = total(replicates.map(({ weight }) => weight));
  const pulls = replicates.map((each) => ((each.value - value) * each.weight) / weights);
  const variance = (total(pulls.map((pull) => pull * pull)) * count) / (count - 1);
  const half = criticalValue(count - 1, alpha) * Math.sqrt(variance);
  return { value, low: Math.min(low, value - half), high: Math.max(high, value + half) };
}
