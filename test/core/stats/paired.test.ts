import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { estimateMeanChange, estimateRateChange } from '../../../dist/src/core/stats/paired.js';

const dot = (a, b) => a.reduce((sum, x, i) => sum + BigInt(x) * BigInt(b[i]), 0n);

function sums(xs, games) {
  const ones = xs.map(() => 1);
  const ys = xs.map(() => games);
  const [x, y, xx, xy, yy] = [dot(xs, ones), dot(ys, ones), dot(xs, xs), dot(xs, ys), dot(ys, ys)];
  return { sets: BigInt(xs.length), x, y, xx, xy, yy };
}

const paired = (a, b, gamesA = 2, gamesB = 2) => [sums(a, gamesA), sums(b, gamesB), dot(a, b)];

test("a mean's change is Student's paired interval, even with unlike games a set", () => {
  // The sets' differences are 10, 20, 30 and 60.
  const { value, low, high } = estimateMeanChange(...paired([20, 20, 20, 20], [60, 90, 120, 210], 2, 3));
  expect(value).toBe(30);
  // So few sets are thin, and three steps of the sets' own variance, 350, are added to their scatter.
  expect(high).toBeCloseTo(30 + 3.18245 * Math.sqrt((1400 + 3 * 350) / 12), 3);
  expect(low).toBeCloseTo(60 - high, 9);
});

test('equal sets give exactly 0, with some width', () => {
  const large = [999_999_937, 3, 123_456_789];
  expect(estimateMeanChange(...paired(large, large, 3, 3)).value).toBe(0);
  expect(estimateMeanChange(...paired([2, 2, 2], [2, 2, 2])).high).toBeGreaterThan(1);
  const wins = Array.from({ length: 1000 }, (_, i) => i % 3);
  const { value, high } = estimateRateChange(...paired(wins, wins));
  expect(value).toBe(0);
  expect(high).toBeCloseTo(0.0028, 4);
});

test('no sets give no estimate', () => {
  expect(estimateRateChange(...paired([], [])).value).toBeNull();
});

test.each([0.005, 0.03, 0.4])("a rate's change is covered when %f of sets differ", (chance) => {
  const random = seedrandom(`paired ${chance}`);
  let covered = 0;
  for (let trial = 0; trial < 500; trial++) {
    const base = Array.from({ length: 100 }, () => +(random() < 0.5));
    const other = base.map((wins) => wins + +(random() < chance));
    const { low, high } = estimateRateChange(...paired(base, other));
    covered += +(low <= chance / 2 && chance / 2 <= high);
  }
  expect(covered / 500).toBeGreaterThan(0.93);
});
