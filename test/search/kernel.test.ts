import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dealer } from '../../src/engine/deal.js';
import { Game } from '../../src/engine/game.js';
import { lackedNumbers, tilesOf } from '../../src/engine/hands.js';
import { seedKey, Stream } from '../../src/engine/random.js';
import { Round } from '../../src/engine/round.js';
import { Setup } from '../../src/engine/setup.js';
import '../../src/entrants/load.js';
import { resolveRules } from '../../src/rules/rules.js';
import { Sampler } from '../../src/search/sampler.js';
import { withKernel } from '../../src/strategy/kernels.js';
import { lanePlayerOf, strategyOf } from '../../src/strategy/policy.js';
import { SeatView } from '../../src/strategy/view.js';
import heuristic from '../../strategies/heuristic.js';
import { anyRules } from '../support/rules.js';

const streamOf = (seed) => new Stream().start(seedKey(String(seed)), 0, 0, 0);

const coveredRules = anyRules.map((rules) => {
  const handSize = Math.min(rules['hand-size'], Math.floor(28 / rules.players));
  return resolveRules({ ...rules, 'max-pip': 6, 'hand-size': handSize, draw: 'none', spinner: 'none' });
});

const bounded = ([name, { min, max }]) =>
  fc.oneof(fc.integer({ min, max }), fc.constantFrom(0, min, max)).map((weight) => `${name}=${weight}`);
const anyHeuristic = fc
  .tuple(...Object.entries(heuristic.params).map(bounded))
  .map((weights) => `heuristic:${weights}`);

/** Every position of a game's first rounds, under random play. */
function* positions(rules, seed) {
  const setup = new Setup(rules);
  const [game, dealer, random] = [new Game(setup), new Dealer(setup, seedKey(String(seed))), streamOf(seed)];
  const { round } = game;
  game.begin();
  while (game.winner < 0 && round.number < 2) {
    game.beginRound(dealer.deal(0, round.number + 1));
    for (round.advance(); !round.over; round.play(round.moves[random.int(round.moveCount)])) yield round;
  }
}

/** Every playout's points, and the means, so that no two errors can cancel. */
function searched(round, policy, options) {
  const view = new SeatView(round, []);
  const points = [];
  const value = (own, other) => points.push(`${own} ${other}`) && own / 7 - other;
  return [view.playouts({ ...options, policy, value }, streamOf(1)), points.sort()];
}

function expectBothPathsAlike(round, spec, options) {
  const inLanes = strategyOf(spec, round.setup.rules);
  const plain = { ...inLanes };
  expect([lanePlayerOf(inLanes) !== undefined, lanePlayerOf(plain)]).toEqual([true, undefined]);
  expect(searched(round, inLanes, options)).toEqual(searched(round, plain, options));
}

test.each([
  ['random', fc.constant('random')],
  ['pip-dump', fc.constant('pip-dump')],
  ['heuristic', fc.oneof(anyHeuristic, fc.constant('heuristic'))],
])('lanes and plain code play %s alike', (_, policies) => {
  const property = fc.property(coveredRules, policies, fc.nat(), (rules, policy, seed) => {
    for (const round of positions(rules, seed)) expectBothPathsAlike(round, policy, { samples: 1 + (seed % 20) });
  });
  fc.assert(property, { seed: 4, numRuns: Number(process.env.KERNEL_RUNS ?? 80), endOnFailure: true });
});

test('they agree over several blocks of worlds, with odds', () => {
  for (const round of positions(resolveRules({ preset: 'dominican' }), 3)) {
    if (round.moveCount < 3 || round.number > 1) continue;
    const odds = (seat, [high, low]) => 1 + ((seat + high * low) % 3);
    expectBothPathsAlike(round, 'heuristic', { samples: 1100, odds });
  }
});

/** How often each placing of the hidden tiles comes up in `count` worlds from `dealInto`. */
function histogram(round, count, dealInto) {
  const world = new Round(round.setup);
  world.copyFrom(round);
  const seen = new Map();
  for (let sample = 0; sample < count; sample++) {
    dealInto(world, sample);
    const hands = JSON.stringify(Array.from({ length: round.setup.players }, (_, seat) => tilesOf(world.hands, seat)));
    seen.set(hands, (seen.get(hands) ?? 0) + 1);
  }
  return seen;
}

test.each([
  ['even', { preset: 'quinientos' }, 19, () => 1],
  ['by the odds', { preset: 'quinientos' }, 19, (seat, tile) => 1 + ((seat + tile) % 3) / 2],
  ['even among seven hands', { teams: false, players: 7, 'hand-size': 4 }, 20, () => 1],
  ['even with tiles left out', { teams: false, players: 2, 'hand-size': 8 }, 12, () => 1],
])('the kernel deals every world that fits, %s', (_, changes, laid, oddsOf) => {
  const rules = resolveRules(changes);
  const random = streamOf(2);
  for (let seed = 0; ; seed++) {
    for (const round of positions(rules, seed)) {
      const anyPassed = [0, 1].some((seat) => seat !== round.seat && lackedNumbers(round.hands, seat) !== 0);
      if (round.tilesLaid !== laid || !anyPassed) continue;
      // The plain sampler, which is held to full enumeration, says which worlds there are.
      const sampler = new Sampler(round.setup);
      sampler.observe(round);
      const fitting = [...histogram(round, 3000, (world) => sampler.redeal(world, random)).keys()];
      if (fitting.length < 10 || fitting.length > 200) continue;

      const odds = Float64Array.from({ length: 2048 }, (_, at) => oddsOf(at >> 8, at & 255));
      const dealt = withKernel((kernel) => {
        kernel.observe(round, odds);
        return histogram(round, 10_240, (world, sample) => {
          if (sample % 512 === 0) kernel.deal(512, random);
          kernel.copyWorld(sample % 512, world);
        });
      });
      expect([...dealt.keys()].sort()).toEqual(fitting.sort());
      const weights = fitting.map((hands) =>
        JSON.parse(hands)
          .flatMap((tiles, seat) => tiles.map((tile) => oddsOf(seat, tile)))
          .reduce((a, b) => a * b),
      );
      const expected = weights.map((weight) => (10_240 * weight) / weights.reduce((a, b) => a + b));
      const chiSquare = fitting.reduce(
        (sum, hands, at) => sum + (dealt.get(hands) - expected[at]) ** 2 / expected[at],
        0,
      );
      expect(chiSquare).toBeLessThan(fitting.length + 4 * Math.sqrt(2 * fitting.length));
      return;
    }
  }
});
