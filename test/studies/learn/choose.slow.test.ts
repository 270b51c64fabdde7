import { expect, test } from 'vitest';
import { shippedModel } from '../../../dist/src/core/learning/shipped.js';
import { Trainer } from '../../../dist/src/core/learning/trainer.js';
import { choose } from '../../../dist/src/studies/learn/choose.js';

const strong = shippedModel('partnership');
const course = { rules: strong.rules, seed: '1', rounds: 100 };
const weak = new Trainer(course).model();
const point = (rate) => ({ win_rate: rate, win_rate_low: rate - 0.05, win_rate_high: rate + 0.05 });
const trained = (stages, rates) => ({ model: stages.at(-1), stages, trace: rates.map(point) });

test('a model that is clearly weaker than its start gives way to it', async () => {
  const { model, findings } = await choose({ ...course, from: strong }, trained([strong, weak], [0.5, 0.5]));
  expect(model).toBe(strong);
  expect(findings).toEqual([expect.stringMatching(/loses to its start.*earlier model is kept/)]);
});

test('a model that beats its start is kept', async () => {
  const { model, findings } = await choose({ ...course, from: weak }, trained([weak, strong], [0.5, 0.5]));
  expect(model).toBe(strong);
  expect(findings).toEqual([expect.stringContaining('beats its start')]);
});

test('a course from nothing that collapses gives the model at its peak', async () => {
  expect((await choose(course, trained([weak, strong, weak], [0.2, 0.7, 0.2]))).model).toBe(strong);
  expect(await choose(course, trained([strong, weak], [0.52, 0.5]))).toEqual({ model: weak, findings: [] });
});

test('a weight that is not a number shows that training has diverged', () => {
  const trainer = new Trainer(course);
  expect(trainer.hasDiverged).toBe(false);
  trainer.weights[7] = NaN;
  expect(trainer.hasDiverged).toBe(true);
});
