import type { Batch } from '../../core/chunks/batch.js';
import type { Tally } from '../../core/chunks/tally.js';

/** Deal sets that some of a batch's fixtures have still to play. */
export interface Leg {
  /** It has only those fixtures, and ends where the leg does. */
  readonly batch: Batch;
  readonly tallies: readonly Tally[];
  readonly played: number;
}

/** What is left of a batch. The fixtures furthest behind play first, and the others join them as they draw level. */
export function legsOf(batch: Batch, all: readonly Tally[]): Leg[] {
  const levels = [...new Set(all.map(({ sets }) => sets))].sort((a, b) => a - b);
  return levels.map((played, level) => {
    const tallies = all.filter(({ sets }) => sets <= played);
    if (tallies.length === all.length) return { batch, tallies, played };
    const fixtures = tallies.map(({ fixture }) => fixture);
    return { batch: { ...batch, fixtures, sets: levels[level + 1] }, tallies, played };
  });
}
