// variants --adapt, for playbooks: their weights under each variant, and which of them moved.
import { estimateIn, withInterval, type WithInterval } from '../../core/stats/columns.js';
import type { Estimate } from '../../core/stats/intervals.js';
import { criticalValue } from '../../core/stats/normal.js';
import { total } from '../../core/stats/total.js';
import { counted, estimateText, listed, WHOLE, type Style } from '../../output/figures.js';
import type { TextTable } from '../../output/table.js';
import type { NamedLine } from '../tune/fitted-lines.js';
import type { Contender } from './lineup.js';

/** One fit of one playbook under one variant. */
export interface Refit {
  readonly lines: readonly NamedLine[];
  /** The points that a weight of 1 stands for; none where the weights are set against a base. */
  readonly worth?: number;
}

/** A playbook's refits, by variant and then by fit. Variants that are the same game share a list. */
export interface Refitted {
  readonly entrant: string;
  readonly refits: readonly (readonly Refit[])[];
}

export interface AdaptedRow extends WithInterval<'weight' | 'weight_change'> {
  variant: string;
  entrant: string;
  line: string;
  /** Whether the change is clear, allowing for all the lines and variants. */
  moved: boolean;
}

/** A weight as one fit has it, and its standard error: none, if the line was not fitted. */
interface Reading {
  readonly value: number;
  readonly error: number;
}

const ALPHA = 0.05;
const MOST_NAMED = 5;
const MOST_LISTED = 10;
const CHANGE: Style = { ...WHOLE, signed: true };

/** Fits with no base each choose a unit, so theirs are put in that of the base's first. */
function readingsOf(refits: readonly Refit[], place: number, unit?: number): Reading[] {
  return refits.map(({ lines, worth }) => {
    const { weight, interval } = lines[place];
    if (!interval) return { value: weight, error: 0 };
    const scale = worth && unit ? worth / unit : 1;
    return { value: weight * scale, error: ((interval[1] - interval[0]) * scale) / (2 * criticalValue(Infinity)) };
  });
}

/**
 * The fits' mean. Its interval is the wider of what their own errors say and what their scatter does. So few fits say
 * little of the far tails, so a smaller `alpha` only takes the larger error further.
 */
function meanOf(readings: readonly Reading[], alpha = ALPHA): Estimate {
  const count = readings.length;
  const value = total(readings.map((each) => each.value)) / count;
  const own = Math.sqrt(total(readings.map(({ error }) => error * error))) / count;
  if (own === 0) return { value, low: null, high: null };
  const squares = total(readings.map((each) => (each.value - value) * (each.value - value)));
  const scatter = count > 1 ? Math.sqrt(squares / (count * (count - 1))) : 0;
  const half = Math.max(
    criticalValue(Infinity, alpha) * Math.max(own, scatter),
    criticalValue(Math.max(1, count - 1)) * scatter,
  );
  return { value, low: value - half, high: value + half };
}

const tenths = ({ value, low, high }: Estimate): Estimate => ({
  value: Math.round(value! * 10) / 10,
  low: low && Math.floor(low * 10) / 10,
  high: high && Math.ceil(high * 10) / 10,
});

export function adaptedRows(playbooks: readonly Refitted[], lineup: readonly Contender[]): AdaptedRow[] {
  const comparisons = total(playbooks.map(({ refits }) => (new Set(refits).size - 1) * refits[0][0].lines.length));
  return lineup.flatMap(({ name: variant }, index) =>
    playbooks.flatMap(({ entrant, refits }) => {
      const [{ lines, worth }] = refits[0];
      return lines.map(({ name: line }, place): AdaptedRow => {
        const [base, own] = [0, index].map((each) => readingsOf(refits[each], place, worth));
        const changes = own.map(({ value, error }, fit) => ({
          value: value - base[fit].value,
          error: Math.sqrt(error * error + base[fit].error * base[fit].error),
        }));
        const isBase = refits[index] === refits[0];
        // Where a line never decides, any weight would do, so it has moved if it matters on the other side.
        const [idleInBase, idleHere] = [base, own].map((readings) => readings.every(({ error }) => error === 0));
        const { low, high } = meanOf(idleInBase ? own : idleHere ? base : changes, ALPHA / Math.max(1, comparisons));
        return {
          ...{ variant, entrant, line },
          ...withInterval('weight', tenths(meanOf(own))),
          ...withInterval('weight_change', isBase ? { value: 0, low: 0, high: 0 } : tenths(meanOf(changes))),
          moved: !isBase && low !== null && (low > 0 || high! < 0),
        };
      });
    }),
  );
}

