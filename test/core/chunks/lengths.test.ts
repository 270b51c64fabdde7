import { expect, test } from 'vitest';
import { LENGTH_BANDS, lengthBand, lengthPercentile } from '../../../dist/src/core/chunks/lengths.js';
import { Tally } from '../../../dist/src/core/chunks/tally.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';

function bandsOf(lengths) {
  const bands = new Array(LENGTH_BANDS).fill(0);
  for (const rounds of lengths) bands[lengthBand(rounds)]++;
  return bands;
}

test('a percentile is exact for short games, and has no interval on too few', () => {
  const bands = bandsOf(Array.from({ length: 100 }, (_, game) => game + 1));
  expect(lengthPercentile(bands, 100, 0.1)).toEqual({ value: 10, low: 4, high: 17 });
  expect(lengthPercentile(bands, 10, 0.9)).toEqual({ value: 90, low: null, high: null });
});

test.each([127, 128, 129, 1001, 2 ** 31 - 1])('the interval holds games of %i rounds, to 1 part in 64', (rounds) => {
  const { low, high } = lengthPercentile(bandsOf([rounds]), 1000, 0.9);
  expect([low <= rounds, rounds <= high, high - low < rounds / 64]).toEqual([true, true, true]);
});

test('a tally has no lengths if some of its games were saved without them', () => {
  const tally = new Tally({ rules: resolveRules({}), entrants: [{}], lengths: true });
  const oneGame = tally.toJSON().with(0, '1');
  tally.add([...oneGame, '0', '1']);
  expect(tally.lengthBands[1]).toBe(1);
  tally.add(oneGame);
  expect(tally.lengthBands).toEqual([]);
});
