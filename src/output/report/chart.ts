// What a study asks to have drawn. These are plain data, so a study never loads the chart library itself.
import type { Estimate } from '../../core/stats/intervals.js';
import type { Style } from '../figures.js';
import type { TextTable } from '../table.js';

interface Titled {
  readonly title: string;
  /** How to read it. */
  readonly note: string;
}

export interface IntervalPanel {
  readonly axis: string;
  readonly style: Style;
  /** Where a dashed line marks an even result, or no change. */
  readonly reference?: number;
  /** One for each label. */
  readonly estimates: readonly Estimate[];
}

/** A row for each label, with a dot and its interval in each panel. */
export interface IntervalChart extends Titled {
  readonly kind: 'intervals';
  readonly labelAxis: string;
  readonly labels: readonly string[];
  readonly panels: readonly IntervalPanel[];
}

/** A histogram for each label, all on the same axes. */
export interface HistogramChart extends Titled {
  readonly kind: 'histograms';
  readonly axis: string;
  readonly labels: readonly string[];
  readonly bands: readonly { row: number; from: number; to: number; share: number }[];
}

/** A bar for each label, made of up to forty parts. */
export interface StackChart extends Titled {
  readonly kind: 'stacks';
  readonly axis: string;
  readonly labels: readonly string[];
  readonly parts: readonly { name: string; values: readonly number[] }[];
}

/** A figure over the games played, with its interval where it has one. */
export interface PathChart extends Titled {
  readonly kind: 'path';
  readonly axis: string;
  readonly style: Style;
  readonly points: readonly (Estimate & { games: number })[];
  readonly limits?: readonly { value: number; label: string }[];
}

/** Each entrant's win rate against each other one. */
export interface GridChart extends Titled {
  readonly kind: 'grid';
  readonly labels: readonly string[];
  readonly cells: readonly { row: number; column: number; rate: number }[];
}

/** A rate for each pair of bands, which are named by where they begin. */
export interface HeatChart extends Titled {
  readonly kind: 'heat';
  readonly rowAxis: string;
  readonly columnAxis: string;
  readonly bands: readonly number[];
  readonly cells: readonly { row: number; column: number; rate: number; isRough: boolean }[];
}

/** Where each parameter began and ended, as shares of the way through its range. */
export interface ShiftChart extends Titled {
  readonly kind: 'shifts';
  readonly shifts: readonly { label: string; from: number; to: number; text: string }[];
}

/** A figure against a setting, with its intervals: one line, or up to six. */
export interface SweepChart extends Titled {
  readonly kind: 'sweep';
  readonly setting: string;
  readonly axis: string;
  readonly style: Style;
  /** Where a dashed line marks no change. */
  readonly reference?: number;
  readonly lines: readonly { label: string; points: readonly (Estimate & { at: number })[] }[];
}

export type Chart =
  IntervalChart | HistogramChart | StackChart | PathChart | GridChart | HeatChart | ShiftChart | SweepChart;

/** A study's own part of its report. */
export interface Exhibits {
  /** The one that answers the question comes first. */
  readonly charts: readonly Chart[];
  readonly tables: readonly TextTable[];
  /** Long tables, by title, which stay folded until they are opened. */
  readonly details?: Readonly<Record<string, TextTable>>;
}
