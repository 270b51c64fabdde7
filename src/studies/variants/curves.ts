import { PERCENT, POINTS, PLAIN } from '../../output/figures.js';
import type { SweepChart } from '../../output/report/chart.js';
import { estimateIn } from '../../core/stats/columns.js';
import { choiceWords, type Axis } from './grid.js';
import type { Contender } from './lineup.js';
import type { VariantRow } from './table.js';

const FEWEST_POINTS = 3;
const MOST_LINES = 6;

/** What a curve can show. */
export const CURVES = {
  win_rate_change: { axis: 'Change in win rate (percentage points)', style: POINTS, reference: 0 },
  win_rate: { axis: 'Win rate (%)', style: PERCENT },
  rounds_per_game: { axis: 'Rounds a game', style: PLAIN },
  comeback_rate: { axis: 'Comebacks (% of games)', style: PERCENT },
} as const;

/** The axis to draw along: the longest one of numbers, unless the others would make too many lines. */
export function sweptAxis(axes: readonly Axis[]): Axis | undefined {
  const variants = axes.reduce((count, { values }) => count * values.length, 1);
  return axes
    .filter(({ values }) => values.length >= FEWEST_POINTS && variants / values.length <= MOST_LINES)
    .filter(({ values }) => values.every((value) => typeof value === 'number'))
    .sort((a, b) => b.values.length - a.values.length)[0];
}

/** A line along `setting` for each combination of the other switches. */
export function linesOf(
  figure: keyof typeof CURVES,
  setting: string,
  rows: readonly VariantRow[],
  lineup: readonly Contender[],
): SweepChart['lines'] {
  const lines = new Map<string, SweepChart['lines'][number]['points']>();
  lineup.forEach(({ choice }, index) => {
    if (!choice.has(setting)) return;
    const label = choiceWords(new Map([...choice].filter(([name]) => name !== setting))).join(', ');
    const point = { at: Number(choice.get(setting)), ...estimateIn(rows[index], figure) };
    lines.set(label, [...(lines.get(label) ?? []), point]);
  });
  return [...lines].map(([label, points]) => ({ label, points }));
}
