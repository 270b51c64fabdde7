// Joins Vega and Vega-Lite into one script, and saves the bytecode of all that a match's report runs of it.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'rolldown';

const STEM = 'dist/vendor/vega';
const ENTRY = `export { Error, logger, parse, textMetrics, View } from 'vega'; export { compile } from 'vega-lite';`;

function licencesOf(moduleIds) {
  const folders = new Set(moduleIds.flatMap((id) => /^.*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/.exec(id) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    return [`# ${name} (${license})\n`, ...files.map((file) => readFileSync(join(folder, file), 'utf8'))].join('\n');
  });
}

async function bundle() {
  const ifEntry = (value) => (id) => (id === 'entry' ? value : null);
  const { output } = await build({
    input: 'entry',
    platform: 'browser',
    plugins: [{ name: 'entry', resolveId: ifEntry('entry'), load: ifEntry(ENTRY) }],
    output: { format: 'cjs', minify: true },
    write: false,
  });
  const [{ code, moduleIds }] = output;
  writeFileSync(`${STEM}.js`, `(function (exports) {'use strict';${code}\nreturn exports;})({});\n`);
  writeFileSync(`${STEM}.LICENSE.md`, licencesOf(moduleIds).join('\n'));
}

/** V8 compiles a function when it is first called, and takes bytecode only under the flags that a run has set. */
async function saveBytecode() {
  writeFileSync(`${STEM}.bytecode`, '');
  const { match } = await import('../dist/src/index.js');
  const out = mkdtempSync(join(tmpdir(), 'capicu-'));
  await match({ entrants: ['pip-dump', 'random'], games: 20, workers: 1, out });
  rmSync(out, { recursive: true });
  const { script } = await import('../dist/src/output/report/vega.js');
  writeFileSync(`${STEM}.bytecode`, script.createCachedData());
}

export async function buildCharts() {
  await bundle();
  await saveBytecode();
}
