import { expect, test } from 'vitest';
import { combinations, readAxes, splitNumberWarnings } from '../../../src/studies/variants/grid.js';

const names = (vary) => combinations(readAxes(vary)).map(({ name }) => name);

test.each([
  ['Target=500, 2,000,1k', ['target=500', 'target=2000', 'target=1000']],
  ['capicu-bonus=0,50,100', ['capicu-bonus=0', 'capicu-bonus=50', 'capicu-bonus=100']],
  ['round-bonuses=none,100/50', ['round-bonuses=none', 'round-bonuses=100/50']],
  [{ roundBonuses: [[], [100, 50]] }, ['round-bonuses=none', 'round-bonuses=100/50']],
  [
    ['reserve=1,2', { teams: false }],
    ['reserve=1 teams=false', 'reserve=2 teams=false'],
  ],
])('%j lists its combinations', (vary, expected) => {
  expect(names(vary)).toEqual(expected);
});

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test.each([
  ['target', /KEY=A,B/],
  ['targit=1', /Did you mean target/],
  ['target=1k,1000', /1000 twice/],
  [['target=1', 'TARGET=2'], /varied twice/],
  [{ target: [] }, /no values/],
  [{ target: upTo(1000), 'pass-bonus': upTo(1000) }, /1,000,000 variants, and the limit is 256/],
])('a bad grid is refused (%#)', (vary, message) => {
  expect(() => readAxes(vary)).toThrow(message);
});

test('two values that may be one number draw a warning', () => {
  expect(splitNumberWarnings(readAxes(['target=1,500', 'pass-bonus=0,200']))).toEqual([expect.stringMatching(/1500/)]);
});
