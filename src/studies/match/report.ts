import type { PointSource } from '../../core/rules/sources.js';
import type { Rules } from '../../core/rules/rules.js';
import { sourcesOf } from '../../core/rules/prices.js';
import { grouped } from '../../core/text/values.js';
import { estimateText, intervalText, PERCENT, PLAIN, SIGNED, valueText } from '../../output/figures.js';
import type { Chart, Exhibits } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import type { Estimate } from '../../core/stats/intervals.js';
import { llrLimits, type ErrorRates } from '../../core/stats/sprt.js';
import { estimateIn } from '../../core/stats/columns.js';
import { chanceCharts, comebackTables, type ChanceFindings } from './chances.js';
import type { ScoreRow, SeatRow, SummaryRow } from './tables.js';
import type { LookRow, SprtFindings, SprtRow } from './sprt.js';

interface MatchFindings extends Partial<SprtFindings>, Partial<ChanceFindings> {
  readonly summary: readonly SummaryRow[];
  readonly scores: readonly ScoreRow[];
  readonly seats: readonly SeatRow[];
}

const legendOf = ({ label, legend = label }: PointSource): string => legend;

function summaryTable(summary: readonly SummaryRow[]): TextTable {
  const rows = summary.map((row) => [
    row.entrant,
    grouped(row.wins),
    valueText(estimateIn(row, 'win_rate'), PERCENT),
    intervalText(estimateIn(row, 'win_rate'), PERCENT),
    estimateText(estimateIn(row, 'mean_margin'), SIGNED),
    estimateText(estimateIn(row, 'round_win_rate'), PERCENT),
  ]);
  return { header: ['entrant', 'wins', 'win rate', '95% interval', 'mean margin', 'rounds won'], rows };
}

/** An entrant that plays itself wins one side of every game, which says nothing, so this tells of the opener. */
function selfPlayTable(row: SummaryRow, opener: SeatRow): TextTable {
  const cells = [
    row.entrant,
    grouped(opener.games),
    estimateText(estimateIn(opener, 'win_rate'), PERCENT),
    estimateText(estimateIn(opener, 'round_win_rate'), PERCENT),
  ];
  return { header: ['entrant', 'games', "opener's games won", "opener's rounds won"], rows: [cells] };
}

function gameTable(row: SummaryRow): TextTable {
  const cells = [
    estimateText(estimateIn(row, 'rounds_per_game'), PLAIN),
    estimateText(estimateIn(row, 'comeback_rate'), PERCENT),
  ];
  return { header: ['rounds a game', 'comebacks (first to halfway lost)'], rows: [cells] };
}

function sprtTable(row: SprtRow, rates: ErrorRates): TextTable {
  const limits = llrLimits(rates).map((limit) => limit.toFixed(2));
  const cells = [
    `${row.elo0}, ${row.elo1}`,
    `${row.llr.toFixed(2)} (${limits.join(', ')})`,
    row.decision,
    [row.sets_lost, row.sets_split, row.sets_won].join(', '),
    estimateText(estimateIn(row, 'elo'), SIGNED),
  ];
  return { header: ['Elo bounds', 'LLR (limits)', 'decision', 'sets lost, split, won', 'Elo'], rows: [cells] };
}

function sprtChart({ elo0, elo1 }: SprtRow, looks: readonly LookRow[], rates: ErrorRates): Chart {
  const [lower, upper] = llrLimits(rates);
  return {
    kind: 'path',
    title: 'The sequential test',
    note: "The evidence on the first entrant's lead. The test stops when it reaches a dashed line.",
    axis: 'Log-likelihood ratio',
    style: PLAIN,
    points: [{ games: 0, llr: 0 }, ...looks].map(({ games, llr }) => ({ games, value: llr, low: null, high: null })),
    limits: [
      { value: upper, label: `H1: the lead is more than ${elo0} Elo` },
      { value: lower, label: `H0: the lead is less than ${elo1} Elo` },
    ],
  };
}

