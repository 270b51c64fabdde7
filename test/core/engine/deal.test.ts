import { expect, test } from 'vitest';
import { Dealer } from '../../../dist/src/core/engine/deal.js';
import { seedKey, Stream } from '../../../dist/src/core/engine/random.js';
import { Setup } from '../../../dist/src/core/engine/setup.js';
import { isDouble, tileText } from '../../../dist/src/core/engine/tiles.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';

const dealerFor = (seed, changes = {}) => new Dealer(new Setup(resolveRules(changes)), seedKey(seed));
const text = ({ order }) => Array.from(order, tileText).join(' ');

function chiSquare(counts, weights) {
  const scale = counts.reduce((a, b) => a + b) / weights.reduce((a, b) => a + b);
  return counts.reduce((sum, count, at) => sum + (count - weights[at] * scale) ** 2 / (weights[at] * scale), 0);
}

// Published results depend on these. A change here changes what every seed means.
test('the shuffles and lots are pinned', () => {
  const dealer = dealerFor('1');
  expect(text(dealer.deal(0, 1))).toMatchInlineSnapshot(
    `"5-5 3-1 0-0 1-1 4-4 5-1 5-2 6-4 2-1 5-3 4-2 2-0 6-1 6-0 3-0 6-6 1-0 6-3 5-0 3-3 5-4 2-2 4-0 6-2 3-2 4-3 4-1 6-5"`,
  );
  expect(text(dealer.deal(123_456, 7))).toMatchInlineSnapshot(
    `"2-2 5-5 5-0 6-3 5-2 1-0 5-1 0-0 4-4 1-1 4-3 2-1 6-2 2-0 6-0 4-1 3-3 4-2 4-0 6-6 6-4 3-2 3-0 5-4 3-1 5-3 6-5 6-1"`,
  );
  expect(text(dealerFor('capicú', { preset: 'cuban' }).deal(2, 3))).toMatchInlineSnapshot(
    `"8-6 6-4 4-1 8-8 8-7 3-3 9-3 4-0 9-2 4-2 5-2 5-5 7-4 7-1 5-3 3-2 9-7 6-5 3-0 9-9 9-4 6-3 2-0 5-0 6-6 8-5 7-7 8-3 6-2 2-1 8-1 9-0 9-5 7-3 8-2 4-3 5-4 6-0 1-1 6-1 9-6 9-8 0-0 5-1 7-5 1-0 7-2 7-0 8-4 3-1 4-4 7-6 9-1 2-2 8-0"`,
  );
  expect(Array.from({ length: 24 }, (_, set) => dealer.deal(set, 1).lot).join('')).toMatchInlineSnapshot(
    `"101010213300030201231112"`,
  );
});

test('a deal depends on neither the scoring nor the deals before it', () => {
  const used = dealerFor('1', { preset: 'dominican' });
  for (const [set, round] of [
    [5, 1],
    [5, 70],
    [5, 71],
    [6, 1],
    [5, 1],
    [5, 1],
    [5, 70],
  ]) {
    expect(text(used.deal(set, round))).toBe(text(dealerFor('1').deal(set, round)));
  }
});

test('seeds that look alike deal differently', () => {
  const seeds = ['1', '11', '111', '01', '1 ', '', 'a', 'A', 'š', `${'x'.repeat(300)}1`, `${'x'.repeat(300)}2`];
  expect(new Set(seeds.map((seed) => text(dealerFor(seed).deal(0, 1)))).size).toBe(seeds.length);
});

test('an accented seed is the same however the keyboard composed it', () => {
  expect(seedKey('capicu\u0301')).toEqual(seedKey('capic\u00fa'));
});

// Each limit below is the 99.9th percentile of chi-square for its degrees of freedom.
test.each([0, 3])('seat %i holds doubles as often as the exact counts say', (seat) => {
  const dealer = dealerFor('doubles');
  const counts = [0, 0, 0, 0, 0, 0];
  for (let set = 0; set < 100_000; set++) {
    const hand = dealer.deal(set, 1).order.subarray(7 * seat, 7 * seat + 7);
    counts[Math.min(5, hand.filter(isDouble).length)]++;
  }
  expect(chiSquare(counts, [116_280, 379_848, 427_329, 209_475, 46_550, 4_410 + 147 + 1])).toBeLessThan(20.5);
});

test('the lot says nothing about who holds 6-6', () => {
  const dealer = dealerFor('lots');
  const counts = Array(16).fill(0);
  for (let set = 0; set < 50_000; set++) {
    const { lot, order } = dealer.deal(set, 1);
    counts[4 * lot + Math.floor(order.indexOf(0x66) / 7)]++;
  }
  expect(chiSquare(counts, Array(16).fill(1))).toBeLessThan(37.7);
});

test('the first draws of consecutive deal sets are independent', () => {
  const key = seedKey('1');
  const first = (set) => new Stream().start(key, set, 1, 0).int(4);
  const counts = Array(16).fill(0);
  for (let set = 0; set < 100_000; set += 2) counts[4 * first(set) + first(set + 1)]++;
  expect(chiSquare(counts, Array(16).fill(1))).toBeLessThan(37.7);
});
