// The shipped models in a page: from dist as it is served, and from a bundle.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { match } from '../../dist/src/index.js';
import { launchChromium } from '../support/browser.js';
import { ROOT, start } from '../support/cli.js';

const MODELS = '/dist/src/core/learning/models';
const pages = { '/': '<script>globalThis.load = (path) => import(path);</script>' };
const server = createServer(({ url }, response) => {
  const path = url.replace('/beside/models', MODELS);
  if (!pages[path] && !path.startsWith('/dist/')) return response.writeHead(404).end();
  response.setHeader('content-type', url === '/' ? 'text/html' : 'text/javascript');
  response.end(pages[path] ?? readFileSync(join(ROOT, path)));
});

const folder = mkdtempSync(join(tmpdir(), 'capicu-'));
const lines = [];
let browser;

beforeAll(async () => {
  for (const preset of ['quinientos', 'venezuelan', 'fives']) {
    const out = join(folder, preset);
    await match({
      entrants: ['learned', 'master:budget=400'],
      preset,
      games: 4,
      record: 4,
      out,
      workers: 1,
      report: false,
    });
    lines.push(...readFileSync(join(out, 'games.jsonl'), 'utf8').trim().split('\n'));
  }
  const stdin = { contents: "export * from 'capicu/game'; export * from 'capicu/bots';", resolveDir: ROOT };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', minify: true, write: false });
  pages['/beside/bundle.js'] = pages['/alone/bundle.js'] = outputFiles[0].text;
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  server.close();
  rmSync(folder, { recursive: true });
});

async function stepAll({ module, models, lines }) {
  const { newGame, loadModels } = await globalThis.load(module);
  if (models !== false) await loadModels(models);
  return lines.map((line) => {
    const { game: number, rules, seed, dealSet, seats } = JSON.parse(line);
    const game = newGame({ rules, seed, dealSet, seats });
    while (!game.over) game.play(game.ask(seats[game.seat]));
    return JSON.stringify({ ...game.record(), game: number });
  });
}

async function inPage(module, models?) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page.evaluate(stepAll, { module, models, lines });
}

test.each([
  ['/dist/src/game.js', undefined],
  ['/beside/bundle.js', undefined],
  ['/alone/bundle.js', MODELS],
])("%s plays Node's games in a page", async (module, models) => {
  expect(lines).toHaveLength(12);
  expect(await inPage(module, models)).toEqual(lines);
});

test('a page is told to load the models, and where to put them', async () => {
  await expect(inPage('/dist/src/game.js', false)).rejects.toThrow('await loadModels()');
  await expect(inPage('/alone/bundle.js')).rejects.toThrow(/alone\/models\/.*Serve capicu's/);
});

test('Node needs no loadModels, with capicu/game alone', async () => {
  const script = `import { newGame } from 'capicu/game';
    const game = newGame({ seed: '1' });
    while (!game.over) game.play(game.ask('learned'));
    console.log('played');`;
  const { done } = start(process.execPath, ['--input-type=module', '-e', script], ROOT);
  expect(await done).toMatchObject({ status: 0, stdout: 'played\n', stderr: '' });
});