function winChart(summary: readonly SummaryRow[]): Chart {
  const estimates = summary.map((row) => estimateIn(row, 'win_rate'));
  return {
    kind: 'intervals',
    title: 'Win rates',
    note: 'With 95% intervals. The dashed line is an even share.',
    labelAxis: 'Entrant',
    labels: summary.map(({ entrant }) => entrant),
    panels: [{ axis: 'Games won (%)', style: PERCENT, reference: summary[0].even_win_rate, estimates }],
  };
}

function seatChart(seats: readonly SeatRow[], even: number): Chart {
  const estimates = (name: 'win_rate' | 'round_win_rate'): Estimate[] => seats.map((row) => estimateIn(row, name));
  return {
    kind: 'intervals',
    title: 'Win rates by place in turn order',
    note: "With 95% intervals. Games count from round 1's opener, and rounds from their own. Partners share their wins.",
    labelAxis: 'Place',
    labels: seats.map(({ place }) => (place === 0 ? 'opener' : `opener + ${place}`)),
    panels: [
      { axis: 'Games won (%)', style: PERCENT, reference: even, estimates: estimates('win_rate') },
      // Some rounds have no winner, so these have no even share to mark.
      { axis: 'Rounds won (%)', style: PERCENT, estimates: estimates('round_win_rate') },
    ],
  };
}

function scoreChart({ summary, scores }: MatchFindings): Chart {
  const labels = summary.map(({ entrant }) => entrant);
  const width = scores[0].score_to + 1;
  const bands = scores.map(({ entrant, score_from, games }) => {
    const row = labels.indexOf(entrant);
    return { row, from: score_from, to: score_from + width, share: games / Math.max(1, summary[row].games) };
  });
  const last = scores.at(-1)!;
  const rest =
    last.score_to < last.score_from + width ? '' : ` The last holds all from ${grouped(last.score_from)} up.`;
  const note = `The share of each entrant's games that ended with a score in each band.${rest}`;
  return { kind: 'histograms', title: 'Final scores', note, axis: 'Final score (points)', labels, bands };
}

function sourceChart(summary: readonly SummaryRow[], sources: readonly PointSource[]): Chart {
  return {
    kind: 'stacks',
    title: 'Points by source',
    note: 'The means; their intervals are among the figures below.',
    axis: 'Mean points a game',
    labels: summary.map(({ entrant }) => entrant),
    parts: sources.map((source) => ({
      name: legendOf(source),
      values: summary.map((row) => row[`points_${source.name}`] ?? 0),
    })),
  };
}

function sourceTable(summary: readonly SummaryRow[], sources: readonly PointSource[]): TextTable {
  return {
    header: ['entrant', ...sources.map((source) => legendOf(source))],
    rows: summary.map((row) => [
      row.entrant,
      ...sources.map((source) => estimateText(estimateIn(row, `points_${source.name}`), PLAIN)),
    ]),
  };
}

export function matchTables({ summary, seats, sprt, errorRates, comebacks = [] }: MatchFindings): TextTable[] {
  return [
    summary.length === 1 ? selfPlayTable(summary[0], seats[0]) : summaryTable(summary),
    ...(sprt ? [sprtTable(sprt, errorRates!)] : []),
    gameTable(summary[0]),
    ...comebackTables(comebacks),
  ];
}

export function matchExhibits(found: MatchFindings, rules: Rules): Exhibits {
  const { summary, seats, sprt, sprtTrace = [], errorRates, chances = [], comebacks = [] } = found;
  const sources = sourcesOf(rules).filter((source) => summary.some((row) => row[`points_${source.name}`]));
  const places = seatChart(seats, summary[0].even_win_rate);
  const scoring = [scoreChart(found), sourceChart(summary, sources)];
  // In self-play only the places can differ.
  const charts = summary.length === 1 ? [places, ...scoring] : [winChart(summary), ...scoring, places];
  return {
    charts: [
      ...(sprt ? [sprtChart(sprt, sprtTrace, errorRates!)] : []),
      ...chanceCharts({ chances, comebacks }),
      ...charts,
    ],
    tables: matchTables(found),
    details: { 'Mean points a game, by source': sourceTable(summary, sources) },
  };
}
