import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match, tune } from '../../dist/src/index.js';
import { scratch } from '../support/cli.js';
import { plantedBot } from '../support/planted.js';

async function tuned(params, skill, budget) {
  const baseDir = scratch({ 'bot.mjs': plantedBot(params, skill) });
  const result = await tune({ entrants: './bot.mjs', against: 'random', budget, out: 'out', baseDir });
  expect(result.games).toBeLessThanOrEqual(budget);
  return { ...result, baseDir, best: JSON.parse(readFileSync(join(baseDir, 'out/best.json'), 'utf8')) };
}

test('finds a narrow two-parameter optimum, far from the start, within 400,000 games', async () => {
  const params = { x: { default: 0.2, min: 0, max: 1 }, y: { default: 30, min: -50, max: 50 } };
  const skill = 'Math.exp(-((x - 0.8) ** 2 + ((y + 25) / 100) ** 2) / (2 * 0.08 ** 2))';
  const { best, baseDir } = await tuned(params, skill, 400_000);
  expect(Math.abs(best.params.x - 0.8)).toBeLessThan(0.02);
  expect(Math.abs(best.params.y + 25)).toBeLessThan(2);
  expect(best.improved).toBe(true);
  const { summary } = await match({ entrants: ['out/best.json', 'random'], baseDir });
  expect(summary[0].win_rate).toBeGreaterThan(0.63);
});

test('finds a whole number, a choice and a value at its bound', async () => {
  const params = {
    depth: { default: 0, min: 0, max: 5, integer: true },
    mood: { default: 'a', choices: ['a', 'b', 'c', 'd'] },
    care: { default: 0, min: 0, max: 1 },
  };
  const { best } = await tuned(params, "(1 / (1 + Math.abs(depth - 3)) + (mood === 'c') + care) / 3", 100_000);
  expect(best.params).toMatchObject({ depth: 3, mood: 'c' });
  expect(best.params.care).toBeGreaterThan(0.9);
});

test('keeps the start, and reports no gain, for a parameter that is only noise', async () => {
  // The salt changes which moves are drawn, and so the games, but not how good they are.
  const skill = '0.5, turn = Math.round(salt * 1e4)';
  const bot = plantedBot({ salt: { default: 0, min: 0, max: 1 } }, skill).replace(
    'random.int(view.moveCount)',
    '(random.int(view.moveCount) + turn) % view.moveCount',
  );
  const baseDir = scratch({ 'bot.mjs': bot });
  const result = await tune({ entrants: './bot.mjs', against: 'random', budget: 50_000, out: 'out', baseDir });
  expect(result.validation[1].win_rate_change).not.toBe(0);
  const saysSo = { improved: false, verdict: expect.stringMatching(/no gain/), params: { salt: 0 } };
  expect(result.candidate.salt).not.toBe(0);
  expect(result).toMatchObject(saysSo);
  expect(JSON.parse(readFileSync(join(baseDir, 'out/best.json'), 'utf8'))).toMatchObject(saysSo);
});

// The heuristic's shipped weights are what tuning found.
const firstOf = async (entrants, options) => (await match({ entrants, ...options })).summary[0];

test.each([
  ['quinientos', 'pip-dump', 0.93],
  ['fives', 'greedy', 0.65],
  ['draw', 'greedy', 0.55],
])('in %s, heuristic beats %s', async (preset, rival, goal) => {
  expect((await firstOf(['heuristic', rival], { preset, games: 10_000 })).win_rate_low).toBeGreaterThan(goal);
});

// One bonus at a time, as keeping 0-0 for last rules out a capicú. A low target gives both rules the same rounds.
test.each([
  ['capicu-bonus', 'capicus', 1],
  ['double-blank-bonus', 'double_blanks', 1.1],
])('heuristic plays for the %s where it is paid', async (bonus, column, factor) => {
  const earned = async (points) =>
    (await firstOf(['heuristic', 'pip-dump'], { games: 50_000, rule: ['target=1', `${bonus}=${points}`] }))[column];
  expect(await earned(100)).toBeGreaterThan(factor * (await earned(0)));
});
