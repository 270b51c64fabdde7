import { expect, test } from 'vitest';
import { decide, llrLimits, logLikelihoodRatio, nextLook } from '../../../dist/src/core/stats/sprt.js';

test.each([
  [[200, 500, 300], [0, 10], 4.9404],
  [[1200, 7500, 1300], [0, 5], 1.615],
  [[2500, 5000, 2500], [0, 5], -2.0708],
  [[30, 55, 15], [-10, 10], -1.9168],
  [[3, 10, 7], [0, 50], 0.7531],
  [[0, 0, 50], [0, 10], 1.4184],
  [[0, 100, 0], [0, 10], -2.9114],
])("sets %j between %j have fishtest's ratio of %f", (counts, bounds, llr) =>
  expect(logLikelihoodRatio(counts, bounds)).toBeCloseTo(llr, 3),
);

test.each([
  [[0, 0, 100], [0, 10], 'undecided'],
  [[0, 0, 104], [0, 10], 'H1'],
  [[104, 0, 0], [0, 10], 'H0'],
  [[0, 104, 0], [0, 10], 'H0'],
  [[0, 104, 0], [-10, 0], 'H1'],
  [[0, 400, 0], [-10, 10], 'undecided'],
  [[0, 500, 0], [-10, 10], 'H0'],
  [[1, 500, 1], [-10, 10], 'undecided'],
  [[0, 0, 5e8], [-1000, 1000], 'H1'],
])('sets %j between %j are %s', (counts, bounds, decision) =>
  expect(decide(counts, bounds, { alpha: 0.05, beta: 0.05 }).decision).toBe(decision),
);

test("the limits are Wald's", () => {
  expect(llrLimits({ alpha: 0.05, beta: 0.05 })).toEqual([-Math.log(0.95 / 0.05), Math.log(0.95 / 0.05)]);
  expect(llrLimits({ alpha: 0.01, beta: 0.2 })).toEqual([expect.closeTo(-1.599, 3), expect.closeTo(4.382, 3)]);
});

test('a look comes within 4 sets or 2.5%, and is the same from anywhere before it', () => {
  for (let sets = 0; sets < 1e9; sets = nextLook(sets)) {
    expect(nextLook(sets) - sets).toBeLessThanOrEqual(Math.max(4, sets / 40));
    expect(nextLook(nextLook(sets) - 1)).toBe(nextLook(sets));
  }
});
