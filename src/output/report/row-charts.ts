// The charts that have a row for each entrant, variant or parameter, as Vega-Lite specifications.
import type { TopLevelSpec } from 'vega-lite';
import { estimateText } from '../figures.js';
import type { GridChart, IntervalChart, IntervalPanel, ShiftChart, StackChart } from './chart.js';
import { BLUE, GREY, INK, ORANGE, PALETTE, PLOT_WIDTH, plotted, Rows } from './theme.js';

type Layer = Extract<TopLevelSpec, { layer: unknown }>['layer'][number];

const CELL_WIDTH = 30;
const WIDEST_CELL = 64;

/** Each row's `text`, to the right of a plot. */
function textColumn(width: number): Layer {
  return {
    mark: { type: 'text', align: 'left', dx: 10 },
    encoding: { x: { value: width }, text: { field: 'text' } },
  };
}

function panelLayers({ axis, style, reference }: IntervalPanel, width: number): Layer[] {
  const x = {
    type: 'quantitative',
    scale: { zero: false, nice: false, padding: 12 },
    axis: { title: axis, tickCount: Math.ceil(width / 60) },
  } as const;
  const dashed: Layer = {
    data: { values: [{ value: (reference ?? 0) * style.scale }] },
    mark: { type: 'rule', color: GREY, strokeDash: [4, 3] },
    encoding: { x: { ...x, field: 'value' }, y: { value: 0 }, y2: { value: 'height' } },
  };
  return [
    ...(reference === undefined ? [] : [dashed]),
    {
      mark: { type: 'rule', color: BLUE, strokeWidth: 2.5 },
      encoding: { x: { ...x, field: 'low' }, x2: { field: 'high' } },
    },
    { mark: { type: 'circle', color: BLUE, size: 60, opacity: 1 }, encoding: { x: { ...x, field: 'value' } } },
    textColumn(width),
  ];
}

export function intervalSpec({ labelAxis, labels, panels }: IntervalChart): TopLevelSpec {
  const rows = new Rows(labels);
  const width = panels.length === 1 ? PLOT_WIDTH - 100 : 190;
  const hconcat = panels.map((panel, index) => {
    const values = panel.estimates.map((estimate, row) => ({
      row,
      ...plotted(estimate, panel.style),
      text: estimateText(estimate, panel.style),
    }));
    const encoding = { y: rows.channel(index === 0 ? labelAxis : undefined) };
    return { width, height: rows.height, data: { values }, encoding, layer: panelLayers(panel, width) };
  });
  return { params: rows.params, hconcat };
}

export function stackSpec({ axis, labels, parts }: StackChart): TopLevelSpec {
  const rows = new Rows(labels);
  const names = parts.map(({ name }) => name);
  return {
    params: rows.params,
    width: PLOT_WIDTH,
    height: rows.height + 8 * labels.length,
    data: {
      values: parts.flatMap(({ name, values }, order) => values.map((value, row) => ({ row, name, order, value }))),
    },
    mark: { type: 'bar', stroke: 'white', height: 24 },
    encoding: {
      y: rows.channel('Entrant'),
      x: { field: 'value', type: 'quantitative', axis: { title: axis, tickCount: 8 } },
      color: { field: 'name', title: 'Source', scale: { domain: names, range: PALETTE } },
      order: { field: 'order' },
    },
  };
}

/** The columns are headed by the rows' numbers, since twenty names would not fit across. */
export function gridSpec({ labels, cells }: GridChart): TopLevelSpec {
  const rows = new Rows(labels.map((label, row) => `${row + 1}. ${label}`));
  const cellWidth = Math.max(CELL_WIDTH, Math.min(WIDEST_CELL, Math.floor(PLOT_WIDTH / labels.length)));
  const decimals = cellWidth > 44 ? 1 : 0;
  return {
    params: rows.params,
    width: cellWidth * labels.length,
    height: rows.height,
    data: { values: cells.map((cell) => ({ ...cell, text: (100 * cell.rate).toFixed(decimals) })) },
    encoding: {
      y: rows.channel('Entrant, by rank'),
      x: {
        field: 'column',
        type: 'ordinal',
        scale: { domain: labels.map((_, column) => column) },
        axis: { title: 'Opponent, by rank', orient: 'top', labelAngle: 0, labelExpr: 'datum.value + 1', domain: false },
      },
    },
    layer: [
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
    ],
  };
}

export function shiftSpec({ shifts }: ShiftChart): TopLevelSpec {
  const rows = new Rows(shifts.map(({ label }) => label));
  const width = PLOT_WIDTH - 100;
  const x = {
    type: 'quantitative',
    scale: { domain: [0, 1] as number[] },
    axis: { title: 'Place within its bounds', format: '%', values: [0, 0.25, 0.5, 0.75, 1] as number[] },
  } as const;
  const legend = { field: 'key', title: null };
  return {
    params: rows.params,
    width,
    height: rows.height,
    data: { values: shifts.map(({ from, to, text }, row) => ({ row, start: from, tuned: to, text })) },
    encoding: { y: rows.channel('Parameter') },
    layer: [
      { mark: { type: 'rule', color: GREY }, encoding: { x: { ...x, field: 'start' }, x2: { field: 'tuned' } } },
      {
        transform: [{ fold: ['start', 'tuned'] }],
        mark: { type: 'point', filled: true, size: 70, opacity: 1 },
        encoding: {
          x: { ...x, field: 'value' },
          color: { ...legend, scale: { range: [ORANGE, BLUE] } },
          shape: { ...legend, scale: { range: ['diamond', 'circle'] } },
        },
      },
      textColumn(width),
    ],
  };
}
