import { estimateIn } from '../../core/stats/columns.js';
import type { Estimate } from '../../core/stats/intervals.js';
import type { Finding, WorthRow } from '../../core/worth/rows.js';
import { counted, estimateText, intervalText, listed, PERCENT, POINTS, valueText } from '../../output/figures.js';
import type { Chart, Exhibits } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';

const MOST_NAMED = 6;
const AS_A_WHOLE = 'The intervals of the changes in win rate hold for all the lines at once, 19 times in 20.';

interface Found {
  readonly lines: readonly WorthRow[];
}

const change = (row: WorthRow): Estimate => estimateIn(row, 'win_rate_change');
const isSampled = (rows: readonly WorthRow[]): boolean => rows.some((row) => row.changes_rate !== null);

/** The lines that were played, the most valuable first. */
function ranked({ lines }: Found): WorthRow[] {
  return lines.filter(({ weight }) => weight !== 0).sort((a, b) => b.win_rate_change! - a.win_rate_change!);
}

function linesTable(rows: readonly WorthRow[]): TextTable {
  const columns: Record<string, (row: WorthRow) => string> = {
    line: ({ line }) => line,
    weight: ({ weight }) => String(weight),
    ...(isSampled(rows) && { 'changes the move': (row) => estimateText(estimateIn(row, 'changes_rate'), PERCENT) }),
    'adds, % points': (row) => estimateText(change(row), POINTS),
    finding: ({ finding }) => finding,
  };
  return { header: Object.keys(columns), rows: rows.map((row) => Object.values(columns).map((cell) => cell(row))) };
}

/** A line that only breaks a tie can leave many moves level. */
function movesText(moves: string): string {
  const [first, ...others] = moves.split(' or ');
  return others.length > 1 ? `${first} or ${others.length} others` : moves;
}

function examplesTables(rows: readonly WorthRow[]): TextTable[] {
  const cells = rows.flatMap(({ line, example, move_with, move_without }) =>
    example === null ? [] : [[line, movesText(move_with!), movesText(move_without!), example]],
  );
  return cells.length > 0 ? [{ header: ['line', 'with it', 'without it', 'where it decides'], rows: cells }] : [];
}

/** The figures come last, where a terminal leaves them in sight. */
export function worthTables(found: Found): TextTable[] {
  const rows = ranked(found);
  return [...examplesTables(rows), linesTable(rows)];
}

export function worthExhibits(found: Found): Exhibits {
  const rows = ranked(found);
  const rates = { axis: 'Moves changed (% of choices)', style: PERCENT, reference: 0 };
  const chart: Chart = {
    kind: 'intervals',
    title: 'What each line is worth',
    note: `The win rate with the line, less the rate without it, on the same deals. ${AS_A_WHOLE}`,
    labelAxis: 'Line',
    labels: rows.map(({ line, finding }) => (finding.startsWith('never') ? `${line} (${finding})` : line)),
    panels: [
      { axis: 'Win rate added (percentage points)', style: POINTS, reference: 0, estimates: rows.map(change) },
      ...(isSampled(rows) ? [{ ...rates, estimates: rows.map((row) => estimateIn(row, 'changes_rate')) }] : []),
    ],
  };
  const [examples] = examplesTables(rows);
  return {
    charts: [chart],
    tables: [linesTable(rows)],
    details: examples && { 'A position where each line decides': examples },
  };
}

function headline(rows: readonly WorthRow[], entrant: string): string {
  const clear = rows.filter(({ finding }) => finding === 'helps' || finding === 'hurts');
  if (clear.length === 0) return `No line clearly changes the win rate of ${entrant} in these games.`;
  const most = clear.reduce((a, b) => (Math.abs(b.win_rate_change!) > Math.abs(a.win_rate_change!) ? b : a));
  const interval = `${rows.length > 1 ? 'joint ' : ''}95% interval ${intervalText(change(most), POINTS)}`;
  const figure = `${valueText(change(most), POINTS)} percentage points (${interval})`;
  return `${most.line} ${most.finding}${clear.length > 1 ? ' most' : ''}: it changes the win rate of ${entrant} by ${figure}.`;
}

/** Line one is the headline. */
export function worthVerdict(found: Found, entrant: string, sampledGames: number): string {
  const rows = ranked(found);
  const group = (finding: Finding, title: string, among = rows): string | false => {
    const members = among.filter((row) => row.finding === finding).map(({ line }) => line);
    return members.length > 0 && `${title}: ${listed(members, MOST_NAMED)}.`;
  };
  const paragraphs = [
    [headline(rows, entrant)],
    [
      group('helps', 'Clearly helping'),
      group('hurts', 'Clearly hurting', rows.toReversed()),
      group('unclear', 'Too close to call'),
    ],
    [
      group('never mattered', 'Applied, but never mattered'),
      group('never applied', 'Never applied'),
      group('changed no game', 'Changed no game'),
      group('already 0', 'Already 0, and so not played', [...found.lines]),
    ],
    [
      rows.length > 1 && AS_A_WHOLE,
      sampledGames > 0 && `Moves were counted in the first ${counted(sampledGames, 'game')}.`,
    ],
  ];
  return paragraphs
    .map((sentences) => sentences.filter(Boolean).join(' '))
    .filter(Boolean)
    .join('\n');
}
