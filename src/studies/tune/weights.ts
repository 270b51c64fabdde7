// What a fit says of each line.
import { ruleOf } from '../../core/playbook/line.js';
import { estimateIn, withInterval, type WithInterval } from '../../core/stats/columns.js';
import { counted, intervalText, listed, PERCENT, WHOLE } from '../../output/figures.js';
import type { Chart, Exhibits } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import type { NamedLine } from './fitted-lines.js';
import { validationChart, validationTable } from './report.js';
import type { TraceRow } from './search.js';
import type { Values } from './space.js';
import type { ValidationRow } from './validation.js';

export interface WeightRow extends WithInterval<'weight'> {
  line: string;
  /** Its weight before the fit; none for a line that was found. */
  start: number | null;
  /** `unclear` cannot be told from 0, `idle` never told two moves apart, and `fixed` was not fitted. */
  status: 'clear' | 'unclear' | 'idle' | 'fixed' | 'unfinished';
  /** What follows the weight in the line. */
  rule: string;
}

interface FitFindings {
  readonly weights: readonly WeightRow[];
  readonly improved: boolean;
  readonly validation: readonly ValidationRow[];
  readonly trace: readonly TraceRow[];
}

const MOST_NAMED = 13;
const NOTES = { clear: '', unclear: 'may be 0', idle: 'never decided', fixed: 'fixed', unfinished: '' };

function statusOf({ origin, interval }: NamedLine, isDone: boolean): WeightRow['status'] {
  if (origin === 'fixed') return 'fixed';
  if (!interval) return isDone ? 'idle' : 'unfinished';
  return interval[0] > 0 || interval[1] < 0 ? 'clear' : 'unclear';
}

export function weightRow(line: NamedLine, start: Values, isDone: boolean): WeightRow {
  const { name, weight, interval, origin } = line;
  // The weight is rounded, and its interval must hold it.
  const low = interval ? Math.min(weight, Math.floor(interval[0] * 10) / 10) : null;
  const high = interval ? Math.max(weight, Math.ceil(interval[1] * 10) / 10) : null;
  return {
    line: name,
    ...withInterval('weight', { value: weight, low, high }),
    start: origin === 'found' ? null : origin === 'fixed' ? weight : Number(start[name]),
    status: statusOf({ ...line, interval: interval && [low!, high!] }, isDone),
    rule: ruleOf(line).trim(),
  };
}

/** `worth` is the points that a weight of 1 stands for. */
export function weightsVerdict(rows: readonly WeightRow[], worth: number, discover: number): string[] {
  const named = (status: WeightRow['status']): string[] =>
    rows.filter((row) => row.status === status).map(({ line }) => line);
  const [unclear, idle] = [named('unclear'), named('idle')];
  const found = rows.filter(({ start }) => start === null).length;
  const points = Number((100 * worth).toPrecision(2));
  return [
    discover > 0 && `The search found ${found > 0 ? counted(found, 'line') : 'no line'} of the ${discover} allowed.`,
    unclear.length > 0 && `Cannot be told from 0: ${listed(unclear, MOST_NAMED)}.`,
    idle.length > 0 && `Never told two moves apart, and so not fitted: ${listed(idle, MOST_NAMED)}.`,
    worth > 0 && `A fitted weight of 100 stands for about ${points} ${points === 1 ? 'point' : 'points'} of lead.`,
  ].filter((sentence) => sentence !== false);
}

function weightsTable({ weights, improved }: FitFindings): TextTable {
  const rows = weights.map((row) => [
    row.line,
    String(row.start ?? 'new'),
    String(row.weight),
    intervalText(estimateIn(row, 'weight'), WHOLE),
    NOTES[row.status],
  ]);
  const columns = improved ? ['start', 'fitted'] : ['start (kept)', 'fitted (not kept)'];
  return { header: ['line', ...columns, '95% interval', 'note'], rows };
}

export function fitTables(found: FitFindings): TextTable[] {
  return [...(found.weights.length > 0 ? [weightsTable(found)] : []), validationTable(found)];
}

export function fitExhibits(found: FitFindings, isMeasured: boolean): Exhibits {
  const fitted = found.weights.filter(({ weight_low }) => weight_low !== null);
  const weights: Chart = {
    kind: 'intervals',
    title: 'The fitted weights',
    note: 'With 95% intervals, each for its own line. One that crosses the dashed line cannot be told from 0.',
    labelAxis: 'Line',
    labels: fitted.map(({ line }) => line),
    panels: [{ axis: 'Weight', style: WHOLE, reference: 0, estimates: fitted.map((row) => estimateIn(row, 'weight')) }],
  };
  const curve: Chart = {
    kind: 'path',
    title: 'The learning curve',
    note: isMeasured
      ? 'How the lines of some steps did against the start, and any other opponents, with 95% intervals.'
      : "How the lines of each step did in that step's own games, with 95% intervals.",
    axis: 'Games won (%)',
    style: PERCENT,
    points: found.trace.map((row) => ({ games: row.games, ...estimateIn(row, 'win_rate') })),
  };
  return {
    charts: [
      ...(fitted.length > 0 ? [weights] : []),
      ...(found.trace.length > 0 ? [curve] : []),
      validationChart(found),
    ],
    tables: fitTables(found),
  };
}
