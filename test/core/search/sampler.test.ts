import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { handSize, rowOf, tilesOf } from '../../../dist/src/core/engine/hands.js';
import { Beliefs } from '../../../dist/src/core/knowledge/beliefs.js';
import { Sampler } from '../../../dist/src/core/search/sampler.js';
import { casesOf } from '../../support/bulk.js';
import { anyRules } from '../../support/rules.js';
import {
  boneyardOf,
  copyOf,
  hiddenTiles,
  otherSeats,
  positions,
  streamOf,
  viewOf,
  withHiddenShuffled,
} from './positions.js';
import { guesser, handsOf } from './guessing.js';

const sorted = (tiles) => tiles.toSorted((a, b) => a - b);

describe('under any rules', () => {
  const forPositions = (numRuns, check) =>
    fc.assert(
      fc.property(anyRules, fc.nat(1e6), (rules, seed) => {
        for (const round of positions(rules, seed, 2)) check(round);
      }),
      { seed: 1, numRuns: casesOf(numRuns) },
    );

  function isBelieved(round, world) {
    const beliefs = new Beliefs(round.setup);
    beliefs.update(round);
    const row = Uint8Array.from(handsOf(world).flat());
    const loose = beliefs.loose.subarray(0, beliefs.looseCount);
    return row.every((tile) => loose.includes(tile)) && beliefs.others.every((holding) => holding.admits(row));
  }

  function holdsNothingLacked(round) {
    const { hands, setup } = round;
    const view = viewOf(round);
    for (let seat = 0; seat < setup.players; seat++) {
      for (let number = 0; number <= setup.maxPip; number++) {
        if (view.lacks(seat, number) && rowOf(hands, seat, number) !== 0) return false;
      }
    }
    return true;
  }

  test('the true deal is possible, and no seat holds a number that it is said to lack', () => {
    forPositions(100, (round) => expect([isBelieved(round, round), holdsNothingLacked(round)]).toEqual([true, true]));
  });

  test.each([
    ['counting', undefined],
    ['walking', { table: 0, tries: 1 }],
  ])('a guess by %s is a possible position, whatever the true one is', (_, limits) => {
    forPositions(15, (round) => {
      const guess = guesser(round, limits)();
      const sizes = ({ hands }) => otherSeats(round).map((seat) => handSize(hands, seat));
      expect(sizes(guess)).toEqual(sizes(round));
      expect(sorted([...handsOf(guess).flat(), ...boneyardOf(guess)])).toEqual(sorted(hiddenTiles(round)));
      expect(sorted(boneyardOf(guess))).toEqual(sorted(tilesOf(guess.hands, round.setup.players)));
      expect([isBelieved(round, guess), holdsNothingLacked(guess)]).toEqual([true, true]);
      const other = guesser(withHiddenShuffled(round, streamOf(2)), limits)();
      expect([handsOf(other), boneyardOf(other)]).toEqual([handsOf(guess), boneyardOf(guess)]);
    });
  });

  test('a guess does not depend on the positions observed before', () => {
    const used = new WeakMap();
    forPositions(15, (round) => {
      if (!used.has(round)) used.set(round, new Sampler(round.setup));
      const guess = copyOf(round);
      used.get(round).observe(round);
      used.get(round).redeal(guess, streamOf(1));
      const fresh = guesser(round)();
      expect([handsOf(guess), boneyardOf(guess)]).toEqual([handsOf(fresh), boneyardOf(fresh)]);
    });
  });
});
