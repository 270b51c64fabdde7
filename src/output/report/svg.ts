import type * as VegaLite from 'vega-lite';
import type { Chart } from './chart.js';
import { histogramSpec, pathSpec } from './curve-charts.js';
import { gridSpec } from './grid-chart.js';
import { heatSpec } from './heat-map.js';
import { columnsOf, LETTER, wrapped } from './lettering.js';
import { intervalSpec, shiftSpec, stackSpec } from './row-charts.js';
import { sweepSpec } from './sweep-chart.js';
import { CONFIG, FONT_SIZE, type Layout } from './theme.js';
import { vega } from './vega.js';

// Text is measured as `wrapped` measures it, and never in the machine's own fonts, by which the bytes would vary.
vega.textMetrics.width = ({ fontSize = FONT_SIZE }, text) => fontSize * LETTER * columnsOf(String(text ?? ''));

function specOf(chart: Chart, layout: Layout): VegaLite.TopLevelSpec {
  switch (chart.kind) {
    case 'intervals':
      return intervalSpec(chart, layout);
    case 'histograms':
      return histogramSpec(chart, layout);
    case 'stacks':
      return stackSpec(chart, layout);
    case 'path':
      return pathSpec(chart, layout);
    case 'sweep':
      return sweepSpec(chart, layout);
    case 'grid':
      return gridSpec(chart, layout);
    case 'heat':
      return heatSpec(chart, layout);
    case 'shifts':
      return shiftSpec(chart, layout);
  }
}

/** The chart with its title, as an SVG element that also stands alone as a file. */
export async function svgOf(chart: Chart, layout: Layout): Promise<string> {
  const { columns, padding } = layout;
  const title = { text: wrapped(chart.title, 0.73 * columns), subtitle: wrapped(chart.note, columns, Infinity) };
  const logger = vega.logger(vega.Error);
  const { spec } = vega.compile({ ...specOf(chart, layout), title, padding, config: CONFIG }, { logger });
  const view = new vega.View(vega.parse(spec), { renderer: 'none', logger });
  return view.toSVG().finally(() => view.finalize());
}
