// Builds the page of `capicu play` into dist/web, so that users build nothing.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { build } from 'vite';
import { licencesOf } from './licences.js';

/** The table searches from its first move, so it takes the kernel in, where another page's bundle would fetch it. */
const withKernel = {
  name: 'with-kernel',
  enforce: 'pre',
  resolveId(id, importer) {
    const path = importer && resolve(dirname(importer), id);
    return path === resolve('dist/src/core/kernel/start.js') ? path : null;
  },
};

/** The page takes the commands' own code from the build, so that it shares one core with capicu/game. */
const coreFromBuild = {
  name: 'core-from-build',
  enforce: 'pre',
  resolveId(id, importer) {
    const isIn = (folder, path) => resolve(path).startsWith(resolve(folder) + sep);
    if (!importer || !id.startsWith('.') || !isIn('src/web', importer)) return null;
    const path = resolve(dirname(importer), id);
    return isIn('src', path) && !isIn('src/web', path) ? resolve('dist', relative('.', path)) : null;
  },
};

/** Notes what the page and its workers are made of. */
function noting(moduleIds) {
  return {
    name: 'note-modules',
    renderChunk: (_, chunk) => void moduleIds.push(...chunk.moduleIds),
  };
}

/** The core's packages reach the page from dist/vendor, already bundled. */
function vendorLicences(moduleIds) {
  const bundles = new Set(moduleIds.filter((id) => dirname(resolve(id)) === resolve('dist/vendor')));
  return [...bundles].sort().map((id) => readFileSync(id.replace(/js$/, 'LICENSE.md'), 'utf8'));
}

export async function buildWeb(root = 'src/web', outDir = 'dist/web') {
  const moduleIds = [];
  await build({
    configFile: false,
    root,
    // Relative addresses let an export be served from any folder.
    base: './',
    logLevel: 'error',
    resolve: {
      alias: {
        'capicu/game': resolve('dist/src/game.js'),
        'capicu/bots': resolve('dist/src/bots.js'),
        'csv-stringify/sync': 'csv-stringify/browser/esm/sync',
      },
    },
    plugins: [withKernel, coreFromBuild, noting(moduleIds)],
    worker: { format: 'es', plugins: () => [withKernel, coreFromBuild, noting(moduleIds)] },
    build: {
      outDir: resolve(outDir),
      emptyOutDir: true,
      // The server's policy allows no data: address.
      assetsInlineLimit: 0,
      reportCompressedSize: false,
    },
  });
  writeFileSync(resolve(outDir, 'licenses.md'), [licencesOf(moduleIds), ...vendorLicences(moduleIds)].join(''));
}
