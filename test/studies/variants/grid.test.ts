import { expect, test } from 'vitest';
import { choiceWords, combinations, readAxes } from '../../../dist/src/studies/variants/grid.js';
import { joinValues } from '../../../dist/src/studies/variants/values.js';

const names = (vary) => combinations(readAxes(vary)).map((choice) => choiceWords(choice).join(' '));

test.each([
  ['Target=500, 2,000,1k', ['target=500', 'target=2000', 'target=1000']],
  ['capicu-bonus=0,50,100', ['capicu-bonus=0', 'capicu-bonus=50', 'capicu-bonus=100']],
  ['Preset=Cuban, fives', ['preset=cuban', 'preset=fives']],
  ['round-bonuses=none,100/50', ['round-bonuses=none', 'round-bonuses=100/50']],
  [{ roundBonuses: [[], [100, 50]] }, ['round-bonuses=none', 'round-bonuses=100/50']],
  [
    ['reserve=1,2', { teams: false }],
    ['reserve=1 teams=false', 'reserve=2 teams=false'],
  ],
])('%j lists its combinations', (vary, expected) => {
  expect(names(vary)).toEqual(expected);
});

test.each([
  ['capicu-bonus=0..200:50', [0, 50, 100, 150, 200]],
  ['capicu-bonus=0..100', [0, 25, 50, 75, 100]],
  ['capicu-bonus=0..10', [0, 3, 5, 8, 10]],
  ['capicu-bonus=0 .. 100 : 30', [0, 30, 60, 90]],
  ['players=2..4', [2, 3, 4]],
  ['max-pip=6..12:3', [6, 9, 12]],
  ['target=50,1,000..3k:1,000', [50, 1000, 2000, 3000]],
  [{ target: ['5..7:1', 9] }, [5, 6, 7, 9]],
])('%j is a range', (vary, expected) => {
  expect(readAxes(vary)[0].values).toEqual(expected);
});

const upTo = (count) => Array.from({ length: count }, (_, i) => i + 1);

test.each([
  ['target', /KEY=A,B/],
  ['targit=1', /Did you mean target/],
  ['target=1k,1000', /1000 twice/],
  [['target=1', 'TARGET=2'], /varied twice/],
  ['capicu-bonus=1,000,000', /0 to 100,000, not "1,000,000"/],
  ['capicu-bonus=0..100000:1', /100,001 variants, and the limit is 256. Use a step of 391 or more/],
  ['capicu-bonus=0..1e15:1', /0 to 100,000/],
  ['capicu-bonus=200..0', /Write 0..200/],
  ['capicu-bonus=0..200:0', /step .* from 1/],
  ['capicu-bonus=0...200', /FROM..TO/],
  ['capicu-bonus=0..', /FROM..TO/],
  ['spinner=none..all', /from one number to another/],
  ['capicu-bonus=50,0..100', /50 twice/],
  [{ target: [] }, /no values/],
  [{ target: upTo(1000), 'pass-bonus': upTo(1000) }, /1,000,000 variants, and the limit is 256/],
])('a bad grid is refused (%#)', (vary, message) => {
  expect(() => readAxes(vary)).toThrow(message);
});

test('two values that may be one number are refused, unless a space parts them', () => {
  expect(() => readAxes('target=1,500')).toThrow('Write 1500 for one, or "1, 500" with a space for two.');
  const typed = joinValues(['1', '500', '50', '100']);
  expect([typed, readAxes(`target=${typed}`)[0].values]).toEqual(['1, 500,50,100', [1, 500, 50, 100]]);
});
