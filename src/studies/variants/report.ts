import { estimateText, PERCENT, PLAIN, POINTS, valueText, WHOLE } from '../../output/figures.js';
import type { Chart, Exhibits, IntervalPanel } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import { estimateIn, type WithInterval } from '../../core/stats/columns.js';
import type { Estimate } from '../../core/stats/intervals.js';
import { CURVES, linesOf, sweptAxis } from './curves.js';
import type { Axis } from './grid.js';
import type { Contender } from './lineup.js';
import { movedTables, type AdaptedRow } from './refits.js';
import type { VariantRow } from './table.js';
import { ROUNDS } from './verdict.js';

/** How a person is shown a row of variants.csv. */
export interface Caption extends Pick<Contender, 'label' | 'repeatsBase'> {
  readonly sides: number;
  /** Whether one entrant plays every side, so that its win rate says nothing. */
  readonly selfPlay: boolean;
}

interface Found {
  readonly variants: readonly VariantRow[];
  readonly captions: readonly Caption[];
  readonly adapted?: readonly AdaptedRow[];
}

type Shown = Caption & { readonly row: VariantRow };

const RATES = {
  winner_changed: 'winner changed',
  blocked_rate: 'rounds blocked',
  bonus_share: 'points from bonuses',
  comeback_rate: 'comebacks',
  first_round_winner_wins: "round 1's winner wins",
} as const;

const PERCENTILES = ['rounds_p10', 'rounds_p90'] as const;

const LENGTH = { ...ROUNDS, signed: false };

function shownOf({ variants, captions }: Found): Shown[] {
  return captions.map((caption, index) => ({ ...caption, row: variants[index] })).filter((each) => !each.repeatsBase);
}

function sidesVary(shown: readonly Caption[]): boolean {
  return shown.some(({ sides }) => sides !== shown[0].sides);
}

function changesTable(found: Found): TextTable {
  const shown = shownOf(found);
  const [base] = shown;
  const rate = (name: keyof typeof RATES | 'win_rate') => (each: Shown) =>
    estimateText(estimateIn(each.row, name), PERCENT);
  const wins = {
    'win rate': rate('win_rate'),
    'change, % points': (each: Shown) =>
      each === base || each.sides !== base.sides ? '' : estimateText(estimateIn(each.row, 'win_rate_change'), POINTS),
  };
  const columns: Record<string, (each: Shown) => string> = {
    variant: ({ label }) => label,
    ...(sidesVary(shown) && { sides: ({ sides }) => String(sides) }),
    target: ({ row }) => String(row.target),
    ...(!base.selfPlay && wins),
    rounds: ({ row }) => valueText(estimateIn(row, 'rounds_per_game'), { ...PLAIN, decimals: ROUNDS.decimals }),
    'change, rounds': (each) =>
      each === base ? '' : estimateText(estimateIn(each.row, 'rounds_per_game_change'), ROUNDS),
    ...(base.selfPlay && { comebacks: rate('comeback_rate'), 'rounds blocked': rate('blocked_rate') }),
  };
  return { header: Object.keys(columns), rows: shown.map((each) => Object.values(columns).map((cell) => cell(each))) };
}

function isAdapted({ variants }: Found): boolean {
  return 'adaptation_win_rate' in variants[0];
}

function adaptationRate({ row }: Shown): Estimate {
  return estimateIn(row as WithInterval<'adaptation_win_rate'>, 'adaptation_win_rate');
}

function adaptationTable(shown: readonly Shown[]): TextTable {
  return {
    header: ['variant', "its learner's win rate against the base's"],
    rows: shown.slice(1).map((each) => [each.label, estimateText(adaptationRate(each), PERCENT)]),
  };
}

function adaptationChart(shown: readonly Shown[]): Chart {
  const [base, ...variants] = shown;
  const reference = sidesVary(shown) ? undefined : 1 / base.sides;
  return {
    kind: 'intervals',
    title: 'Does it change good play at all?',
    note: 'Under each variant, the bot that learned it against the one that learned the base. An even result means that training found no better way to play it. Each interval is 95% by itself, and covers the luck of both the deals and the training.',
    labelAxis: 'Variant',
    labels: variants.map(({ label }) => label),
    panels: [{ axis: 'Games won (%)', style: PERCENT, reference, estimates: variants.map(adaptationRate) }],
  };
}

export function variantsTables(found: Found): TextTable[] {
  return [
    changesTable(found),
    ...(isAdapted(found) ? [adaptationTable(shownOf(found))] : []),
    ...movedTables(found.adapted),
  ];
}

