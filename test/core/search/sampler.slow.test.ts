import { describe, expect, test } from 'vitest';
import { Lead } from '../../../src/core/engine/round.js';
import { Beliefs } from '../../../dist/src/core/knowledge/beliefs.js';
import { Sampler } from '../../../dist/src/core/search/sampler.js';
import { smallPositions } from './enumerate.js';
import { boneyardOf, copyOf, hiddenTiles, otherSeats, streamOf } from './positions.js';
import { guesser, handsOf } from './guessing.js';

const DRAWS_EACH = 20;

/** Expects every outcome and no other, with a chi-squared figure within four standard deviations of an even draw's. */
function expectEven(trials) {
  let chiSquared = 0;
  let freedom = 0;
  for (const { outcomes, draw } of trials) {
    const counts = new Map();
    for (let i = 0; i < DRAWS_EACH * outcomes.length; i++) {
      const outcome = JSON.stringify(draw());
      counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
    }
    expect([...counts.keys()].sort()).toEqual(outcomes.map((outcome) => JSON.stringify(outcome)).sort());
    for (const count of counts.values()) chiSquared += ((count - DRAWS_EACH) * (count - DRAWS_EACH)) / DRAWS_EACH;
    freedom += outcomes.length - 1;
  }
  expect(Math.abs(chiSquared - freedom)).toBeLessThan(4 * Math.sqrt(2 * freedom));
}

function expectEvenHands(found, limits) {
  expectEven(
    found.map(({ round, possible }, index) => {
      const guess = guesser(round, limits, index);
      return { outcomes: possible, draw: () => handsOf(guess()) };
    }),
  );
}

function hasLayeredHand(round) {
  const beliefs = new Beliefs(round.setup);
  beliefs.update(round);
  return beliefs.others.some((holding) => holding.groupCount > 1);
}

describe('the sampler agrees with full enumeration', () => {
  const threeDrawing = { preset: 'fives', players: 3, 'hand-size': 7, target: 1000 };

  test.each([
    ['after passes', { preset: 'quinientos' }],
    ['after passes, with tiles left out', { preset: 'block', players: 3, 'hand-size': 8 }],
    ['after draws', { preset: 'muggins' }],
    ['when a hand has tiles of different ages', threeDrawing, hasLayeredHand],
    ['when two players have drawn often', { preset: 'five-up' }, hasLayeredHand],
    ['after a forced lead', { preset: 'block', 'hand-size': 2 }, (round) => round.turnCount <= 2],
    ['after drawing for a double', { preset: 'fives', 'hand-size': 2 }, (round) => round.lead === Lead.DrawnDouble],
  ])('%s', (_, changes, suits) => expectEvenHands(smallPositions(changes, 12, suits)));

  test('when the table has room for only some hands', () => {
    expectEvenHands(smallPositions({ preset: 'quinientos' }, 12), { table: 40, tries: 64 });
  });

  test('when it has to walk', () => {
    const found = [...smallPositions({ preset: 'quinientos' }, 6), ...smallPositions(threeDrawing, 6, hasLayeredHand)];
    expectEvenHands(found, { table: 0, tries: 1 });
  });

  test('on the order of the boneyard too', () => {
    const found = smallPositions({ preset: 'block', players: 3, 'hand-size': 8 }, 4);
    expectEven(
      found.map(({ round, possible }) => {
        const guess = guesser(round);
        const outcomes = possible.flatMap((hands) => {
          const left = hiddenTiles(round).filter((tile) => !hands.flat().includes(tile));
          return left.flatMap((first) => left.filter((tile) => tile !== first).map((next) => [hands, first, next]));
        });
        const draw = (world = guess()) => [handsOf(world), ...boneyardOf(world).slice(0, 2)];
        return { outcomes, draw };
      }),
    );
  });
});

describe('with odds, the sampler agrees with weighted enumeration', () => {
  const unevenOdds = (random) => Float64Array.from({ length: 4 << 8 }, () => 2 + random.int(5));

  function weightOf(round, hands, odds) {
    const factors = otherSeats(round).flatMap((seat, hand) => hands[hand].map((tile) => odds[(seat << 8) | tile]));
    return factors.reduce((product, factor) => product * factor, 1);
  }

  test.each([
    ['after passes', { preset: 'quinientos' }],
    ['after draws', { preset: 'fives' }],
    ['when a hand has tiles of different ages', { preset: 'five-up' }, hasLayeredHand],
    ['when the table has room for only some hands', { preset: 'quinientos' }, undefined, { table: 40, tries: 64 }],
    ['when it has to walk', { preset: 'five-up' }, hasLayeredHand, { table: 0, tries: 1 }],
  ])('%s', (_, changes, suits, limits) => {
    const random = streamOf(3);
    let chiSquared = 0;
    let freedom = 0;
    for (const { round, possible } of smallPositions(changes, 6, suits)) {
      const sampler = new Sampler(round.setup, limits);
      const guess = copyOf(round);
      const odds = unevenOdds(random);
      sampler.observe(round, odds);
      odds.set(unevenOdds(random));
      sampler.observe(round, odds);
      const counts = new Map(possible.map((hands) => [JSON.stringify(hands), 0]));
      const draws = 2 * DRAWS_EACH * possible.length;
      for (let i = 0; i < draws; i++) {
        sampler.redeal(guess, random);
        const outcome = JSON.stringify(handsOf(guess));
        counts.set(outcome, counts.get(outcome) + 1);
      }
      expect(counts.size).toBe(possible.length);
      const total = possible.reduce((sum, hands) => sum + weightOf(round, hands, odds), 0);
      for (const hands of possible) {
        const expected = (draws * weightOf(round, hands, odds)) / total;
        const excess = counts.get(JSON.stringify(hands)) - expected;
        chiSquared += (excess * excess) / expected;
      }
      freedom += possible.length - 1;
    }
    expect(Math.abs(chiSquared - freedom)).toBeLessThan(4 * Math.sqrt(2 * freedom));
  });

  test('extreme odds still give possible hands, and are forgotten when withdrawn', () => {
    for (const { round, possible } of smallPositions({ preset: 'quinientos' }, 6)) {
      const sampler = new Sampler(round.setup);
      const guess = copyOf(round);
      sampler.observe(
        round,
        Float64Array.from({ length: 4 << 8 }, (_, at) => (at % 5 === 0 ? 1e300 : 1e-300)),
      );
      sampler.redeal(guess, streamOf(1));
      expect(possible).toContainEqual(handsOf(guess));
      sampler.observe(round);
      sampler.redeal(guess, streamOf(1));
      expect(handsOf(guess)).toEqual(handsOf(guesser(round)()));
    }
  });
});
