import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadGame } from '../../dist/src/game.js';
import { launchChromium } from '../support/browser.js';
import { capicu, ROOT, scratch } from '../support/cli.js';
import { eventually, expectWorths, serve, visit } from '../support/page.js';
import { serveFolder } from '../support/table.js';

const STORED = JSON.parse(readFileSync(join(ROOT, 'test/fixtures/0.3.0/table-storage.json'), 'utf8'));
const GAME_KEY = Object.keys(STORED).find((key) => key.startsWith('capicu.game.'));

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function exported() {
  const folder = scratch();
  expect((await capicu('play --export site', folder)).status).toBe(0);
  const site = await serveFolder(join(folder, 'site'));
  onTestFinished(site.stop);
  return site.url;
}

async function keptRecord(visitor) {
  const [, kept] = Object.entries(await visitor.stored()).find(([key]) => key.startsWith('capicu.game.'));
  return JSON.parse(kept).record;
}

/** The document holds the person's tiles and those that are laid, and no others. */
async function expectNoHiddenTile(visitor) {
  const { hand, layout } = loadGame(await keptRecord(visitor)).view(0);
  const known = [...hand, ...layout.tiles.map(({ tile }) => tile)].map((tile) => tile.join('-'));
  expect(await visitor.tilesInDocument()).toEqual(known.sort());
}

test.each([
  ['quinientos', 'touch'],
  ['fives', 'keyboard'],
])('an exported table plays a whole game of %s by %s, and shows no hidden tile', async (preset, by) => {
  const visitor = await visit(browser, await exported(), { by });
  await visitor.deal({ preset, seed: '7' });
  await visitor.playOn({
    async beforeTile() {
      await expectNoHiddenTile(visitor);
      const width = await visitor.page.evaluate(() => document.documentElement.scrollWidth);
      expect(width).toBeLessThanOrEqual(visitor.page.viewportSize().width);
    },
  });
  const record = await visitor.expectReplay();
  expect(record).toMatchObject({ seed: '7', rules: { preset } });

  await visitor.link('Review the game');
  await visitor.sees('status', 'Round 1 is dealt.');
  expect(await visitor.tilesInDocument('Costliest moves')).toEqual(expect.arrayContaining(record.rounds[0].hands[0]));
  expect(await visitor.tilesInDocument('Costliest moves')).toHaveLength(7);
  expect((await visitor.save()).record).toEqual(record);
});

test.each([
  ['quinientos', ['random', 'learned', 'random', 'learned']],
  ['fives', ['monte-carlo', 'random']],
])('a table of bots plays the game of %s that match records', async (preset, seats) => {
  const folder = scratch();
  const flags = `--preset ${preset} --seed club --games 4 --record 1 --workers 1 --no-report --out run`;
  await capicu(`match ${seats[0]} ${seats[1]} ${flags}`, folder);
  const visitor = await visit(browser, (await serve()).url);
  await visitor.deal({ preset, seed: 'club', seats });
  await visitor.role('link', 'Review the game').waitFor();
  expect((await visitor.save()).record).toEqual(JSON.parse(readFileSync(join(folder, 'run/games.jsonl'), 'utf8')));
});

test('a reload in mid-round keeps the game, and the bots go on as they would have', async () => {
  const { url } = await serve();
  const [steady, reloading] = [await visit(browser, url), await visit(browser, url)];
  const table = { preset: 'fives', seed: '11', seats: { 1: 'random' } };
  await steady.deal(table);
  await steady.playOn();

  await reloading.deal(table);
  const seen = async () => [await reloading.tilesInDocument(), await reloading.scores()];
  // Far enough to reload in a second round too.
  for (const tiles of [3, 2, 8]) {
    await reloading.playOn({ tiles });
    const before = await seen();
    await reloading.page.reload();
    await eventually(seen).toEqual(before);
  }
  expect(await reloading.round()).toBeGreaterThan(1);
  await reloading.playOn();
  expect((await reloading.save()).record).toEqual((await steady.save()).record);
});

test("a hint gives the engine's advice, and plays nothing", async () => {
  const visitor = await visit(browser, (await serve()).url);
  await visitor.deal({ preset: 'quinientos', seed: '7' });
  await visitor.playOn({ tiles: 1 });
  const record = await keptRecord(visitor);
  await visitor.button('Hint');
  expectWorths(await visitor.worths(), loadGame(record).advise().moves);
  expect(await keptRecord(visitor)).toEqual(record);
});

test('two people at one screen see a hand only when its holder asks', async () => {
  const visitor = await visit(browser, (await serve()).url);
  await visitor.deal({ preset: 'fives', seed: '7', seats: { 1: 'A person' } });
  await visitor.role('button', 'Show my tiles').waitFor();
  expect(await visitor.tilesInDocument()).toEqual([]);
  await visitor.button('Show my tiles');
  const { hands, firstSeat } = (await keptRecord(visitor)).rounds[0];
  await eventually(() => visitor.tilesInDocument()).toEqual(hands[firstSeat].sort());
  await visitor.button('double three');
  await visitor.role('button', 'Show my tiles').waitFor();
  await eventually(() => visitor.tilesInDocument()).toEqual(['3-3']);
});

test('the setup, the game and the advice notes that 0.3.0 stored all open', async () => {
  const visitor = await visit(browser, (await serve()).url, { stored: STORED });
  await eventually(() => visitor.role('combobox', /^Seat 1/).inputValue()).toBe('random');
  expect(await visitor.role('combobox', 'Preset').inputValue()).toBe('fives');
  expect(await visitor.role('textbox', /^Bonuses/).inputValue()).toBe('double-out=50 on out if double');

  await visitor.link('Advice');
  await visitor.role('region', 'Advice').waitFor();
  expect(await visitor.hand.getByRole('button').count()).toBe(7);
  await visitor.sees('listitem', /Next played 6-6\nPartner played 6-5 on the 6\nPrevious passed/);
  expect(await visitor.role('textbox', /^Score: You/).inputValue()).toBe('120');

  await visitor.link('Play');
  await visitor.link(/^Continue round 1/);
  await visitor.playOn();
  const { turns } = JSON.parse(STORED[GAME_KEY]).record.rounds[0];
  expect((await visitor.expectReplay()).rounds[0].turns.slice(0, turns.length)).toEqual(turns);
});

test('a newer or damaged stored game gives a message, and is left as it is', async () => {
  const game = JSON.parse(STORED[GAME_KEY]);
  const [round] = game.record.rounds;
  const changed = (changes) => JSON.stringify({ ...game, record: { ...game.record, ...changes } });
  const cases = {
    newer: [JSON.stringify({ ...game, format: 2 }), /format 2.*Upgrade capicu/],
    cut: [STORED[GAME_KEY].slice(0, 200), /cannot be opened/],
    hollow: ['{"format":1}', /damaged/],
    illegal: [changed({ rounds: [{ ...round, turns: ['pass'] }] }), /turn 1/],
  };
  const stored = { ...STORED };
  for (const [id, [text]] of Object.entries(cases)) stored[`capicu.game.${id}`] = text;
  const { url } = await serve();
  const visitor = await visit(browser, url, { stored });
  await visitor.sees('listitem', /Upgrade capicu/);
  for (const [id, [, message]] of Object.entries(cases)) {
    await visitor.page.goto(`${url}#/game/${id}`);
    await visitor.sees('alert', message);
  }
  await visitor.link('Play');
  await visitor.role('button', 'Deal').waitFor();
  expect(await visitor.stored()).toEqual(stored);
});
