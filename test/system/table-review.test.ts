import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { capicu } from '../support/cli.js';
import { eventually, expectWorths, serve, visit } from '../support/page.js';

const MATCH = 'match greedy random --preset fives --seed 7 --record all --no-report';

let browser, folder, lines, games;
beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'capicu-'));
  [browser] = await Promise.all([launchChromium(), capicu(`${MATCH} --games 4 --workers 1 --out few`, folder)]);
  lines = readFileSync(join(folder, 'few/games.jsonl'), 'utf8').trim().split('\n');
  games = lines.map((line) => JSON.parse(line));
});
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
});

async function watch(...args) {
  const visitor = await visit(browser, (await serve(args, folder)).url);
  // Given records, the page opens at them.
  if (args.length === 0) await visitor.link('Watch');
  return visitor;
}

async function analyze(flags) {
  const { stdout } = await capicu(`analyze few/games.jsonl --csv ${flags}`, folder);
  return parse(stdout, { columns: true, cast: true });
}

test("the command's file is stepped by buttons and keys, and plays itself to the recorded score", async () => {
  const visitor = await watch('few/games.jsonl');
  await visitor.sees('heading', 'games.jsonl: 4 games');
  await visitor.link(/^Game 0/);
  await visitor.sees('status', 'Round 1 is dealt.');
  await visitor.button('Next turn');
  await visitor.sees('status', 'random played 3-3.');
  await visitor.page.keyboard.press('ArrowRight');
  await visitor.sees('status', 'greedy played 4-3 on the 3 (+10');
  expect(await visitor.scores()).toEqual([10, 0]);
  await visitor.button('Previous turn');
  await eventually(() => visitor.scores()).toEqual([0, 0]);
  await visitor.button('End of round');
  await visitor.role('region', "Round 1's score").waitFor();
  expect(await visitor.scores()).toEqual(games[0].rounds[0].points);

  await visitor.choose('Pace', 'Instant');
  await visitor.button('Auto-play');
  await visitor.sees('heading', `${games[0].seats[games[0].winner]} won the game`);
  expect(await visitor.scores()).toEqual(games[0].scores);
  await visitor.role('button', 'Auto-play').waitFor();
});

test('the costliest move and its worth are those of capicu analyze', async () => {
  const visitor = await watch();
  await visitor.pickFile('mine.jsonl', lines.join('\n'));
  await visitor.link(/^Game 1/);
  const [{ round, turn, entrant }] = (await analyze('--game 1')).sort((a, b) => b.win_chance_loss - a.win_chance_loss);
  const rows = await analyze(`--game 1 --round ${round} --turn ${turn}`);
  const costliest = visitor.role('region', 'Costliest moves');
  await eventually(() => costliest.getAttribute('aria-busy')).toBe('false');
  await costliest.getByRole('button').first().click();
  await visitor.sees('heading', `Turn ${turn}: ${entrant}`);
  expect(await visitor.round()).toBe(round);
  expectWorths(await visitor.worths(), rows);
  const played = visitor.role('row', /played/);
  expect(await played.getAttribute('data-move')).toBe(games[1].rounds[round - 1].turns[turn - 1]);
});

test("as one seat saw it, a round shows only that seat's tiles and those laid", async () => {
  const visitor = await watch('few/games.jsonl');
  await visitor.link(/^Game 0/);
  const { hands, boneyard, turns } = games[0].rounds[0];
  await eventually(() => visitor.tilesInDocument('Costliest moves')).toEqual(hands.flat().sort());
  await visitor.choose('Hands', 'As greedy saw');
  const costliest = visitor.role('region', 'Costliest moves');
  await eventually(() => costliest.getAttribute('aria-busy')).toBe('false');
  expect(await costliest.textContent()).not.toContain('random');

  const [known, pile] = [new Set(hands[0]), [...boneyard]];
  for (const [made, turn] of turns.entries()) {
    await visitor.sees('heading', `Turn ${made + 1}: `);
    expect(await visitor.tilesInDocument('Costliest moves')).toEqual([...known].sort());
    const isOwn = (await visitor.role('group', 'greedy, to move').count()) > 0;
    const tile = turn === 'draw' ? pile.shift() : turn.split('@')[0];
    if (turn === 'draw' ? isOwn : turn !== 'pass') known.add(tile);
    await visitor.button('Next turn');
  }
});

test('a bad file leaves the open one, and a bad line or turn leaves the other games', async () => {
  const visitor = await watch('few/games.jsonl');
  await visitor.sees('heading', 'games.jsonl: 4 games');
  const illegal = lines[0].replace('"4-3@3-3"', '"5-0@3-3"');
  for (const [name, text, message] of [
    ['empty.jsonl', '', /empty\.jsonl holds no game records/],
    ['scores.csv', 'game,winner\n0,1\n', /scores\.csv, line 1/],
    ['one.jsonl', illegal, /one\.jsonl, line 1.*round 1, turn 2/],
  ]) {
    await visitor.pickFile(name, text);
    await visitor.sees('alert', message);
  }
  await visitor.link(/^Game 3/);
  expect((await visitor.save()).record).toEqual(games[3]);

  await visitor.link('All games');
  await visitor.pickFile('mixed.jsonl', [illegal, lines[1].slice(0, 300), lines[2]].join('\n'));
  await visitor.sees('alert', /1 record could not be read.*mixed\.jsonl, line 2/);
  await visitor.link(/^Game 0/);
  await visitor.sees('alert', /mixed\.jsonl, line 1.*round 1, turn 2/);
  await visitor.link(/^Game 2/);
  expect((await visitor.save()).record).toEqual(games[2]);
});

test('a file of 10,000 games is listed, and its last game opens', async () => {
  await capicu(`${MATCH} --games 10000 --out many`, folder);
  const visitor = await watch('many/games.jsonl');
  await visitor.sees('heading', '10,000 games');
  await visitor.role('spinbutton', 'From game').fill('9999');
  await visitor.link(/^Game 9999/);
  const last = readFileSync(join(folder, 'many/games.jsonl'), 'utf8').trim().split('\n').at(-1);
  expect((await visitor.save()).record).toEqual(JSON.parse(last));
});
