import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { casesOf } from '../../support/bulk.js';
import { anyRules } from '../../support/rules.js';
import { positions, streamOf, viewOf } from './positions.js';

const movesOf = ({ view }) => Array.from({ length: view.moveCount }, (_, index) => view.move(index));

/** Each move's margin by plain minimax, or null past `budget` moves. `visit` sees each world with its margin. */
function bruteForce(root, budget, visit = () => {}) {
  const { side, scores } = root.view;
  const marginsOf = (world) =>
    movesOf(world).map((move) => {
      if (budget-- < 0) return NaN;
      const next = world.clone();
      next.play(move);
      const points = scores.map((_, side) => next.points(side));
      if (next.over) return points[side] - Math.max(...points.toSpliced(side, 1));
      const margin = (next.view.side === side ? Math.max : Math.min)(...marginsOf(next));
      visit(next, margin);
      return margin;
    });
  const margins = marginsOf(root);
  return budget < 0 ? null : margins;
}

function worldsOf(rules, seed, rounds = 1) {
  return Array.from(positions(rules, seed, rounds), (round) => viewOf(round).sample(streamOf(seed)));
}

test('solve agrees with brute force, and worlds with one key have one margin', () => {
  let [solved, transposed] = [0, 0];
  fc.assert(
    fc.property(anyRules, fc.nat(1000), (rules, seed) => {
      for (const world of worldsOf(rules, seed).reverse()) {
        const seen = [];
        const expected = bruteForce(world, 400, ({ key }, margin) => seen.push([key, margin]));
        if (!expected) break;
        const { key } = world;
        expect(world.solve()).toEqual(expected);
        expect(world.key).toBe(key);
        const byKey = new Map(seen);
        expect(seen.filter(([key, margin]) => byKey.get(key) !== margin)).toEqual([]);
        solved++;
        transposed += seen.length - byKey.size;
      }
    }),
    { seed: 1, numRuns: casesOf(50) },
  );
  expect(solved).toBeGreaterThan(casesOf(100));
  expect(transposed).toBeGreaterThan(casesOf(100));
}, 60_000);

test('the limit is met at the same point, whatever was solved before', () => {
  const rules = resolveRules({ preset: 'block', 'hand-size': 10, 'first-lead': 'lot' });
  const [large, world] = worldsOf(rules, 1);
  let least = 1;
  for (let step = 1 << 16; step >= 1; step >>= 1) if (!world.solve(least + step)) least += step;
  const margins = world.solve(least + 1);
  expect(margins).toHaveLength(world.view.moveCount);
  large.solve();
  expect(world.solve(least)).toBeNull();
  expect(world.solve(least + 1)).toEqual(margins);
  expect(world.solve(Infinity)).toEqual(margins);
  expect(() => world.solve(0)).toThrow('needs a limit of 1 or more');
});

test('a clone plays out apart from its world, as its policy would move by move', () => {
  const [world] = worldsOf(resolveRules({ preset: 'fives' }), 2);
  const { key } = world;
  const [whole, stepped] = [world.clone(), world.clone()];
  expect(whole.key).toBe(key);
  whole.playOut('random', streamOf(3));
  for (const random = streamOf(3); !stepped.over;) {
    const moves = movesOf(stepped);
    stepped.play(moves[moves.length > 1 ? random.int(moves.length) : 0]);
  }
  expect(whole.view.history).toEqual(stepped.view.history);
  expect([whole.over, world.key]).toEqual([true, key]);
  expect(world.hand(world.view.seat)).toEqual(world.view.hand);
  expect(() => whole.solve()).toThrow('this round is over');
});

test('sample follows the odds', () => {
  const view = viewOf(positions(resolveRules({}), 1).next().value);
  const [next, tile, random] = [(view.seat + 1) % 4, view.unseen[0].join(), streamOf(1)];
  const odds = (seat, unseen) => (seat === next && unseen.join() === tile ? 1000 : 1);
  const held = (options) =>
    Array.from({ length: 100 }, () => view.sample(random, options).hand(next).map(String)).filter((hand) =>
      hand.includes(tile),
    ).length;
  expect(held({ odds })).toBeGreaterThan(95);
  expect(() => held(odds)).toThrow('as { odds }');
  expect(held()).toBeLessThan(50);
});
