import { expect, test } from 'vitest';
import { match } from '../../../dist/src/index.js';

const quick = { preset: 'fives', workers: 1 };

test('identical entrants fail a test, and a cap leaves one undecided', async () => {
  const options = { ...quick, entrants: ['greedy', 'greedy'], sprt: '0,10' };
  const [whole, capped] = await Promise.all([match(options), match({ ...options, games: 21 })]);
  expect(whole).toMatchObject({ partial: false, games: 208, sprt: { decision: 'H0', sets_split: 104, elo: 0 } });
  expect(capped).toMatchObject({ partial: false, sprt: { decision: 'undecided', games: 22 } });
  expect(capped.sprtTrace.map(({ games }) => games)).toEqual([8, 16, 22]);
});

test('an interruption before the first look leaves the test undecided', async () => {
  const stop = new AbortController();
  const controls = { signal: stop.signal, onProgress: () => stop.abort() };
  const result = await match({ ...quick, entrants: ['greedy', 'random'], sprt: '0,10' }, controls);
  expect(result).toMatchObject({ partial: true, sprt: { decision: 'undecided' }, sprtTrace: [{ games: 2 }] });
});

test.each([
  [{ sprt: 10 }, 'two Elo differences'],
  [{ sprt: [0, 5, 10] }, 'a list of 3'],
  [{ sprt: '0,' }, 'must be a number'],
  [{ sprt: '5,5' }, 'below the second'],
  [{ entrants: ['greedy'] }, 'two entrants'],
  [{ rule: 'players=3' }, 'two sides'],
])('%j is refused', (options, message) =>
  expect(match({ ...quick, entrants: ['greedy', 'random'], sprt: '0,10', ...options })).rejects.toThrow(message),
);
