// Builds the page of `capicu play` into dist/web, so that users build nothing.
import { resolve } from 'node:path';
import { build } from 'vite';

export function buildWeb(root = 'src/web', outDir = 'dist/web') {
  return build({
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
      license: { fileName: 'licenses.md' },
    },
  });
}
