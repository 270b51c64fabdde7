// Joins Vega and Vega-Lite into one module, since loading their hundreds would take longer than drawing with them.
import { bundlePackages } from './build-vendor.js';

const ENTRY = `export { Error, logger, parse, textMetrics, View } from 'vega'; export { compile } from 'vega-lite';`;

/** Vega registers these transforms whether or not a chart needs them, and every run would pay to load them. */
const UNUSED = ['crossfilter', 'force', 'geo', 'hierarchy', 'label', 'regression', 'voronoi', 'wordcloud'];

export function buildCharts() {
  return bundlePackages(
    ENTRY,
    'dist/vendor/vega.js',
    UNUSED.map((name) => `vega-${name}`),
  );
}
