// Vega and Vega-Lite, as the build has joined them into one module.
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type * as Vega from 'vega';
import type * as VegaLite from 'vega-lite';

interface Library extends Pick<typeof Vega, 'Error' | 'logger' | 'parse' | 'View'>, Pick<typeof VegaLite, 'compile'> {
  readonly textMetrics: { width(item: { fontSize?: number }, text: unknown): number };
}

const manifest = pathToFileURL(createRequire(import.meta.url).resolve('capicu/package.json'));

export const vega = (await import(new URL('dist/vendor/vega.js', manifest).href)) as Library;
