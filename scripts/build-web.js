// Builds the page of `capicu play` into dist/web, so that users build nothing.
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';

const LICENCES = 'licenses.md';

/** Vite lists the packages that it bundles itself. Those of the core reach it from dist/vendor, already bundled. */
function coreLicences() {
  return readdirSync('dist/vendor')
    .filter((name) => name.endsWith('.LICENSE.md') && !name.startsWith('vega'))
    .map((name) => `\n## ${name.split('.')[0]}\n\n${readFileSync(`dist/vendor/${name}`, 'utf8')}`);
}

export async function buildWeb(root = 'src/web', outDir = 'dist/web') {
  await build({
    configFile: false,
    root,
    // Relative addresses let an export be served from any folder.
    base: './',
    logLevel: 'error',
    resolve: { alias: { 'capicu/game': resolve('dist/src/game.js'), 'capicu/bots': resolve('dist/src/bots.js') } },
    worker: { format: 'es' },
    build: {
      outDir: resolve(outDir),
      emptyOutDir: true,
      // The server's policy allows no data: address.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      license: { fileName: LICENCES },
    },
  });
  appendFileSync(resolve(outDir, LICENCES), coreLicences().join(''));
}
