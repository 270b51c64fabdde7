import { expect, test } from 'vitest';
import { blockRate, eloOfRate, Ratings, scoreAt } from '../../../dist/src/core/stats/ratings.js';

const exactly = (value) => ({ value, low: value, high: value });
const blocks = (value, count = 50) => new Array(count).fill(value);

test('a win rate is an Elo difference, which is finite at 0 and 1', () => {
  expect(eloOfRate(exactly(0.55), 2000).value).toBeCloseTo(34.86, 2);
  expect(eloOfRate(exactly(0.6), 40).value).toBeCloseTo(70.44, 2);
  const { value, high } = eloOfRate(exactly(1), 100);
  expect(high).toBeGreaterThan(value);
  expect(high).toBeLessThan(2000);
  expect(eloOfRate(exactly(0), 100).value).toBeCloseTo(-value, 6);
});

test.each([
  ['round robin', ['01', '02', '03', '12', '13', '23']],
  ['gauntlet', ['01', '02', '03']],
])('a %s recovers planted ratings from their expected wins', (_, pairs) => {
  const planted = [100, 700, -200, -600];
  const pairings = pairs
    .map((pair) => [...pair].map(Number))
    .map(([first, second]) => ({ first, second, wins: blocks(2e5 * scoreAt(planted[first] - planted[second])) }));
  const ratings = new Ratings(4, pairings, blocks(1e5));
  planted.forEach((elo, entrant) => expect(ratings.of(entrant).value).toBeCloseTo(elo, 1));
});

test('an unbeaten entrant is finitely but clearly ahead, and one won set proves nothing', () => {
  const lead = (sets) => new Ratings(2, [{ first: 0, second: 1, wins: blocks(2, sets) }], blocks(1, sets)).lead(0, 1);
  const { low, value, high } = lead(50);
  expect(low).toBeGreaterThan(200);
  expect(Math.min(value - low, high - value)).toBeGreaterThan(200);
  expect(high).toBeLessThan(2000);
  expect(lead(1).low).toBeLessThan(0);
});

test('intervals have width when every set is split', () => {
  const lead = new Ratings(2, [{ first: 0, second: 1, wins: blocks(1) }], blocks(1)).lead(0, 1);
  // Fifty splits are still likely enough if one set in twenty is won, which is 17 Elo.
  expect(lead).toEqual({ value: 0, low: -lead.high, high: expect.closeTo(20, -1) });
  expect(blockRate(blocks({ wins: 1, games: 2 }), 50).high).toBeGreaterThan(0.525);
});

test('a large field does not narrow the interval of entrants that split every set', () => {
  const reach = (entrants) => {
    const pairings = blocks(0, entrants).flatMap((_, second) =>
      blocks(0, second).map((_, first) => ({ first, second, wins: blocks(1, 10) })),
    );
    return new Ratings(entrants, pairings, blocks(1, 10)).lead(0, 1).high;
  };
  expect(reach(12)).toBeCloseTo(reach(2), 6);
});

test('a second copy of an opponent, on the same deals, does not narrow a lead', () => {
  const wins = Array.from({ length: 100 }, (_, block) => 8 + (block % 7));
  const width = (pairings) => {
    const { low, high } = new Ratings(pairings.length > 1 ? 3 : 2, pairings, blocks(10, 100)).lead(0, 1);
    return high - low;
  };
  const pairing = { first: 0, second: 1, wins };
  const copies = [pairing, { ...pairing, second: 2 }, { first: 1, second: 2, wins: blocks(10, 100) }];
  expect(width(copies) / width([pairing])).toBeCloseTo(1, 1);
});
