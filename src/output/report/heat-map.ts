import type { TopLevelSpec } from 'vega-lite';
import type { HeatChart } from './chart.js';
import { CELLS } from './grid-chart.js';
import type { Layout } from './theme.js';

const WIDEST_CELL = 56;

export function heatSpec({ rowAxis, columnAxis, bands, cells }: HeatChart, { plotWidth }: Layout): TopLevelSpec {
  const values = cells.map(({ row, column, rate, isRough }) => {
    const percent = (100 * rate).toFixed(0);
    return { row, column, rate, text: isRough ? `(${percent})` : percent };
  });
  const axis = { domain: false, ticks: false, labelPadding: 6, labelAngle: 0, format: '~s', formatType: 'number' };
  return {
    width: Math.min(plotWidth, WIDEST_CELL * bands.length),
    height: 30 * bands.length,
    data: { values },
    encoding: {
      y: { field: 'row', type: 'ordinal', scale: { domain: bands.toReversed() }, axis: { ...axis, title: rowAxis } },
      x: { field: 'column', type: 'ordinal', scale: { domain: [...bands] }, axis: { ...axis, title: columnAxis } },
    },
    layer: CELLS,
  };
}
