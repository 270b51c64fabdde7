import stringWidth from 'string-width';
import type { Config } from 'vega-lite';
import type { Estimate } from '../../core/stats/intervals.js';
import type { Style } from '../figures.js';
import { printable } from '../table.js';

// Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
export const BLUE = '#0072b2';
export const ORANGE = '#d55e00';
export const PALETTE = [BLUE, '#e69f00', '#56b4e9', ORANGE, '#009e73', '#f0e442', '#cc79a7', '#000000'];
export const INK = '#1a1a1a';
export const GREY = '#666666';

export const FONT_SIZE = 12;
const LINE_HEIGHT = 14;
export const PLOT_WIDTH = 520;

const LABEL_COLUMNS = 32;
const LABEL_LINES = 5;

export const CONFIG: Config = {
  font: 'Helvetica, Arial, sans-serif',
  background: '#ffffff',
  padding: 12,
  aria: false,
  view: { stroke: null },
  title: { anchor: 'start', fontSize: 16, color: INK, subtitleColor: GREY, subtitlePadding: 6, offset: 14 },
  axis: {
    labelFontSize: FONT_SIZE,
    titleFontSize: FONT_SIZE,
    titlePadding: 8,
    gridColor: '#e6e6e6',
    labelLimit: 0,
    labelFlush: false,
  },
  legend: { orient: 'bottom', labelFontSize: FONT_SIZE, titleFontSize: FONT_SIZE, columns: 4 },
  text: { fontSize: FONT_SIZE, color: INK },
};

/** An estimate in the units of its axis, such as percent. */
export function plotted({ value, low, high }: Estimate, { scale }: Style): Estimate {
  const scaled = (figure: number | null): number | null => (figure === null ? null : figure * scale);
  return { value: scaled(value), low: scaled(low), high: scaled(high) };
}

/** `text` in lines of up to `columns`, broken after a space or a separator where it has one. */
export function wrapped(text: string, columns = LABEL_COLUMNS): string[] {
  const lines = [''];
  for (const word of printable(text).split(/(?<=[ ,:+/])/)) {
    for (const piece of stringWidth(word) > columns ? [...word] : [word]) {
      if (stringWidth(lines.at(-1) + piece.trimEnd()) > columns) lines.push('');
      lines[lines.length - 1] += piece;
    }
  }
  // Similar labels tend to differ at their ends, so it is the middle that goes.
  if (lines.length > LABEL_LINES) lines.splice(2, lines.length - LABEL_LINES + 1, '…');
  return lines.map((line) => line.trim());
}

/**
 * What a chart needs to have a row for each label. Its data hold the row's number, and the labels are a parameter, so
 * that users' text never becomes a key or part of an expression.
 */
export class Rows {
  readonly params: { name: string; value: string[][] }[];
  readonly step: number;
  private readonly numbers: number[];

  constructor(labels: readonly string[]) {
    const lines = labels.map((label) => wrapped(label));
    this.params = [{ name: 'labels', value: lines }];
    this.step = 12 + LINE_HEIGHT * Math.max(1, ...lines.map(({ length }) => length));
    this.numbers = labels.map((_, row) => row);
  }

  get height(): number {
    return this.step * this.numbers.length;
  }

  /** The y channel. Without a title it has no axis, for a panel beside one that has. */
  channel(title?: string): { field: 'row'; type: 'ordinal'; scale: object; axis: object | null } {
    const axis = {
      title,
      labelExpr: 'labels[datum.value]',
      labelLineHeight: LINE_HEIGHT,
      labelOffset: { expr: `(1 - length(labels[datum.value])) * ${LINE_HEIGHT / 2}` },
      labelPadding: 8,
      ticks: false,
      domain: false,
      maxExtent: 400,
    };
    return { field: 'row', type: 'ordinal', scale: { domain: this.numbers }, axis: title ? axis : null };
  }
}
