import { expect, test } from 'vitest';
import { match, variants } from '../../../dist/src/index.js';
import { readCsv, scratch } from '../../support/cli.js';
import { plantedBot } from '../../support/planted.js';

const entrants = ['heuristic:pips=1', 'random'];

test('a varied parameter plays as the entrant typed with it, one change at a time', async () => {
  const vary = ['heuristic:double=-100..100:200', 'target=100', 'heuristic:pips=1:suit=0'];
  const result = await variants({ entrants, vary, each: true, games: 200 });
  expect(result.variants.map(({ variant }) => variant.replace('heuristic:pips=1:', ''))).toEqual([
    'base',
    'double=-100',
    'double=100',
    'target=100',
    'suit=0',
  ]);
  expect(result.command).toContain('--each');
  const { summary, seats } = await match({ entrants: ['heuristic:pips=1,double=-100', 'random'], games: 200 });
  expect(result.variants[1]).toMatchObject({
    'heuristic:pips=1:double': -100,
    rounds_per_game: summary[0].rounds_per_game,
    opener_round_win_rate_low: seats[0].round_win_rate_low,
  });
});

test("the percentiles are those of the games' own lengths", async () => {
  const out = scratch();
  const result = await variants({ entrants, vary: 'target=200', games: 500, perGame: true, report: false, out });
  for (const { variant, rounds_p10, rounds_p90 } of result.variants) {
    const games = readCsv(out, 'games.csv').filter((game) => game.variant === variant);
    const lengths = games.map(({ rounds }) => Number(rounds)).sort((a, b) => a - b);
    expect([rounds_p10, rounds_p90]).toEqual([lengths[49], lengths[449]]);
  }
});

test.each([
  ['0..1', [0, 0.25, 0.5, 0.75, 1]],
  ['-0.1..0.2:0.1', [-0.1, 0, 0.1, 0.2]],
])('the range %s keeps its fractions', async (range, values) => {
  const baseDir = scratch({ 'bot.mjs': plantedBot({ care: { default: 0.9, min: -1, max: 1 } }, 'care') });
  const result = await variants({ baseDir, entrants: ['./bot.mjs', 'random'], vary: { 'bot:care': range }, games: 2 });
  expect(result.variants.map((row) => row['./bot.mjs:care'])).toEqual([0.9, ...values]);
});

test.each([
  ['me:pips=0', 'No entrant is labelled "me"'],
  ['heuristic:pipz=0', 'Did you mean pips?'],
  ['heuristic:pips=0..100', 'from -32 to 32'],
  ['random:pips=0', 'It has none to vary'],
])('%s is refused', async (vary, message) => {
  await expect(variants({ entrants, vary })).rejects.toThrow(message);
});
