import { describe, expect, test } from 'vitest';
import { tilesOf } from '../../../dist/src/core/engine/hands.js';
import { Lead } from '../../../src/core/engine/round.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { smallPositions } from '../search/enumerate.js';
import { boneyardOf, hiddenTiles, otherSeats, positions } from '../search/positions.js';
import { dealt, groupsOf, lanes, MILD_ODDS } from './dealing.js';

const handsOf = (round) => otherSeats(round).map((seat) => tilesOf(round.hands, seat));

const hasLayeredHand = (round) => groupsOf(round).some((sizes) => sizes.length > 1);

/** Expects every outcome and no other, with a chi-squared figure within four standard deviations of its mean. */
function expectInProportion(trials, odds, describe) {
  let chiSquared = 0;
  let freedom = 0;
  for (const [seed, { round, outcomes, weights }] of trials.entries()) {
    const total = weights.reduce((a, b) => a + b);
    const count = Math.ceil((20 * total) / Math.min(...weights));
    const seen = new Map();
    for (const outcome of dealt(lanes, round, odds, count, seed, (world) => JSON.stringify(describe(world)))) {
      seen.set(outcome, (seen.get(outcome) ?? 0) + 1);
    }
    const keys = outcomes.map((outcome) => JSON.stringify(outcome));
    expect([...seen.keys()].sort()).toEqual(keys.toSorted());
    for (const [at, key] of keys.entries()) {
      const expected = (count * weights[at]) / total;
      chiSquared += (seen.get(key) - expected) ** 2 / expected;
    }
    freedom += keys.length - 1;
  }
  expect(Math.abs(chiSquared - freedom)).toBeLessThan(4 * Math.sqrt(2 * freedom));
}

describe('the dealing agrees with full enumeration', () => {
  const threeDrawing = { preset: 'fives', players: 3, 'hand-size': 7, target: 1000 };

  test.each([
    ['after passes', { preset: 'quinientos' }],
    ['among seven hands', { teams: false, players: 7, 'hand-size': 4 }],
    ['with tiles left out', { preset: 'block', players: 3, 'hand-size': 8 }],
    ['after a forced lead', { preset: 'block', 'hand-size': 2 }, (round) => round.turnCount <= 2],
    ['after draws', { preset: 'fives' }],
    ['when two players have drawn often', { preset: 'fives' }, hasLayeredHand],
    ['when one of three hands has tiles of different ages', threeDrawing, hasLayeredHand],
    ['with a reserve', { ...threeDrawing, reserve: 2 }, (round) => !round.canDraw],
    ['among six who draw', { ...threeDrawing, players: 6, 'hand-size': 4 }],
    ['after drawing for a double', { preset: 'fives', 'hand-size': 2 }, (round) => round.lead === Lead.DrawnDouble],
  ])('%s, evenly and by the odds', (_, changes, suits) => {
    const found = smallPositions(changes, 6, suits);
    for (const odds of [undefined, MILD_ODDS]) {
      const trials = found.map(({ round, possible }) => {
        const oddsOf = (hand, at) => hand.map((tile) => odds?.[(otherSeats(round)[at] << 8) | tile] ?? 1);
        const weights = possible.map((hands) => hands.flatMap(oddsOf).reduce((a, b) => a * b));
        return { round, outcomes: possible, weights };
      });
      expectInProportion(trials, odds, handsOf);
    }
  });

  test("on the boneyard's whole order", () => {
    const ordersOf = (tiles) =>
      tiles.length === 0
        ? [[]]
        : tiles.flatMap((tile, at) => ordersOf(tiles.toSpliced(at, 1)).map((rest) => [tile, ...rest]));
    const found = smallPositions(threeDrawing, 4, (round) => round.boneyardSize === 3 || round.boneyardSize === 4);
    const trials = found.map(({ round, possible }) => {
      const outcomes = possible.flatMap((hands) =>
        ordersOf(hiddenTiles(round).filter((tile) => !hands.flat().includes(tile))).map((order) => [hands, order]),
      );
      return { round, outcomes, weights: outcomes.map(() => 1) };
    });
    expectInProportion(trials, undefined, (world) => [handsOf(world), boneyardOf(world)]);
  });

  test('on where each tile lies in a long boneyard', () => {
    const [round] = positions(resolveRules({ preset: 'fives', 'first-lead': 'lot', 'hand-size': 1 }), 0);
    const outcomes = hiddenTiles(round);
    for (const depth of [0, 13, 25]) {
      const trials = Array(8).fill({ round, outcomes, weights: outcomes.map(() => 1) });
      expectInProportion(trials, undefined, (world) => boneyardOf(world)[depth]);
    }
  });
});
