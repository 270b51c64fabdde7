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

test('heuristic goes out with each bonus more often where it is paid', async () => {
  const paid = await firstOf(['heuristic', 'pip-dump'], { games: 10_000 });
  const unpaid = await firstOf(['heuristic', 'pip-dump'], {
    games: 5000,
    rule: ['capicu-bonus=0', 'double-blank-bonus=0'],
  });
  expect(paid.capicus / paid.rounds).toBeGreaterThan(unpaid.capicus / unpaid.rounds);
  expect(paid.double_blanks / paid.rounds).toBeGreaterThan((1.5 * unpaid.double_blanks) / unpaid.rounds);
});
