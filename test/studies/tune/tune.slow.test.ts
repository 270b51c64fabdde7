import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capicu, readCsv, scratch } from '../../support/cli.js';
import { plantedBot } from '../../support/planted.js';

const PARAMS = {
  care: { default: 0, min: 0, max: 1 },
  depth: { default: 1, min: 1, max: 4, integer: true },
  mood: { default: 'calm', choices: ['calm', 'bold'] },
  loose: { default: 1 },
  fixed: { default: 1, min: 0, max: 9, tune: false },
};
const FILES = { 'bot.mjs': plantedBot(PARAMS, 'care'), 'loose.mjs': plantedBot({ loose: 1 }, '1') };

test('three sides and two opponents: the same bytes for any threads, within the budget', async () => {
  const folder = scratch(FILES);
  const command = 'tune ./bot.mjs:fixed=5,depth=2 --against random --against greedy --budget 1000 --per-game';
  const run = (options) => capicu(`${command} --preset fives --rule players=3 ${options}`, folder);
  const [one, two] = await Promise.all([run('--workers 1 --out a'), run('--workers 2 --chunk-sets 1 --out b')]);
  expect(one).toMatchObject({ status: 0, stdout: two.stdout, stderr: expect.stringMatching(/loose has no bounds/) });
  const text = (path) => readFileSync(join(folder, path), 'utf8');
  for (const name of ['best.json', 'trace.csv', 'validation.csv', 'games.csv']) {
    expect(text(`a/${name}`)).toBe(text(`b/${name}`));
  }

  const best = JSON.parse(text('a/best.json'));
  expect(best).toMatchObject({ format: 1, strategy: '../bot.mjs', params: { loose: 1, fixed: 5 } });
  const [trace, validation, games] = ['trace', 'validation', 'games'].map((name) => readCsv(folder, `a/${name}.csv`));
  expect(trace[0]).toMatchObject({ generation: 1, param_care: 0, param_depth: 2, param_mood: 'calm' });
  expect(validation.map((row) => `${row.entrant} ${row.games}`)).toEqual(['start 96', 'tuned 96']);
  expect(new Set(games.map(({ game }) => game)).size).toBe(192);
  expect(games.filter(({ pairing }) => pairing === 'tuned against greedy')).toHaveLength(48);
  expect(JSON.parse(text('a/run.json')).gamesPlayed).toBe(trace.at(-1).games + 192);
  expect(trace.at(-1).games + 192).toBeLessThanOrEqual(1000);
});
