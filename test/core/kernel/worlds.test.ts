import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tilesOf } from '../../../dist/src/core/engine/hands.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { TwinSampler } from '../../../dist/src/core/search/twin-sampler.js';
import { casesOf } from '../../support/bulk.js';
import { anyRules } from '../../support/rules.js';
import { boneyardOf, positions, streamOf, withHiddenShuffled } from '../search/positions.js';
import { dealt, groupsOf, lanes, MILD_ODDS, tabulated } from './dealing.js';

const plain = new TwinSampler();

const doubleSixRules = anyRules.map((rules) => {
  const handSize = Math.min(rules['hand-size'], Math.floor(28 / rules.players));
  return resolveRules({ ...rules, 'max-pip': 6, 'hand-size': handSize, spinner: 'none' });
});

const SOME_ODDS = tabulated((seat, tile) => (tile % 3 === 0 ? 1 : 10 ** (((seat + 5 * tile) % 7) - 3)));

const inFull = (world) => `${world.hands} ${world.setup.rules.draw === 'none' ? '' : boneyardOf(world)}`;

test('lanes and plain code deal the same worlds, whatever the hidden tiles are', () => {
  const anyOdds = fc.constantFrom(undefined, MILD_ODDS, SOME_ODDS);
  const property = fc.property(doubleSixRules, anyOdds, fc.nat(), (rules, odds, seed) => {
    for (const round of positions(rules, seed, 2)) {
      const count = 1 + (seed % 40);
      const disguised = withHiddenShuffled(round, streamOf(seed));
      expect(dealt(lanes, round, odds, count, seed, inFull)).toEqual(
        dealt(plain, disguised, odds, count, seed, inFull),
      );
    }
  });
  fc.assert(property, { seed: 9, numRuns: casesOf(Number(process.env.KERNEL_RUNS ?? 50)), endOnFailure: true });
});

test('they agree over several blocks, and list in a boneyard just the tiles of its hand', () => {
  for (const round of positions(resolveRules({ preset: 'fives' }), 3)) {
    expect(dealt(lanes, round, MILD_ODDS, 1100, 1, inFull)).toEqual(dealt(plain, round, MILD_ODDS, 1100, 1, inFull));
    dealt(lanes, round, MILD_ODDS, 20, 1, (world) =>
      expect(boneyardOf(world).sort((a, b) => b - a)).toEqual(tilesOf(world.hands, 2)),
    );
  }
});

test('both refuse a position with more states than the table has', () => {
  const rules = resolveRules({ preset: 'fives', players: 8, 'hand-size': 2 });
  const statesOf = (round) => [...groupsOf(round).flat(), round.boneyardSize].reduce((all, n) => all * (n + 1), 1);
  let refused = 0;
  for (let seed = 0; seed < 2000 && refused < 2; seed++) {
    for (const round of positions(rules, seed)) {
      if (statesOf(round) <= 81_920) continue;
      expect([lanes.observe(round), plain.observe(round)]).toEqual([false, false]);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(0);
});
