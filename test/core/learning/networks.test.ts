import fc from 'fast-check';
import { expect, test } from 'vitest';
import { List, Most } from '../../../src/core/network/assembly/shape.js';
import { Backprop } from '../../../dist/src/core/learning/backprop.js';
import { Encoder } from '../../../dist/src/core/network/encoder.js';
import { allRows, visibleRows } from '../../../dist/src/core/network/feature-table.js';
import { kernelScorer, plainScorer, SCORE_UNIT, scoreChoice } from '../../../dist/src/core/learning/scorer.js';
import { imageOf } from '../../../dist/src/core/network/image.js';
import { Model } from '../../../dist/src/core/learning/model.js';
import { Secrets } from '../../../dist/src/core/learning/secrets.js';
import { exp, log } from '../../../dist/src/core/learning/softmax.js';
import { shapeFor } from '../../../dist/src/core/network/weights.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { casesOf } from '../../support/bulk.js';
import { anyRules } from '../../support/rules.js';
import { positions, streamOf, withHiddenShuffled } from '../search/positions.js';

function listsOf(round, lists = new Uint16Array(Most.ChoiceLists * List.Length)) {
  const encoder = new Encoder(round.setup);
  encoder.write(round, lists, 0);
  new Secrets(encoder, lists).write(round, 0);
  return Array.from({ length: round.moveCount + 1 }, (_, index) => {
    const list = lists.subarray(index * List.Length);
    const features = (count) => [...list.subarray(List.Features, List.Features + count)];
    return { visible: features(list[List.Visible]), all: features(list[List.All]) };
  });
}

function withRandomWeights(size) {
  const backprop = new Backprop(shapeFor(6));
  const random = streamOf(5);
  backprop.weights.set(backprop.weights.map(() => size * (2 * random.float() - 1)));
  return backprop;
}

function someChoice(preset) {
  for (const round of positions(resolveRules({ preset }), 2))
    if (round.tilesLaid > 2 && round.moveCount > 2) return round;
}

test("under any rules the features fit their lists and rows, and the policy's do not depend on hidden tiles", () => {
  const property = fc.property(anyRules, fc.nat(), (rules, seed) => {
    for (const round of positions(rules, seed)) {
      const lists = listsOf(round);
      const [visible, all] = ['visible', 'all'].map((part) => lists.flatMap((list) => list[part]));
      expect(Math.max(...lists.map((list) => list.all.length))).toBeLessThanOrEqual(List.Length - List.Features);
      expect(Math.max(...visible)).toBeLessThan(visibleRows(rules['max-pip']));
      expect(Math.max(...all)).toBeLessThan(allRows(rules['max-pip']));
      const disguised = listsOf(withHiddenShuffled(round, streamOf(seed)));
      expect(disguised.flatMap((list) => list.visible).join()).toBe(visible.join());
    }
  });
  fc.assert(property, { seed: 3, numRuns: casesOf(60) });
  expect(allRows(12)).toBeLessThanOrEqual(Most.Features);
});

test.each(['policy', 'critic'])("the %s's gradient agrees with finite differences", (name) => {
  const backprop = withRandomWeights(0.3);
  const { weights, outputs, gradient } = backprop;
  const network = backprop.shape[name];
  const round = someChoice('fives');
  const slopes = Array.from({ length: round.moveCount }, (_, move) => 1 - 0.7 * move);
  listsOf(round, backprop.lists);
  const aim = () => {
    backprop.forward(network, 0, round.moveCount);
    return slopes.reduce((sum, slope, move) => sum + slope * outputs[1 + move], 0);
  };
  aim();
  outputs.set(slopes, 1);
  backprop.backward(network, 0, round.moveCount);

  const STEP = 1 / 256;
  const found = [];
  for (let at = network.first; at < network.end; at += at < network.second ? 5 : 1) {
    const weight = weights[at];
    const [below, here, above] = [-STEP, 0, STEP].map((change) => ((weights[at] = weight + change), aim()));
    weights[at] = weight;
    // A step across a ReLU's corner has no one slope.
    if (Math.abs(above + below - 2 * here) < 2e-6) found.push([gradient[at], (above - below) / (2 * STEP), at]);
  }
  expect(Math.max(...found.map(([exact, measured]) => Math.abs(exact - measured)))).toBeLessThan(1e-3);
  for (const [from, to] of [
    [network.first, network.second],
    [network.second, network.biases],
    [network.biases, network.last],
    [network.last, network.end],
  ]) {
    expect(found.filter(([exact, , at]) => at >= from && at < to && Math.abs(exact) > 0.02).length).toBeGreaterThan(3);
  }
});

test('the kernel and plain code give the same scores, even where the sums wrap round', () => {
  const property = fc.property(anyRules, fc.nat(), fc.constantFrom(100, 8000, 32_000), (rules, seed, size) => {
    const { policy, length } = shapeFor(rules['max-pip']);
    const random = streamOf(seed);
    const weights = Int16Array.from({ length }, () => random.int(2 * size) - size);
    const scorers = [kernelScorer(() => imageOf(weights, policy)), plainScorer(weights, policy)];
    for (const round of positions(rules, seed)) {
      const [inKernel, plain] = scorers.map((scorer) => scoreChoice(scorer, round).subarray(0, round.moveCount).join());
      expect(inKernel).toBe(plain);
    }
  });
  fc.assert(property, { seed: 2, numRuns: casesOf(25) });
});

test('a stored model scores as the weights that it was made from', () => {
  const backprop = withRandomWeights(0.3);
  const round = someChoice('quinientos');
  listsOf(round, backprop.lists);
  backprop.forward(backprop.shape.policy, 0, round.moveCount);
  const scores = Model.fromWeights(round.setup.rules, 0, backprop.weights).score(round);
  for (let move = 0; move < round.moveCount; move++) {
    expect(Math.abs(scores[move] * SCORE_UNIT - backprop.outputs[1 + move])).toBeLessThan(0.05);
  }
});

test("exp and log are close to the language's own", () => {
  for (const power of [0, -0.001, -1, -7.3, -39]) expect(exp(power) / Math.exp(power)).toBeCloseTo(1, 8);
  for (const value of [1, 1.41, 2, 2.9, 300]) expect(log(value)).toBeCloseTo(Math.log(value), 8);
});
