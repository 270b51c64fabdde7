import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.js';

test('no file imports itself through others as it loads', async () => {
  const { metafile } = await build({
    absWorkingDir: ROOT,
    entryPoints: [
      'src/index.ts',
      'src/game.ts',
      'src/bots.ts',
      'src/cli/main.ts',
      'src/studies/thread.ts',
      'src/web/main.tsx',
      'src/web/engine/worker.ts',
    ],
    bundle: true,
    packages: 'external',
    external: ['*.css', '*.svg'],
    format: 'esm',
    outdir: 'unwritten',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  const cycles = [];
  const seen = new Set();
  function follow(file, route) {
    if (route.includes(file)) return cycles.push(route.slice(route.indexOf(file)));
    if (seen.has(file)) return;
    seen.add(file);
    for (const { path, kind, external } of metafile.inputs[file].imports)
      if (kind === 'import-statement' && !external) follow(path, [...route, file]);
  }
  for (const file of Object.keys(metafile.inputs)) follow(file, []);
  expect(seen).toContain('src/core/engine/round.ts');
  expect(cycles).toEqual([]);
});
