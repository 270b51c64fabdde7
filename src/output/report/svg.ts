import { createRequire } from 'node:module';
import stringWidth from 'string-width';
import type * as Vega from 'vega';
import type * as VegaLite from 'vega-lite';
import type { Chart } from './chart.js';
import { histogramSpec, pathSpec } from './curve-charts.js';
import { gridSpec, intervalSpec, shiftSpec, stackSpec } from './row-charts.js';
import { CONFIG, FONT_SIZE, wrapped } from './theme.js';

interface TextMetrics {
  width(item: { fontSize?: number; fontWeight?: unknown }, text: unknown): number;
}

// Both are CommonJS, which `require` loads in half the time that `import` takes.
const require = createRequire(import.meta.url);
const vega = require('vega') as typeof Vega & { textMetrics: TextMetrics };
const { compile } = require('vega-lite') as typeof VegaLite;

// Vega would measure text in the machine's own fonts wherever a canvas package is installed, and the bytes would vary.
vega.textMetrics.width = ({ fontSize = FONT_SIZE }, value) => {
  const text = String(value ?? '');
  const broadLetters = text.match(/[\p{Lu}mw%@&]/gu)?.length ?? 0;
  return fontSize * (0.56 * stringWidth(text) + 0.3 * broadLetters);
};

function specOf(chart: Chart): VegaLite.TopLevelSpec {
  switch (chart.kind) {
    case 'intervals':
      return intervalSpec(chart);
    case 'histograms':
      return histogramSpec(chart);
    case 'stacks':
      return stackSpec(chart);
    case 'path':
      return pathSpec(chart);
    case 'grid':
      return gridSpec(chart);
    case 'shifts':
      return shiftSpec(chart);
  }
}

/** The chart with its title, as an SVG element that also stands alone as a file. */
export async function svgOf(chart: Chart): Promise<string> {
  const title = { text: wrapped(chart.title, 80), subtitle: wrapped(chart.note, 110) };
  const logger = vega.logger(vega.Error);
  const { spec } = compile({ ...specOf(chart), title, config: CONFIG }, { logger });
  const view = new vega.View(vega.parse(spec), { renderer: 'none', logger });
  return view.toSVG().finally(() => view.finalize());
}
