import { grouped } from '../../core/text/values.js';
import { estimateText, intervalText, PERCENT, POINTS, valueText } from '../../output/figures.js';
import type { Chart, Exhibits } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import { estimateIn } from '../../core/stats/columns.js';
import type { TraceRow } from './search.js';
import type { Space, Values } from './space.js';
import type { ValidationRow } from './validation.js';

interface TuneFindings {
  readonly start: Values;
  readonly params: Values;
  readonly candidate: Values;
  readonly improved: boolean;
  readonly validation: readonly ValidationRow[];
  readonly trace: readonly TraceRow[];
}

function valuesTable({ start, params, candidate, improved }: TuneFindings): TextTable {
  const columns: Record<string, Values> = improved
    ? { start, tuned: params }
    : { 'start (kept)': start, 'tuned (not kept)': candidate };
  const rows = Object.keys(params).map((name) => [name, ...Object.values(columns).map((each) => String(each[name]))]);
  return { header: ['parameter', ...Object.keys(columns)], rows };
}

export function validationTable({ validation }: Pick<TuneFindings, 'validation'>): TextTable {
  const rows = validation.map((row) => [
    row.entrant,
    grouped(row.games),
    valueText(estimateIn(row, 'win_rate'), PERCENT),
    intervalText(estimateIn(row, 'win_rate'), PERCENT),
    row.entrant === 'start' ? '' : estimateText(estimateIn(row, 'win_rate_change'), POINTS),
  ]);
  return { header: ['on unseen deals', 'games', 'win rate', '95% interval', 'change, % points'], rows };
}

function weightsChart({ start, params, improved }: TuneFindings, space: Space): Chart {
  const [from, to] = [start, params].map((values) => space.sharesOf(values));
  return {
    kind: 'shifts',
    title: 'The parameters, before and after',
    note: improved
      ? 'A parameter that hardly matters may end anywhere within its bounds.'
      : 'The validation showed no gain, so the start is kept.',
    shifts: space.names.map((name, index) => ({
      label: `${name} (${space.ranges[index]})`,
      from: from[index],
      to: to[index],
      text: `${start[name]} → ${params[name]}`,
    })),
  };
}

function progressChart({ trace }: TuneFindings): Chart {
  return {
    kind: 'path',
    title: "The search's progress",
    note: 'How the best guess did in each generation, with its 95% interval. Each has few games, so read the trend.',
    axis: 'Games won (%)',
    style: PERCENT,
    points: trace.map((row) => ({ games: row.games, ...estimateIn(row, 'win_rate') })),
  };
}

export function validationChart({ validation }: Pick<TuneFindings, 'validation'>): Chart {
  return {
    kind: 'intervals',
    title: 'On deals that the search never saw',
    note: 'With 95% intervals. Both played the same deals, so the change can be clear where these overlap.',
    labelAxis: 'Values',
    labels: validation.map(({ entrant }) => entrant),
    panels: [
      { axis: 'Games won (%)', style: PERCENT, estimates: validation.map((row) => estimateIn(row, 'win_rate')) },
    ],
  };
}

export function tuneTables(found: TuneFindings): TextTable[] {
  return [valuesTable(found), validationTable(found)];
}

export function tuneExhibits(found: TuneFindings, space: Space): Exhibits {
  return {
    charts: [weightsChart(found, space), progressChart(found), validationChart(found)],
    tables: tuneTables(found),
  };
}
