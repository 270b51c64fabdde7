import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { readPlaybook } from '../../../dist/src/core/bots/read-playbook.js';
import { kernelFailure } from '../../../dist/src/core/kernel/instances.js';
import { lanePlayerOf } from '../../../dist/src/core/strategy/weighing-bot.js';
import heuristic from '../../../dist/strategies/heuristic.js';
import { casesOf } from '../../support/bulk.js';
import { anyModel, MODEL_WAYS, networkRules } from '../../support/networks.js';
import { anyPlaybook, inPlainCode } from '../../support/playbooks.js';
import { kernelRules } from '../../support/rules.js';
import { declaring, undeclared, WEIGHTS } from '../../support/weights.js';
import { positions, streamOf, viewOf } from '../search/positions.js';

/** Every playout's points, and the means, so that no two errors can cancel. */
function searched(round, policy, options) {
  const points = [];
  const value = (own, other) => points.push(`${own} ${other}`) && own / 7 - other;
  return [viewOf(round).playouts({ ...options, policy, value }, streamOf(1)), points.sort()];
}

const bothWays = (weights) => [declaring(weights), undeclared(weights)];

function expectBothPathsAlike(round, [inLanes, plain], options) {
  expect(lanePlayerOf(inLanes.create({}, round.setup.rules))).toBeTypeOf('object');
  expect(searched(round, inLanes, options)).toEqual(searched(round, plain, options));
  expect(kernelFailure()).toBeUndefined();
}

test.each(Object.entries(WEIGHTS))('lanes and plain code play %s out alike', (_, anyWeights) => {
  const property = fc.property(kernelRules(), anyWeights, fc.nat(), (rules, weights, seed) => {
    for (const round of positions(rules, seed, 2))
      expectBothPathsAlike(round, bothWays(weights), { samples: 1 + (seed % 20) });
  });
  fc.assert(property, { seed: 4, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 80)), endOnFailure: true });
});

test('and any playbook', () => {
  const property = fc.property(kernelRules(), anyPlaybook, fc.nat(), (rules, text, seed) => {
    const playbook = readPlaybook(text);
    for (const round of positions(rules, seed, 2)) {
      expectBothPathsAlike(round, [playbook, inPlainCode(playbook)], { samples: 1 + (seed % 20) });
    }
  });
  fc.assert(property, { seed: 5, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 100)), endOnFailure: true });
});

test('and any model', () => {
  const property = fc.property(networkRules(), anyModel, fc.nat(), (rules, modelFor, seed) => {
    const model = modelFor(rules);
    const ways = MODEL_WAYS.map((way) => way(model));
    for (const round of positions(rules, seed, 2)) expectBothPathsAlike(round, ways, { samples: 1 + (seed % 20) });
  });
  fc.assert(property, { seed: 6, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 40)), endOnFailure: true });
});

test('they agree on looking ahead, and on reading by lines or by a model', () => {
  const property = fc.property(kernelRules(), anyPlaybook, anyModel, fc.nat(), (rules, text, modelFor, seed) => {
    const playbook = readPlaybook(text);
    const readBy = [undefined, 'playbook', playbook, modelFor(rules)][seed % 4];
    const options = { samples: 1 + (seed % 23), lookAhead: seed % 5 > 0, readBy, sift: 1 + (seed % 3) };
    for (const round of positions(rules, seed)) expectBothPathsAlike(round, [playbook, inPlainCode(playbook)], options);
  });
  fc.assert(property, { seed: 7, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 60)), endOnFailure: true });
});

test.each(['dominican', 'fives', 'five-up'])('they agree over several blocks of worlds, with odds, in %s', (preset) => {
  const rules = resolveRules({ preset });
  const odds = (seat, [high, low]) => 1 + ((seat + high * low) % 3);
  for (const round of positions(rules, 3)) {
    if (round.moveCount >= 3) expectBothPathsAlike(round, bothWays(heuristic.defaults(rules)), { samples: 1100, odds });
  }
});

test('they agree where a hand has more than 16 moves, and so takes its luck from a stream', () => {
  let longChoices = 0;
  const counting = {
    create: () => ({ choose: (view) => ((longChoices += +(view.moveCount > 16)), view.best(() => 0)) }),
  };
  for (const round of positions(resolveRules({ preset: 'five-up', players: 2, 'hand-size': 14 }), 4984)) {
    if (round.tilesLaid >= 6) expectBothPathsAlike(round, [declaring({}), counting], { samples: 40 });
  }
  expect(longChoices).toBeGreaterThan(100);
});
