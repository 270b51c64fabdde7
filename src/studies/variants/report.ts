import type { Entrant } from '../../node/entrants/entrant.js';
import { estimateText, PERCENT, PLAIN, POINTS, valueText } from '../../output/figures.js';
import type { Chart, Exhibits, IntervalPanel } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import { estimateIn } from '../../core/stats/columns.js';
import type { VariantRow } from './table.js';
import { ROUNDS } from './verdict.js';

const RATES = {
  winner_changed: 'winner changed',
  blocked_rate: 'rounds blocked',
  bonus_share: 'points from bonuses',
  comeback_rate: 'comebacks',
  first_round_winner_wins: "round 1's winner wins",
} as const;

export function changesTable(variants: readonly VariantRow[]): TextTable {
  const rows = variants.map((row, index) => [
    row.variant,
    String(row.target),
    estimateText(estimateIn(row, 'win_rate'), PERCENT),
    index === 0 ? '' : estimateText(estimateIn(row, 'win_rate_change'), POINTS),
    valueText(estimateIn(row, 'rounds_per_game'), { ...PLAIN, decimals: ROUNDS.decimals }),
    index === 0 ? '' : estimateText(estimateIn(row, 'rounds_per_game_change'), ROUNDS),
  ]);
  return { header: ['variant', 'target', 'win rate', 'change, % points', 'rounds', 'change, rounds'], rows };
}

function ratesTable(variants: readonly VariantRow[]): TextTable {
  const names = Object.keys(RATES) as (keyof typeof RATES)[];
  return {
    header: ['variant', ...Object.values(RATES)],
    rows: variants.map((row) => [row.variant, ...names.map((name) => estimateText(estimateIn(row, name), PERCENT))]),
  };
}

function changesChart([base, ...variants]: readonly VariantRow[], entrants: readonly Entrant[]): Chart {
  const length: IntervalPanel = {
    axis: 'Change in rounds a game',
    style: ROUNDS,
    reference: 0,
    estimates: variants.map((row) => estimateIn(row, 'rounds_per_game_change')),
  };
  const wins: IntervalPanel = {
    axis: 'Change in win rate (percentage points)',
    style: POINTS,
    reference: 0,
    estimates: variants.map((row) => estimateIn(row, 'win_rate_change')),
  };
  const isSelfPlay = entrants.length === 1;
  const rounds = estimateText(estimateIn(base, 'rounds_per_game'), { ...ROUNDS, signed: false });
  const winner = isSelfPlay
    ? ''
    : `, and ${entrants[0].label} wins ${estimateText(estimateIn(base, 'win_rate'), PERCENT)}`;
  return {
    kind: 'intervals',
    title: 'What each variant changes',
    note: `Under the base rules a game lasts ${rounds} rounds${winner}. Each interval is 95% by itself.`,
    labelAxis: 'Variant',
    labels: variants.map(({ variant, target }) =>
      target === base.target || /\btarget=/.test(variant) ? variant : `${variant} (to ${target})`,
    ),
    panels: isSelfPlay ? [length] : [wins, length],
  };
}

export function variantsExhibits(variants: readonly VariantRow[], entrants: readonly Entrant[]): Exhibits {
  return {
    charts: [changesChart(variants, entrants)],
    tables: [changesTable(variants)],
    details: { 'How the games went': ratesTable(variants) },
  };
}
