// A figure against a setting, as a Vega-Lite specification.
import type { TopLevelSpec } from 'vega-lite';
import type { SweepChart } from './chart.js';
import { wrapped } from './lettering.js';
import { colourOf, GREY, plotted, type Layout } from './theme.js';

/** The palette's colours that show best as thin lines. */
const COLOURS = [0, 3, 4, 6, 1, 7].map(colourOf);
const MOST_TICKS = 7;

export function sweepSpec(
  { setting, axis, style, reference, lines }: SweepChart,
  { plotWidth, columns }: Layout,
): TopLevelSpec {
  const values = lines.flatMap(({ points }, line) =>
    points.map((point) => ({ line, at: point.at, ...plotted(point, style) })),
  );
  const tried = lines[0].points.map(({ at }) => at);
  const ticks = tried.length <= MOST_TICKS ? { values: tried } : { tickCount: 5, tickMinStep: 1 };
  const scale = { zero: false, nice: false, padding: 14 };
  const x = {
    field: 'at',
    type: 'quantitative',
    scale,
    axis: { title: setting, format: ',d', labelOverlap: true, ...ticks },
  } as const;
  const y = { field: 'value', type: 'quantitative', scale, title: axis, axis: { tickCount: 6 } } as const;
  const legend = { title: null, labelExpr: 'labels[datum.value]', columns: 1, symbolOpacity: 1 };
  const color = {
    field: 'line',
    type: 'nominal',
    scale: { range: COLOURS },
    legend: lines.length > 1 ? legend : null,
  } as const;
  const interval = { x, y: { ...y, field: 'low' }, y2: { field: 'high' }, color };
  return {
    params: [{ name: 'labels', value: lines.map(({ label }) => wrapped(label, 0.8 * columns)) }],
    width: plotWidth,
    height: 260,
    data: { values },
    layer: [
      {
        data: { values: reference === undefined ? [] : [{ value: reference * style.scale }] },
        mark: { type: 'rule', color: GREY, strokeDash: [4, 3] },
        encoding: { y },
      },
      { mark: { type: 'area', opacity: 0.15 }, encoding: interval },
      { mark: { type: 'rule', strokeWidth: 1.5 }, encoding: interval },
      { mark: 'line', encoding: { x, y, color } },
      { mark: { type: 'circle', size: 40, opacity: 1 }, encoding: { x, y, color } },
    ],
  };
}
