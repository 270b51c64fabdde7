import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { FEWEST_TRIALS, optimise } from '../../../dist/src/core/stats/optimiser.js';

/** Runs a search whose scores are as noisy as two games a trial would make them. */
function searched(rateAt, start, budget, seed = 0) {
  const random = new Stream().start(seedKey('optimiser'), seed, 0, 0);
  const noise = () => (random.float() + random.float() + random.float() - 1.5) * 2;
  const score = (rate, trials) => rate + noise() * Math.sqrt((rate * (1 - rate)) / (2 * trials));
  const search = optimise(start, budget, random);
  const probes = [];
  let step = search.next();
  while (!step.done) {
    probes.push(...step.value);
    step = search.next(step.value.map(({ point, trials }) => score(rateAt(point), trials)));
  }
  return { best: step.value, probes };
}

const ratesFound = (rateAt, start, runs) =>
  Array.from({ length: runs }, (_, seed) => rateAt(searched(rateAt, start, 120_000, seed).best));

test('finds a narrow peak far from the start, at least 19 times in 20', () => {
  const peak = ([x, y]) => 0.5 + 0.15 * Math.exp(-((x - 0.8) ** 2 + (y - 0.25) ** 2) / (2 * 0.08 ** 2));
  expect(ratesFound(peak, [0.2, 0.8], 20).filter((rate) => rate > 0.645).length).toBeGreaterThanOrEqual(19);
});

test('finds twenty weights of unequal importance', () => {
  const best = Array.from({ length: 20 }, (_, axis) => 0.5 + (0.4 * Math.sin(axis * 2.4 + 1)) / (1 + axis / 8));
  const distance = (point) => point.reduce((sum, value, axis) => sum + (value - best[axis]) ** 2 / (1 + axis / 4), 0);
  const bowl = (point) => 0.5 + 0.44 * Math.exp(-3 * distance(point));
  expect(Math.min(...ratesFound(bowl, Array(20).fill(0.5), 3))).toBeGreaterThan(0.935);
});

test('stays put when every candidate scores the same', () => {
  expect(searched(() => 1, [0.3, 1], 50_000).best).toEqual([0.3, 1]);
});

test('keeps within its budget and the cube, and gives every point a trial', () => {
  const budgets = fc.oneof(fc.integer({ min: FEWEST_TRIALS, max: 2000 }), fc.integer({ min: 2000, max: 5e8 }));
  const property = fc.property(budgets, (budget) => {
    const { best, probes } = searched(([x]) => 0.2 + x / 2, [0], budget);
    const spent = probes.reduce((sum, { trials }) => sum + trials, 0);
    expect(spent).toBeLessThanOrEqual(budget);
    expect(spent).toBeGreaterThan(0.75 * budget);
    expect(probes.every(({ point: [x], trials }) => trials >= 1 && x >= 0 && x <= 1)).toBe(true);
    expect(best[0]).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1, numRuns: 20, examples: [[FEWEST_TRIALS]] });
});
