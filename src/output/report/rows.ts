import type { TopLevelSpec } from 'vega-lite';
import { columnsOf, wrapped } from './lettering.js';
import { GREY, LINE_HEIGHT, NARROW, type Layout } from './theme.js';

export type Layer = Extract<TopLevelSpec, { layer: unknown }>['layer'][number];

/** A narrow plot has no labels beside it, so it takes nearly the whole width. */
const NARROW_WIDTH = 336;

/**
 * What a chart needs to have a row for each label: beside the row in the wide layout, and above it in the narrow one.
 * Its data hold the row's number, and the labels are a parameter, so that users' text never becomes a key or part of an
 * expression.
 */
export class Rows {
  readonly params: { name: string; value: string[][] }[];
  readonly height: number;
  private readonly lines: string[][];
  private readonly isNarrow: boolean;
  /** How far each row's marks are from the top, in the narrow layout. */
  private readonly depths: number[] = [];

  /** `texts` are the rows' figures, and `room` is the height that a row's marks need. */
  constructor(
    labels: readonly string[],
    layout: Layout,
    private readonly texts: readonly string[],
    private readonly room = LINE_HEIGHT,
  ) {
    this.isNarrow = layout === NARROW;
    this.lines = labels.map((label, row) => {
      if (!this.isNarrow) return wrapped(label);
      const lines = wrapped(label, layout.columns - 1);
      // The figure is flush right, on the label's last line if there is room.
      return columnsOf(`${lines.at(-1)} ${texts[row] ?? ''}`) > layout.columns ? [...lines, ''] : lines;
    });
    this.params = [{ name: 'labels', value: this.lines }];
    let depth = 0;
    for (const { length } of this.lines) {
      depth += 14 + LINE_HEIGHT * length + room;
      this.depths.push(depth - room / 2);
    }
    const step = 12 + Math.max(room, ...this.lines.map(({ length }) => LINE_HEIGHT * length));
    this.height = this.isNarrow ? depth + 6 : step * labels.length;
  }

  /** The plot's width, given what it is in the wide layout. */
  width(wide: number): number {
    return this.isNarrow ? NARROW_WIDTH : wide;
  }

  /** What places a datum in a row. */
  at(row: number): { row: number } {
    return { row: this.isNarrow ? this.depths[row] : row };
  }

  /** The y channel. Without a title it has no axis, for a panel beside one that has. */
  channel(title?: string): {
    field: 'row';
    type: 'ordinal' | 'quantitative';
    scale: object | null;
    axis: object | null;
  } {
    if (this.isNarrow) return { field: 'row', type: 'quantitative', scale: null, axis: null };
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
    const domain = this.lines.map((_, row) => row);
    return { field: 'row', type: 'ordinal', scale: { domain }, axis: title ? axis : null };
  }

  /** The layer that writes the rows' figures, and their labels where no axis does. */
  lettering(width: number): Layer {
    if (!this.isNarrow) {
      return {
        data: { values: this.texts.map((text, row) => ({ row, text })) },
        mark: { type: 'text', align: 'left', dx: 10 },
        encoding: { x: { value: width }, text: { field: 'text' } },
      };
    }
    const values = this.lines.flatMap((lines, row) => {
      const bottom = this.depths[row] - this.room / 2;
      return [
        { row: bottom - LINE_HEIGHT * lines.length, x: 0, text: lines },
        { row: bottom - LINE_HEIGHT, x: width, text: this.texts[row] ?? '' },
      ];
    });
    return {
      data: { values },
      mark: {
        type: 'text',
        x: { expr: 'datum.x' },
        align: { expr: "datum.x ? 'right' : 'left'" },
        baseline: 'top',
        lineHeight: LINE_HEIGHT,
      },
      encoding: { text: { field: 'text' } },
    };
  }

  /** A dashed line down the plot at `value`. In the narrow layout it stops short of the labels. */
  dashes(x: object, value: number): Layer {
    const spans = this.isNarrow ? this.depths.map((depth) => [depth - 7, depth + 7]) : [[0, this.height]];
    return {
      data: { values: spans.map(([top, bottom]) => ({ value, top, bottom })) },
      mark: { type: 'rule', color: GREY, strokeDash: [4, 3] },
      encoding: {
        x: { ...x, field: 'value' },
        y: { value: { expr: 'datum.top' } },
        y2: { value: { expr: 'datum.bottom' } },
      },
    };
  }
}
