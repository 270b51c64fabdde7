import { expect, test } from 'vitest';
import { match } from '../../dist/src/index.js';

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
