// capicu/game as it is built: in Node, in a page and in a Web Worker, and through a bundler.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import * as entry from '../../dist/src/game.js';
import * as capicu from '../../dist/src/index.js';
import { PRESET_NAMES } from '../../dist/src/core/rules/presets.js';
import { launchChromium } from '../support/browser.js';
import { ROOT, scratch } from '../support/cli.js';

const ENTRANTS = ['monte-carlo:samples=16', 'heuristic'];

/** Runs wherever the game does. It steps each record's game again, and counts the kernels: spinners have their own. */
async function stepAll(records) {
  let kernels = 0;
  const { Instance } = WebAssembly;
  const construct = (_, args) => {
    const instance = new Instance(...args);
    if (instance.exports.memory) kernels++; // a compiled routine borrows its kernel's
    return instance;
  };
  WebAssembly.Instance = new Proxy(Instance, { construct });
  const { newGame } = await globalThis.load('/dist/src/game.js');
  const { heuristic } = await globalThis.load('/dist/src/bots.js');
  const stepped = records.map(({ game: number, rules, seed, dealSet, seats }) => {
    const game = newGame({ rules, seed, dealSet, seats });
    while (!game.over) game.play(game.ask(seats[game.seat] === 'heuristic' ? heuristic : seats[game.seat]));
    return JSON.stringify({ ...game.record(), game: number });
  });
  WebAssembly.Instance = Instance;
  return { stepped, kernels };
}

const SCRIPT = `globalThis.load = (path) => import(path); globalThis.stepAll = ${stepAll};`;
const PAGES = {
  '/': `<script>${SCRIPT}</script>`,
  '/worker.js': `${SCRIPT} onmessage = ({ data }) => stepAll(data).then(postMessage, (error) => postMessage(String(error)));`,
};
const server = createServer(({ url }, response) => {
  if (!PAGES[url] && !url.startsWith('/dist/')) return response.writeHead(404).end();
  response.setHeader('content-type', url === '/' ? 'text/html' : 'text/javascript');
  response.end(PAGES[url] ?? readFileSync(join(ROOT, url)));
});

const folder = mkdtempSync(join(tmpdir(), 'capicu-'));
const lines = [];
const records = () => lines.map((line) => JSON.parse(line));
let browser, page;

beforeAll(async () => {
  for (const preset of PRESET_NAMES) {
    const out = join(folder, preset);
    await capicu.match({
      entrants: ENTRANTS,
      preset,
      seed: 'año',
      games: 4,
      record: 4,
      out,
      workers: 1,
      report: false,
    });
    lines.push(...readFileSync(join(out, 'games.jsonl'), 'utf8').trim().split('\n'));
  }
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
});
afterAll(async () => {
  await browser?.close();
  server.close();
  rmSync(folder, { recursive: true });
});

test('in Node, a loop of play(ask(…)) gives the records that match writes, under every preset', async () => {
  globalThis.load = (path) => import(join(ROOT, path));
  expect(lines).toHaveLength(4 * PRESET_NAMES.length);
  expect((await stepAll(records())).stepped).toEqual(lines);
});

test('so it does in a page, with the kernel', async () => {
  expect(await page.evaluate((all) => globalThis.stepAll(all), records())).toEqual({ stepped: lines, kernels: 2 });
});

test('so it does in a Web Worker, with the kernel', async () => {
  const inWorker = (all) =>
    new Promise((resolve) => {
      const worker = new globalThis.Worker('/worker.js', { type: 'module' });
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(all);
    });
  expect(await page.evaluate(inWorker, records())).toEqual({ stepped: lines, kernels: 2 });
});

test('capicu exports the very same things', () => {
  for (const [name, value] of Object.entries(entry)) expect(capicu[name], name).toBe(value);
});

test('a bundler with no set-up makes less than 200 kB of the game and the bots', async () => {
  const contents = "export * from 'capicu/game'; export * from 'capicu/bots';";
  const options = { bundle: true, format: 'esm', minify: true, write: false };
  const { outputFiles, warnings } = await build({ stdin: { contents, resolveDir: ROOT }, ...options });
  expect(warnings).toEqual([]);
  expect(outputFiles[0].contents.length).toBeLessThan(200_000);
});

test('a strategy file may import both, and a built-in with other defaults stays in the kernel', async () => {
  const baseDir = scratch({
    'mine.js': `import { heuristic } from 'capicu/bots';
      import { newGame } from 'capicu/game';
      export default { ...heuristic, defaults: () => ({ pips: newGame().round + 4 }) };`,
  });
  const played = async (entrant, out) => {
    const { summary } = await capicu.match({ entrants: [entrant, 'random'], games: 400, baseDir, out, report: false });
    return { ...summary[0], entrant: '', spec: '' };
  };
  expect(await played('./mine.js', 'mine')).toEqual(await played('heuristic:pips=5', 'built-in'));
  expect(JSON.parse(readFileSync(join(baseDir, 'mine/run.json'), 'utf8')).engine).toBe('kernel');
});
