import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match, worth } from '../../../dist/src/index.js';
import { capicu, COMMAND, readCsv, scratch, start } from '../../support/cli.js';
import { plantedBot } from '../../support/planted.js';
import { expectAsLocal, startRedis, startRun, startWorker } from '../../support/queue.js';

const FILES = {
  'club.playbook': 'base heuristic\nlight = -32 times pips\nflat = 5\nabsent = 50 if pips > 40\noff = 0 if double\n',
  'worth.yaml': 'command: worth\nentrants: ./club.playbook\ngames: 2000\n',
};

test('the command weighs each line, resumes, and gives an example that runs', async () => {
  const cwd = scratch(FILES);
  const first = await capicu('worth ./club.playbook --games 2000 --out a', cwd);
  const rows = readCsv(cwd, 'a', 'worth.csv');
  expect(rows.map(({ finding }) => finding)).toEqual(['hurts', 'never mattered', 'never applied', 'already 0']);
  expect(readFileSync(join(cwd, 'a', 'report.html'), 'utf8')).toContain('What each line is worth');
  const [{ example, move_with, move_without }] = rows;
  const advice = await start('sh', ['-c', `${example.replace('capicu', `node "${COMMAND}"`)} --json`], cwd).done;
  expect(JSON.parse(advice.stdout).moves.map(({ move }) => move)).toEqual(
    expect.arrayContaining([move_with, move_without]),
  );
  expect(first.stdout).toContain(example);
  const again = await capicu('run worth.yaml --out a --resume --workers 1', cwd);
  expect([again.stdout, again.stderr]).toEqual([first.stdout, expect.stringContaining('8,000 games already played')]);
});

test("a line's worth is the difference of two matches", async () => {
  const options = { baseDir: scratch(FILES), games: 300, preset: 'fives' };
  const rate = async (entrant) => (await match({ ...options, entrants: [entrant, 'greedy'] })).summary[0].win_rate;
  const { lines, win_rate } = await worth({ ...options, entrants: './club.playbook', against: 'greedy' });
  expect(win_rate).toBe(await rate('./club.playbook'));
  expect(lines[0].win_rate_change).toBeCloseTo(win_rate - (await rate('./club.playbook:light=0')), 5);
});

test('for a strategy in code, the numbers that may be 0 are the lines', async () => {
  const params = { care: { default: 1, min: 0, max: 1 }, spare: { default: 2 }, size: { default: 3, min: 1 } };
  const baseDir = scratch({ 'bot.mjs': plantedBot(params, 'care') });
  const { lines } = await worth({ baseDir, entrants: './bot.mjs', games: 1000 });
  expect(lines).toMatchObject([
    { line: 'care', finding: 'helps', changes_rate: null, example: null },
    { line: 'spare', finding: 'changed no game' },
  ]);
});

test('a queue changes nothing', async () => {
  const { url } = await startRedis();
  await startWorker(url);
  const args = 'worth ./club.playbook --games 200';
  await expectAsLocal(startRun(args, url, scratch(FILES)), args, FILES);
});

test.each([
  [{ entrants: ['heuristic', 'random'] }, 'Name one strategy'],
  [{ entrants: 'random' }, 'random has nothing to weigh'],
  [{ entrants: 'heuristic+random' }, 'names partners'],
  [{ entrants: 'heuristic', against: ['random', 'greedy'] }, 'this game has 1 other side'],
])('%j is refused', async (options, message) => {
  await expect(worth(options)).rejects.toThrow(message);
});
