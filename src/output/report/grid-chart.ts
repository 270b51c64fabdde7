// The head-to-head grid, as a Vega-Lite specification.
import type { TopLevelSpec } from 'vega-lite';
import type { GridChart } from './chart.js';
import { wrapped } from './lettering.js';
import { Rows, type Layer } from './rows.js';
import { FONT_SIZE, INK, LINE_HEIGHT, NARROW, PLOT_WIDTH, WIDE, type Layout } from './theme.js';

const CELL_WIDTH = 30;
const WIDEST_CELL = 64;

/** Squares coloured by their `rate`, each with its `text`. */
export const CELLS: Layer[] = [
  {
    mark: { type: 'rect', stroke: 'white' },
    encoding: {
      // Both ends are light enough to read black figures on.
      color: {
        field: 'rate',
        type: 'quantitative',
        scale: { domain: [0, 0.5, 1], range: ['#ee8a3c', '#f2f2f2', '#4ba3d9'], interpolate: 'rgb' },
        legend: null,
      },
    },
  },
  { mark: { type: 'text', color: INK }, encoding: { text: { field: 'text' } } },
];

/**
 * The columns are headed by the rows' numbers, since twenty names would not fit across, and those that still do not fit
 * go in a further block below. In the narrow layout the rows have only numbers too, and a key names them.
 */
export function gridSpec({ labels, cells }: GridChart, layout: Layout): TopLevelSpec {
  const isNarrow = layout === NARROW;
  const numbered = labels.map((label, row) => `${row + 1}. ${label}`);
  const rows = new Rows(isNarrow ? labels.map((_, row) => `${row + 1}`) : numbered, WIDE, []);
  const blocks = Math.ceil(labels.length / (isNarrow ? 10 : 20));
  const across = Math.ceil(labels.length / blocks);
  const cellWidth = Math.max(CELL_WIDTH, Math.min(WIDEST_CELL, Math.floor((isNarrow ? 300 : PLOT_WIDTH) / across)));
  const decimals = cellWidth > 44 ? 1 : 0;
  const vconcat = Array.from({ length: blocks }, (_, block) => {
    const domain = [...labels.keys()].slice(block * across, (block + 1) * across);
    const values = cells
      .filter(({ column }) => domain.includes(column))
      .map((cell) => ({ ...cell, text: (100 * cell.rate).toFixed(decimals) }));
    const axis = {
      title: 'Opponent, by rank',
      orient: 'top',
      labelAngle: 0,
      labelExpr: 'datum.value + 1',
      domain: false,
    } as const;
    const x = { field: 'column', type: 'ordinal', scale: { domain }, axis } as const;
    const encoding = { x, y: rows.channel('Entrant, by rank') };
    return { width: cellWidth * domain.length, height: rows.height, data: { values }, encoding, layer: CELLS };
  });
  const lines = numbered.flatMap((label) => wrapped(label, layout.columns));
  const key = { text: lines, fontSize: FONT_SIZE, fontWeight: 'normal', lineHeight: LINE_HEIGHT + 2 } as const;
  return { params: rows.params, vconcat: isNarrow ? [{ title: key, vconcat }] : vconcat };
}
