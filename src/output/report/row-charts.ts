// The charts that have a row for each entrant, variant or parameter, as Vega-Lite specifications.
import type { TopLevelSpec } from 'vega-lite';
import { estimateText } from '../figures.js';
import type { IntervalChart, IntervalPanel, ShiftChart, StackChart } from './chart.js';
import { columnsOf, wrapped } from './lettering.js';
import { Rows, type Layer } from './rows.js';
import { BLUE, colourOf, GREY, NARROW, ORANGE, PLOT_WIDTH, plotted, type Layout } from './theme.js';

const BAR_HEIGHT = 22;
/** What a legend's entry takes besides its name, in letters. */
const SWATCH_COLUMNS = 5;

function panelLayers({ axis, style, reference }: IntervalPanel, rows: Rows, width: number): Layer[] {
  const x = {
    type: 'quantitative',
    scale: { zero: false, nice: false, padding: 12 },
    axis: { title: axis, tickCount: Math.ceil(width / 60) },
  } as const;
  return [
    ...(reference === undefined ? [] : [rows.dashes(x, reference * style.scale)]),
    {
      mark: { type: 'rule', color: BLUE, strokeWidth: 2.5 },
      encoding: { x: { ...x, field: 'low' }, x2: { field: 'high' } },
    },
    { mark: { type: 'circle', color: BLUE, size: 60, opacity: 1 }, encoding: { x: { ...x, field: 'value' } } },
    rows.lettering(width),
  ];
}

export function intervalSpec({ labelAxis, labels, panels }: IntervalChart, layout: Layout): TopLevelSpec {
  const rowsOfPanels = panels.map(({ estimates, style }) => {
    const texts = estimates.map((estimate) => estimateText(estimate, style));
    return new Rows(labels, layout, texts);
  });
  const plots = panels.map((panel, index) => {
    const rows = rowsOfPanels[index];
    const width = rows.width(panels.length === 1 ? PLOT_WIDTH - 100 : 190);
    const values = panel.estimates.map((estimate, row) => ({ ...rows.at(row), ...plotted(estimate, panel.style) }));
    const encoding = { y: rows.channel(index === 0 ? labelAxis : undefined) };
    return { width, height: rows.height, data: { values }, encoding, layer: panelLayers(panel, rows, width) };
  });
  return layout === NARROW ? { vconcat: plots } : { params: rowsOfPanels[0].params, hconcat: plots };
}

export function stackSpec({ axis, labels, parts }: StackChart, layout: Layout): TopLevelSpec {
  const rows = new Rows(labels, layout, [], BAR_HEIGHT + 2);
  const width = rows.width(PLOT_WIDTH);
  const names = parts.map(({ name }) => wrapped(name, 40));
  const entryColumns = SWATCH_COLUMNS + Math.max(0, ...names.flat().map(columnsOf));
  const columns = Math.max(1, Math.floor((layout === NARROW ? layout.columns : 80) / entryColumns));
  const ends = labels.map(() => 0);
  const values = parts.flatMap((part, order) =>
    part.values.map((value, row) => ({ ...rows.at(row), order, from: ends[row], to: (ends[row] += value) })),
  );
  const bars: Layer = {
    mark: { type: 'bar', orient: 'horizontal', stroke: 'white', strokeWidth: 0.5, size: BAR_HEIGHT },
    encoding: {
      x: { field: 'from', type: 'quantitative', axis: { title: axis, tickCount: Math.ceil(width / 65) } },
      x2: { field: 'to' },
      color: {
        field: 'order',
        type: 'nominal',
        scale: { domain: parts.map((_, order) => order), range: parts.map((_, order) => colourOf(order)) },
        legend: { title: 'Source', labelExpr: 'names[datum.value]', columns, symbolLimit: 0, rowPadding: 4 },
      },
    },
  };
  return {
    params: [...rows.params, { name: 'names', value: names }],
    width,
    height: rows.height,
    data: { values },
    encoding: { y: rows.channel('Entrant') },
    layer: [bars, rows.lettering(width)],
  };
}

export function shiftSpec({ shifts }: ShiftChart, layout: Layout): TopLevelSpec {
  const rows = new Rows(
    shifts.map(({ label }) => label),
    layout,
    shifts.map(({ text }) => text),
  );
  const width = rows.width(PLOT_WIDTH - 100);
  const x = {
    type: 'quantitative',
    scale: { domain: [0, 1] as number[] },
    axis: {
      title: 'Place within its bounds',
      format: '%',
      labelFlush: true,
      values: [0, 0.25, 0.5, 0.75, 1] as number[],
    },
  } as const;
  const legend = { field: 'key', title: null };
  return {
    params: rows.params,
    width,
    height: rows.height,
    data: { values: shifts.map(({ from, to }, row) => ({ ...rows.at(row), start: from, tuned: to })) },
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
      rows.lettering(width),
    ],
  };
}