function clearness({ weight_change: change, weight_change_high: high }: AdaptedRow): number {
  return Math.abs(change!) / (high! - change!);
}

function movedAmong(rows: readonly AdaptedRow[]): AdaptedRow[] {
  return rows.filter((row) => row.moved).sort((a, b) => clearness(b) - clearness(a));
}

function wasIdle(row: AdaptedRow, rows: readonly AdaptedRow[]): boolean {
  return rows.find(({ entrant, line }) => entrant === row.entrant && line === row.line)!.weight_low === null;
}

/** The variant whose lines moved most is told in full. */
function movedSentences(rows: readonly AdaptedRow[]): string[] {
  const moved = movedAmong(rows);
  if (moved.length === 0) return ["Allowing for all the comparisons, no line's weight clearly moves."];
  const isOne = rows.every(({ entrant }) => entrant === rows[0].entrant);
  const nameOf = ({ entrant, line }: AdaptedRow): string => (isOne ? line : `${entrant}'s ${line}`);
  const [{ variant }] = moved;
  const own = moved.filter((row) => row.variant === variant);
  const told = own.slice(0, MOST_NAMED).map((row) => {
    if (row.weight_low === null) return `${nameOf(row)}, which no longer decides any move`;
    if (wasIdle(row, rows))
      return `${nameOf(row)}, which comes into play at ${estimateText(estimateIn(row, 'weight'), WHOLE)}`;
    return `${nameOf(row)} by ${estimateText(estimateIn(row, 'weight_change'), CHANGE)}`;
  });
  const others = [...new Set(moved.map(nameOf))].filter((name) => !own.slice(0, MOST_NAMED).map(nameOf).includes(name));
  const variants = new Set(moved.map((row) => row.variant)).size;
  return [
    `With ${variant}, ${told.length === 1 ? 'this line moves' : 'these lines move'}: ${told.join('; ')}.`,
    ...(others.length > 0 ? [`Also moved, with that or another variant: ${listed(others, MOST_LISTED)}.`] : []),
    ...(variants > 1 ? [`Lines move with ${counted(variants, 'variant')}, and adapted.csv has them all.`] : []),
  ];
}

export function withRefits<Found extends { verdict: string }>(
  found: Found,
  adapted: AdaptedRow[],
): Found & { adapted: AdaptedRow[] } {
  return { ...found, verdict: [found.verdict, ...movedSentences(adapted)].join('\n'), adapted };
}

/** Each variant's clearest moves; nothing, if no line moved. */
export function movedTables(rows: readonly AdaptedRow[] = []): TextTable[] {
  const cellsOf = (row: AdaptedRow): string[] => {
    if (row.weight_low === null) return ['', 'decides no move'];
    const change = wasIdle(row, rows) ? 'comes into play' : estimateText(estimateIn(row, 'weight_change'), CHANGE);
    return [estimateText(estimateIn(row, 'weight'), WHOLE), change];
  };
  const listing = [...new Set(rows.map(({ variant }) => variant))].flatMap((variant) => {
    const moved = movedAmong(rows.filter((row) => row.variant === variant));
    const told = moved.slice(0, MOST_LISTED).map((row) => [variant, row.entrant, row.line, ...cellsOf(row)]);
    const rest = moved.length - told.length;
    return rest > 0 ? [...told, [variant, '', `and ${rest} more in adapted.csv`, '', '']] : told;
  });
  return listing.length > 0
    ? [{ header: ['variant', 'entrant', 'line that moved', 'weight', 'change'], rows: listing }]
    : [];
}
