// Loading and compiling Vega would take longer than drawing with it. So the build joins it and Vega-Lite into one
// script, and keeps V8's bytecode for it. Another version of V8 ignores that bytecode, and compiles the script.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';
import type * as Vega from 'vega';
import type * as VegaLite from 'vega-lite';

interface Library extends Pick<typeof Vega, 'Error' | 'logger' | 'parse' | 'View'>, Pick<typeof VegaLite, 'compile'> {
  readonly textMetrics: { width(item: { fontSize?: number }, text: unknown): number };
}

const root = dirname(createRequire(import.meta.url).resolve('capicu/package.json'));
const filename = join(root, 'dist/vendor/vega.js');

export const script = new Script(readFileSync(filename, 'utf8'), {
  filename,
  cachedData: readFileSync(join(root, 'dist/vendor/vega.bytecode')),
});

export const vega = script.runInThisContext() as Library;
