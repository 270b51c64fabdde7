import fc from 'fast-check';
import { expect, test } from 'vitest';
import { strategyByName } from '../../../dist/src/core/bots/by-name.js';
import { withKernel } from '../../../dist/src/core/kernel/instances.js';
import { shippedModel } from '../../../dist/src/core/learning/shipped.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { sifted } from '../../../dist/src/core/search/dealing.js';
import { solve } from '../../../dist/src/core/search/solver.js';
import { hindsight } from '../../../dist/src/core/strategy/hindsight.js';
import { modelBot } from '../../../dist/src/core/strategy/index.js';
import { likenessOf } from '../../../dist/src/core/strategy/playouts.js';
import { casesOf } from '../../support/bulk.js';
import { anyModel } from '../../support/networks.js';
import { kernelRules } from '../../support/rules.js';
import { declaring, undeclared } from '../../support/weights.js';
import { copyOf, positions, streamOf, viewOf, withHiddenShuffled } from '../search/positions.js';

const OPEN = { preset: 'block', 'hand-size': 14 };
const quinientos = resolveRules({ preset: 'quinientos' });

const movesOf = (round) => [...round.moves.subarray(0, round.moveCount)];
const sum = (values) => values.reduce((a, b) => a + b);

/** The weights that reading `round` gives to these worlds. */
function weightsOf(round, worlds, readBy, kernel) {
  const weights = new Float64Array(worlds.length);
  hindsight(round, likenessOf(readBy, round, strategyByName, viewOf), undefined, kernel)(worlds, weights);
  return [...weights];
}

/** Rounds of Quinientos in which every seat has played by this built-in, until 12 tiles are laid. */
function* playedBy(name, count) {
  const bot = strategyByName(name, quinientos).create({}, quinientos);
  for (let seed = 0; seed < count; seed++) {
    const round = copyOf(positions(quinientos, seed).next().value);
    while (!round.over && round.tilesLaid < 12) round.play(bot.choose(viewOf(round), streamOf(1)));
    if (!round.over) yield round;
  }
}