function ratesTable(shown: readonly Shown[]): TextTable {
  const names = Object.keys(RATES) as (keyof typeof RATES)[];
  return {
    header: ['variant', ...Object.values(RATES)],
    rows: shown.map(({ label, row }) => [label, ...names.map((name) => estimateText(estimateIn(row, name), PERCENT))]),
  };
}

function roundsTable(shown: readonly Shown[]): TextTable {
  return {
    header: ['variant', 'opener wins the round', 'rounds, 10th percentile', 'rounds, 90th percentile'],
    rows: shown.map(({ label, row }) => [
      label,
      estimateText(estimateIn(row, 'opener_round_win_rate'), PERCENT),
      ...PERCENTILES.map((name) => estimateText(estimateIn(row, name), WHOLE)),
    ]),
  };
}

function baseNote({ row, selfPlay }: Shown, entrant: string): string {
  const rounds = estimateText(estimateIn(row, 'rounds_per_game'), LENGTH);
  const winner = selfPlay ? '' : `, and ${entrant} wins ${estimateText(estimateIn(row, 'win_rate'), PERCENT)}`;
  return `Under the base rules a game lasts ${rounds} rounds${winner}. Each interval is 95% by itself.`;
}

/** Whole games, and games with other numbers of sides, stand side by side. Other variants are changes to the base. */
function rowChart(shown: readonly Shown[], entrant: string, sideBySide: boolean): Chart {
  const [base] = shown;
  const drawn = sideBySide ? shown : shown.slice(1);
  const panel = (figure: keyof typeof CURVES): IntervalPanel => ({
    ...CURVES[figure],
    estimates: drawn.map(({ row }) => estimateIn(row, figure)),
  });
  const length: IntervalPanel = sideBySide
    ? panel('rounds_per_game')
    : {
        axis: 'Change in rounds a game',
        style: ROUNDS,
        reference: 0,
        estimates: drawn.map(({ row }) => estimateIn(row, 'rounds_per_game_change')),
      };
  return {
    kind: 'intervals',
    title: sideBySide ? 'The games side by side' : 'What each variant changes',
    note: baseNote(base, entrant),
    labelAxis: 'Variant',
    labels: drawn.map(({ label, sides, row: { target } }) => {
      const to = target === base.row.target || /\btarget=/.test(label) ? '' : ` (to ${target})`;
      return `${label}${to}${sidesVary(shown) ? `, ${sides} sides` : ''}`;
    }),
    panels: base.selfPlay
      ? [length, panel('comeback_rate')]
      : [panel(sideBySide ? 'win_rate' : 'win_rate_change'), length],
  };
}

function curveCharts(found: Found, lineup: readonly Contender[], setting: string, entrant: string): Chart[] {
  const [base] = shownOf(found);
  const curve = (figure: keyof typeof CURVES, subject: string, note: string): Chart => ({
    kind: 'sweep',
    title: `${subject}, by ${setting}`,
    note,
    setting,
    ...CURVES[figure],
    lines: linesOf(figure, setting, found.variants, lineup),
  });
  const each = 'Each interval is 95% by itself.';
  const length = curve('rounds_per_game', "The game's length", each);
  if (base.selfPlay) {
    const note = `A comeback is a game not won by the side that first got halfway. ${each}`;
    return [length, curve('comeback_rate', 'Comebacks', note)];
  }
  const wins = sidesVary(found.captions)
    ? curve('win_rate', `${entrant}'s win rate`, `The number of sides varies, and an even win rate with it. ${each}`)
    : curve('win_rate_change', `${entrant}'s win rate`, baseNote(base, entrant));
  return [wins, length];
}

export function variantsExhibits(
  found: Found,
  lineup: readonly Contender[],
  axes: readonly Axis[],
  entrant: string,
): Exhibits {
  const shown = shownOf(found);
  // Changes made one at a time are compared in one chart, and each axis of numbers has its curves too.
  const isEach = axes.length > 1 && lineup[1].choice.size === 1;
  const swept = (isEach ? axes.map((axis) => [axis]) : [axes]).flatMap((among) => sweptAxis(among) ?? []);
  const sideBySide = sidesVary(shown) || axes.some(({ name }) => name === 'preset');
  const changes = [
    ...(isEach || swept.length === 0 ? [rowChart(shown, entrant, sideBySide)] : []),
    ...swept.flatMap(({ name }) => curveCharts(found, lineup, name, entrant).slice(0, isEach ? 1 : undefined)),
  ];
  return {
    charts: [...changes, ...(isAdapted(found) ? [adaptationChart(shown)] : [])],
    tables: variantsTables(found),
    details: { 'How the games went': ratesTable(shown), 'Their rounds': roundsTable(shown) },
  };
}
