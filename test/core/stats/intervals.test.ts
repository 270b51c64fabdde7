import { describe, expect, test } from 'vitest';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { estimateAmount, estimateMean, estimateRate } from '../../../dist/src/core/stats/intervals.js';
import { criticalValue } from '../../../dist/src/core/stats/normal.js';

function sumsOf(sets) {
  const sum = (of) => BigInt(sets.reduce((total, [x, y]) => total + of(x, y), 0));
  const [x, y, xx, xy, yy] = [(x) => x, (_, y) => y, (x) => x * x, (x, y) => x * y, (_, y) => y * y].map(sum);
  return { sets: BigInt(sets.length), x, y, xx, xy, yy };
}

function coverage(estimate, truth, sets, drawSet) {
  const random = new Stream().start(seedKey('coverage'), 0, 0, 0);
  let covered = 0;
  for (let run = 0; run < 2000; run++) {
    const { low, high } = estimate(sumsOf(Array.from({ length: sets }, () => drawSet(random))));
    covered += +(low <= truth && truth <= high);
  }
  return covered / 2000;
}

test.each([
  [1, 12.706],
  [2, 4.303],
  [5, 2.571],
  [30, 2.042],
  [200, 1.972],
  [1000, 1.962],
])("Student's t with %i degrees of freedom is the tables' %f", (freedom, expected) =>
  expect(criticalValue(freedom)).toBeCloseTo(expected, 3),
);

describe('95% intervals', () => {
  test.each([
    ['independent games', 0.1225, 0.4225, 0.965],
    ['sets that are won or lost whole', 0.4, 0.6, 0.965],
    ['sets that nearly all split', 0.005, 0.015, 1],
    ['sets that are nearly all won', 0, 0.98, 1],
  ])('cover a win rate from %s', (_, lost, won, most) => {
    const drawSet = (random) => {
      const luck = random.float();
      return [luck < lost ? 0 : luck < 1 - won ? 1 : 2, 2];
    };
    const covered = coverage(estimateRate, (1 - lost + won) / 2, 150, drawSet);
    expect(covered).toBeGreaterThan(0.935);
    expect(covered).toBeLessThanOrEqual(most);
  });

  test('cover a ratio whose denominator varies', () => {
    const drawSet = (random) => {
      const rounds = 5 + random.int(20);
      return [random.int(6 * rounds + 1), rounds];
    };
    expect(coverage((sums) => estimateMean(sums, 1), 3, 100, drawSet)).toBeCloseTo(0.95, 1.5);
  });

  test.each([0, 1, 2])('have width when every set has %i wins', (wins) => {
    const { value, low, high } = estimateRate(sumsOf(Array(50).fill([wins, 2])));
    expect(high - low).toBeGreaterThan(0.03);
    expect([low <= value, value <= high, low >= 0, high <= 1]).not.toContain(false);
  });

  test('take no comfort from sets that never reach a cell', () => {
    const met = [
      [0, 1],
      [2, 2],
      [0, 1],
    ];
    const among = (others) => estimateRate(sumsOf([...met, ...Array(others).fill([0, 0])]));
    expect(among(1000)).toEqual(among(5));
    expect(estimateRate(sumsOf([[0, 1], ...Array(999).fill([0, 0])]))).toEqual({ value: 0, low: 0, high: 1 });
  });

  test('give width to a mean with no scatter, unless the rules fix it', () => {
    const unpaid = sumsOf(Array(10).fill([0, 2]));
    expect(estimateAmount(unpaid, 100)).toEqual({ value: 0, low: 0, high: expect.closeTo(20.65, 2) });
    expect(estimateAmount(unpaid, 0)).toEqual({ value: 0, low: 0, high: 0 });
  });

  test('leave a mean of one set without an interval', () => {
    expect(estimateMean(sumsOf([[700, 2]]), 1)).toEqual({ value: 350, low: null, high: null });
  });
});
