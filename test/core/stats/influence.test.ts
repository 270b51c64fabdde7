import { expect, test } from 'vitest';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { influential } from '../../../dist/src/core/stats/influence.js';
import { optimise } from '../../../dist/src/core/stats/optimiser.js';

const RUNS = Number(process.env.RUNS ?? 60);

/** A slope, a peak on which the search starts, two choices, and three settings that do nothing. */
const settingsAt = ([slope, peak, choice, idle, idleChoice, idleWhole]) => [
  ...[slope, peak, choice > 0.5 ? 'bold' : 'calm'],
  ...[idle, idleChoice > 0.5 ? 'a' : 'b', Math.round(3 * idleWhole)],
];
const rateOf = ([slope, peak, choice]) => 0.4 + 0.2 * slope - 1.2 * (peak - 0.5) ** 2 + (choice === 'bold' ? 0.05 : 0);

function searched(seed) {
  const random = new Stream().start(seedKey(String(seed)), 0, 0, 0);
  const search = optimise(Array(6).fill(0.5), 8000, random);
  const generations = [];
  for (let step = search.next(); !step.done;) {
    const settings = step.value.map(({ point }) => settingsAt(point));
    const luck = 0.1 * random.float();
    const scores = step.value.map(
      ({ trials }, at) => rateOf(settings[at]) + luck + (random.float() - 0.5) / Math.sqrt(trials),
    );
    generations.push({ trials: step.value[1].trials, settings: settings.slice(1), scores: scores.slice(1) });
    step = search.next(scores);
  }
  return influential(generations, 6);
}

test('settings that matter are found, and those that do nothing pass about one time in twenty', () => {
  const runs = Array.from({ length: RUNS }, (_, seed) => searched(seed));
  const shares = runs[0].map((_, setting) => runs.filter((run) => run[setting]).length / RUNS);
  for (const share of shares.slice(0, 3)) expect(share).toBeGreaterThan(0.85);
  expect((shares[3] + shares[4] + shares[5]) / 3).toBeLessThan(0.1);
});

test('scores that never differ, or too few of them, show nothing', () => {
  const settings = [
    [0, 'a', 1],
    [1, 'b', 1],
    [0.2, 'a', 1],
    [0.8, 'b', 1],
  ];
  for (const scores of [
    [0.3, 0.3, 0.3, 0.3],
    [0, 1, 0.1, 0.7],
  ]) {
    expect(influential([{ trials: 9, settings, scores }], 3)).toEqual([false, false, false]);
  }
});