test('some of the moves get the means that they get among all, weighed or solved, in lanes or not', () => {
  const property = fc.property(fc.nat(), fc.constantFrom('quinientos', 'fives'), (seed, preset) => {
    for (const round of positions(resolveRules({ preset }), seed)) {
      const odds = (seat, [high]) => 1 + seat + high;
      const readBy = shippedModel(preset);
      const means = (options) => viewOf(round).playouts({ samples: 20, odds, readBy, ...options }, streamOf(1));
      const all = means({ policy: declaring({ pips: 1 }) });
      const moves = movesOf(round).slice(1).reverse();
      expect(means({ policy: undeclared({ pips: 1 }) })).toEqual(all);
      expect(means({ policy: declaring({ pips: 1 }), moves })).toEqual(all.slice(1).reverse());
      if (preset === 'fives' || round.tilesLaid < 16) continue;
      const solving = { policy: 'random', solveWithin: 1e6 };
      expect(means({ ...solving, moves })).toEqual(means(solving).slice(1).reverse());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 6 });
});

test('playouts solve the worlds that they can, and play out the rest', () => {
  for (const round of positions(resolveRules(OPEN), 2)) {
    if (round.tilesLaid < 10 || round.tilesLaid > 16) continue;
    const means = (solveWithin) => viewOf(round).playouts({ samples: 2, policy: 'random', solveWithin }, streamOf(1));
    expect(means(1e7)).toEqual(solve(round, 1e7));
    expect(means(1)).toEqual(means(undefined));
  }
});

test('playouts refuse what is not a list of legal moves, a reader or a limit', () => {
  const view = viewOf(positions(quinientos, 1).next().value);
  const asking = (options) => () => view.playouts({ samples: 1, policy: 'random', ...options }, streamOf(1));
  expect(asking({ moves: [0] })).toThrow('view.playouts');
  expect(asking({ moves: [view.move(0), view.move(0)] })).toThrow('none twice');
  expect(asking({ readBy: 'auto' })).toThrow('Unknown strategy "auto"');
  expect(asking({ readBy: 'expert' })).toThrow('reads by a model, a playbook or weights');
  for (const sift of [0, 1.5, 33]) expect(asking({ readBy: 'playbook', sift })).toThrow('a sift from 1 to 32');
  expect(asking({ solveWithin: 0 })).toThrow('a limit of 1 or more');
  expect(() => modelBot('auto')).toThrow('modelBot needs a trained model');
});

test.each([
  ['learned', shippedModel('quinientos')],
  ['playbook', 'playbook'],
])('reading favours the true hands of seats that play as %s, and goes only by the turns', (name, readBy) => {
  const random = streamOf(5);
  const favoured = [...playedBy(name, 40)].map((round) => {
    const worlds = [round, withHiddenShuffled(round, random)];
    const weights = weightsOf(round, worlds, readBy);
    expect(weightsOf(worlds[1], worlds, readBy)).toEqual(weights);
    return +(weights[0] > weights[1]);
  });
  expect(sum(favoured) / favoured.length).toBeGreaterThan(0.8);
});

test('lanes and plain code read alike', () => {
  const property = fc.property(kernelRules(), anyModel, fc.nat(), (rules, modelFor, seed) => {
    const readBy = ['playbook', 'heuristic', modelFor(rules)][seed % 3];
    for (const round of positions(rules, seed, 2)) {
      const worlds = [round, ...[1, 2, 3].map((at) => withHiddenShuffled(round, streamOf(at)))];
      const inLanes = withKernel(round.setup, (kernel) => weightsOf(round, worlds, readBy, kernel));
      expect(inLanes).toEqual(weightsOf(round, worlds, readBy));
    }
  });
  fc.assert(property, { seed: 2, numRuns: casesOf(40), endOnFailure: true });
});

test('sifting keeps the expected weight of every world, and lists none twice', () => {
  const given = [40, 0.5, 3, 0, 1, 9, 0.25, 2];
  const means = given.map(() => 0);
  const random = streamOf(1);
  for (let draw = 0; draw < 20_000; draw++) {
    const weights = Float64Array.from(given);
    const kept = sifted(weights, 4, random);
    if (new Set(kept).size !== 4) expect.unreachable(`It kept ${kept}.`);
    for (const at of kept) means[at] += weights[at] / 20_000;
  }
  expect(means).toEqual(given.map((weight) => expect.closeTo(weight, 1)));
});

test('sifted worlds scatter less than as many that are only read', () => {
  const errors = [0, 0];
  for (const round of playedBy('playbook', 6)) {
    const mean = (samples, sift, seed) =>
      viewOf(round).playouts({ policy: 'heuristic', readBy: 'playbook', samples, sift }, streamOf(seed))[0];
    const truth = mean(4000, 1, 0);
    for (let seed = 1; seed <= 8; seed++)
      for (const [at, sift] of [1, 16].entries()) errors[at] += (mean(16, sift, seed) - truth) ** 2;
  }
  expect(errors[1]).toBeLessThan(errors[0] / 2);
});

test('with nothing hidden, looking ahead is never worse than leaving the next choice to the policy', () => {
  const gains = [];
  for (const round of positions(resolveRules(OPEN), 3)) {
    const means = (lookAhead) => viewOf(round).playouts({ samples: 3, policy: 'heuristic', lookAhead }, streamOf(1));
    const plain = means(false);
    gains.push(...means(true).map((mean, index) => mean - plain[index]));
  }
  expect(Math.min(...gains)).toBe(0);
  expect(Math.max(...gains)).toBeGreaterThan(0);
});

test('looking ahead makes one move wherever the next choice looks the same, and so cannot use hidden tiles', () => {
  const totals = { together: 0, apart: 0 };
  for (const round of playedBy('playbook', 12)) {
    const mean = (samples, seed) =>
      viewOf(round).playouts({ samples, policy: 'heuristic', lookAhead: true }, streamOf(seed))[0];
    totals.together += mean(400, 0);
    // Each world by itself is a search that knows the hands.
    totals.apart += sum(Array.from({ length: 400 }, (_, seed) => mean(1, seed))) / 400;
  }
  expect(totals.together).toBeLessThan(totals.apart - 50);
});
