// Compiles src/ and strategies/ into dist/.
import { execFileSync, execSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const { resolve } = createRequire(import.meta.url);

function run(script, ...args) {
  try {
    execFileSync(process.execPath, [resolve(script), ...args], { stdio: 'inherit' });
  } catch {
    process.exit(1); // the compiler has said why
  }
}

// npm builds without installing the compiler for `npm pack` in a fresh clone, and for a global install from git.
if (!existsSync('node_modules/typescript')) {
  const install = 'npm ci --include=dev --ignore-scripts --global=false --dry-run=false --no-audit --no-fund';
  execSync(install, { stdio: ['ignore', process.stderr, process.stderr] });
}

const { buildKernel } = await import('./build-kernel.js');
await buildKernel();
const { buildPlaybooks } = await import('./build-playbooks.js');
buildPlaybooks();
rmSync('dist', { recursive: true, force: true });
run('typescript/bin/tsc');
const { buildVendor } = await import('./build-vendor.js');
await buildVendor();
const { buildModels } = await import('./build-models.js');
buildModels();
const { buildCommand, buildThread } = await import('./build-bundles.js');
await buildThread();
await buildCommand();
const { buildCharts } = await import('./build-charts.js');
await buildCharts();
const { buildWeb } = await import('./build-web.js');
await buildWeb();
chmodSync('dist/src/cli/main.js', 0o755);
writeFileSync('dist/.built', '');
