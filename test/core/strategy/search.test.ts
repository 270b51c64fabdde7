import { expect, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import monteCarlo from '../../../dist/strategies/monte-carlo.js';
import pipDump from '../../../dist/strategies/pip-dump.js';
import { positions, streamOf, viewOf } from '../search/positions.js';

const policyOf = (choose) => ({ name: 'mine', create: () => ({ choose }) });
const first = policyOf((view) => view.move(0));

function viewAfter(tiles, changes = {}) {
  for (const round of positions(resolveRules(changes), 3)) {
    if (round.tilesLaid >= tiles && round.moveCount > 1) return viewOf(round);
  }
  throw new Error('The round has no such choice.');
}

function finish(world) {
  while (!world.over) world.play(world.view.move(0));
  return world;
}

test('a world plays on by itself, can be copied, and can be sampled in turn', () => {
  const view = viewAfter(3);
  const { hand, history } = view;
  const [world, copy] = [1, 2].map((seed) => view.sample(streamOf(seed)));
  expect(world.view.hand).toEqual(hand);
  world.play(view.move(0));
  expect(world.view.seat).not.toBe(view.seat);
  expect(world.view.sample(streamOf(3)).view.hand).toEqual(world.view.hand);
  copy.copyFrom(world);
  expect(finish(copy).view.history).toEqual(finish(world).view.history);
  expect([view.hand, view.history]).toEqual([hand, history]);
});

test('a world refuses what the rules do not allow', () => {
  const view = viewAfter(3);
  const world = view.sample(streamOf(1));
  expect(() => world.play(0)).toThrow('needs a legal move');
  expect(() => world.copyFrom(view)).toThrow('needs another world');
  expect(() => world.points(2)).toThrow('a side from 0 to 1');
  expect(() => finish(world).play(view.move(0))).toThrow('is over');
  expect(() => world.view.sample(streamOf(1))).toThrow('is over');
});

/** By move, the margin of each playout of `first`, on worlds from `view.sample`. */
function marginsByHand(view, sides, samples, random) {
  const margins = Array.from({ length: view.moveCount }, () => []);
  const playout = view.sample(streamOf(2));
  for (let sample = 0; sample < samples; sample++) {
    const world = view.sample(random);
    for (const index of margins.keys()) {
      playout.copyFrom(world);
      playout.play(view.move(index));
      finish(playout);
      const points = Array.from({ length: sides }, (_, side) => playout.points(side));
      margins[index].push(points[view.side] - Math.max(...points.toSpliced(view.side, 1)));
    }
  }
  return margins;
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test.each([
  [{ preset: 'cuban' }, 2],
  [{ preset: 'five-up', players: 3 }, 3],
])('playouts give the mean margins of the same worlds played by hand: %o', (changes, sides) => {
  const view = viewAfter(3, changes);
  const random = streamOf(1);
  random.float(); // playouts take one number for the policy's luck before they deal
  const expected = marginsByHand(view, sides, 20, random).map(mean);
  expect(view.playouts({ samples: 20, policy: first }, streamOf(1))).toEqual(expected);
});

test('where the kernel deals its own worlds, playouts agree with those by hand to within chance', () => {
  const view = viewAfter(3);
  const samples = 20_000;
  const found = view.playouts({ samples, policy: first }, streamOf(1));
  marginsByHand(view, 2, samples, streamOf(3)).forEach((margins, index) => {
    const variance = mean(margins.map((margin) => margin ** 2)) - mean(margins) ** 2;
    expect(Math.abs(found[index] - mean(margins))).toBeLessThan(4 * Math.sqrt((2 * variance) / samples));
  });
});

test('a policy is made afresh with its defaults, and asked only when there is a choice', () => {
  const made = [];
  const choices = [];
  const policy = {
    name: 'mine',
    params: { a: { default: 1 }, b: { default: 2 }, inner: { type: 'strategy', default: 'pip-dump' } },
    defaults: (rules) => ({ b: rules.target }),
    create: (params) => (made.push(params), { choose: (view) => (choices.push(view.moveCount), view.move(0)) }),
  };
  const view = viewAfter(3);
  for (let call = 0; call < 2; call++) view.playouts({ samples: 2, policy }, streamOf(1));
  expect(made).toEqual(Array(8).fill({ a: 1, b: 500, inner: expect.objectContaining({ name: 'pip-dump' }) }));
  expect(Math.min(...choices)).toBe(2);
  const margins = (policy) => view.playouts({ samples: 5, policy }, streamOf(1));
  expect(margins('pip-dump')).toEqual(margins(pipDump));
});

test('a policy that searches does not disturb the search that asked it', () => {
  const view = viewAfter(10);
  const inner = monteCarlo.create({ samples: 2, rollout: pipDump });
  const searching = policyOf((view, random) => (inner.choose(view, random), view.move(0)));
  const margins = (policy) => view.playouts({ samples: 5, policy }, streamOf(1));
  expect(margins(searching)).toEqual(margins(first));
});

test('bad options and a bad policy are named', () => {
  const playouts = (samples, policy) => () => viewAfter(3).playouts({ samples, policy }, streamOf(1));
  for (const samples of [0, 1.5, Infinity, undefined]) expect(playouts(samples, first)).toThrow('number of samples');
  expect(playouts(1, undefined)).toThrow('A policy must be a strategy');
  expect(playouts(1, { name: 'mine', create: () => ({}) })).toThrow('an object with choose');
  const lost = policyOf(() => 0);
  expect(playouts(1, lost)).toThrow('"mine" chose 0 in a playout');
});
