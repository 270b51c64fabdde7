import type { Tally } from '../chunks/tally.js';
import { pairedWinRateChange } from '../chunks/win-rates.js';
import { withInterval, type WithInterval } from '../stats/columns.js';
import { estimateRate, UNKNOWN, type Estimate } from '../stats/intervals.js';
import type { Seen } from './choices.js';
import type { Stated } from './example.js';
import { liveLines, type WorthLine } from './lines.js';

const ALPHA = 0.05;
const NOTHING: Estimate = { value: 0, low: 0, high: 0 };

/** The last three changed no game. The last is for a strategy whose choices cannot be looked into. */
export type Finding =
  'helps' | 'hurts' | 'unclear' | 'already 0' | 'never applied' | 'never mattered' | 'changed no game';

/** A row of worth.csv. */
export interface WorthRow extends WithInterval<'changes_rate' | 'win_rate_change' | 'applies_rate'> {
  line: string;
  weight: number;
  example: string | null;
  finding: Finding;
  move_with: string | null;
  move_without: string | null;
}

function findingOf({ low, high }: Estimate, isAlike: boolean, seen?: Seen): Finding {
  if (low !== null && low > 0) return 'helps';
  if (high !== null && high < 0) return 'hurts';
  if (!isAlike || (seen && seen.changes.x > 0n)) return 'unclear';
  if (!seen) return 'changed no game';
  return seen.applies.x > 0n ? 'never mattered' : 'never applied';
}

/**
 * A row for each line, from the tallies of `worthFixtures` and any sample of them. By Bonferroni's correction, the
 * changes' intervals hold for all lines at once. `spell` gives the command that asks about a position.
 */
export function worthRows(
  lines: readonly WorthLine[],
  [whole, ...lacking]: readonly Tally[],
  sample: readonly Seen[] | undefined,
  spell: (position: Stated) => string,
): WorthRow[] {
  const live = liveLines(lines);
  return lines.map((line) => {
    const place = live.indexOf(line);
    const seen = sample?.[place];
    const without = lacking[place];
    const { value, low, high } = without ? pairedWinRateChange(whole, without, ALPHA / live.length) : NOTHING;
    const change = { value: value && -value, low: high && -high, high: low && -low };
    return {
      line: line.name,
      weight: line.weight,
      ...withInterval('changes_rate', seen ? estimateRate(seen.changes) : sample ? NOTHING : UNKNOWN),
      ...withInterval('win_rate_change', change),
      example: seen?.example ? spell(seen.example.position) : null,
      finding: without ? findingOf(change, whole.sets > 0 && without.isAlike(whole), seen) : 'already 0',
      ...withInterval('applies_rate', seen ? estimateRate(seen.applies) : UNKNOWN),
      move_with: seen?.example?.with.join(' or ') ?? null,
      move_without: seen?.example?.without.join(' or ') ?? null,
    };
  });
}
