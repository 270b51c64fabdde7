// Joins Vega and Vega-Lite into one module, since loading their hundreds would take longer than drawing with them.
import { bundlePackages } from './build-vendor.js';

const ENTRY = `export { Error, logger, parse, textMetrics, View } from 'vega'; export { compile } from 'vega-lite';`;

export function buildCharts() {
  return bundlePackages(ENTRY, 'dist/vendor/vega.js');
}
