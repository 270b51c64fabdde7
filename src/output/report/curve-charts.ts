// The charts that have two numeric axes, as Vega-Lite specifications.
import type { TopLevelSpec } from 'vega-lite';
import type { HistogramChart, PathChart } from './chart.js';
import { wrapped } from './lettering.js';
import { BLUE, FONT_SIZE, ORANGE, plotted, type Layout } from './theme.js';

export function histogramSpec({ axis, labels, bands }: HistogramChart, { plotWidth, columns }: Layout): TopLevelSpec {
  const vconcat = labels.map((label, row) => ({
    title: { text: wrapped(label, 0.75 * columns), fontSize: FONT_SIZE, offset: 4, frame: 'group' as const },
    width: plotWidth,
    height: 90,
    data: { values: bands.filter((band) => band.row === row) },
    mark: { type: 'rect', color: BLUE, stroke: 'white', strokeWidth: 0.5 } as const,
    encoding: {
      x: {
        field: 'from',
        type: 'quantitative',
        axis: { title: row === labels.length - 1 ? axis : null, grid: false, tickCount: Math.ceil(plotWidth / 62) },
      },
      x2: { field: 'to' },
      y: { field: 'share', type: 'quantitative', axis: { title: 'Its games', format: '~%', tickCount: 3 } },
      y2: { datum: 0 },
    } as const,
  }));
  return { vconcat, resolve: { scale: { x: 'shared', y: 'shared' } } };
}

export function pathSpec(
  { axis, style, points, limits = [] }: PathChart,
  { plotWidth, columns }: Layout,
): TopLevelSpec {
  const values = points.map((point) => ({ games: point.games, ...plotted(point, style) }));
  const x = {
    field: 'games',
    type: 'quantitative',
    scale: { zero: true },
    axis: { title: 'Games played', tickCount: Math.ceil(plotWidth / 104), tickMinStep: 1 },
  } as const;
  const y = {
    field: 'value',
    type: 'quantitative',
    scale: { zero: false, nice: false, padding: 20 },
    title: axis,
  } as const;
  const lines = {
    values: limits.map(({ value, label }) => ({ value: value * style.scale, label: wrapped(label, 0.8 * columns) })),
  };
  return {
    width: plotWidth,
    height: 280,
    data: { values },
    layer: [
      {
        mark: { type: 'area', color: BLUE, opacity: 0.18 },
        encoding: { x, y: { ...y, field: 'low' }, y2: { field: 'high' } },
      },
      { mark: { type: 'line', color: BLUE }, encoding: { x, y } },
      { data: { values: values.slice(-1) }, mark: { type: 'circle', color: BLUE, opacity: 1 }, encoding: { x, y } },
      { data: lines, mark: { type: 'rule', color: ORANGE, strokeDash: [6, 3], strokeWidth: 1.5 }, encoding: { y } },
      {
        data: lines,
        mark: { type: 'text', align: 'left', dx: 6, dy: -9 },
        encoding: { x: { value: 0 }, y, text: { field: 'label' } },
      },
    ],
  };
}
