import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addTile, clearTiles, openedNumbers } from '../../../dist/src/core/engine/hands.js';
import { firstHalf, fullSet, tileOf } from '../../../dist/src/core/engine/tiles.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';

import { Fact, factsNamed } from '../../../dist/src/core/rules/payouts.js';
import { FEATURES } from '../../../dist/src/core/playbook/features.js';
import { anyRules } from '../../support/rules.js';
import { copyOf, positions, viewOf } from '../search/positions.js';

const count = (items, test) => items.filter(test).length;
const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
const carrying = (tiles, number) => count(tiles, (tile) => tile.includes(number));

/** From the seat's own hand and the turns that it has watched. */
function unseenTiles(view, maxPip) {
  const seen = [...view.hand.map((tile) => tile.join('-')), ...view.history.map(({ turn }) => turn.split('@')[0])];
  return fullSet(maxPip)
    .map((tile) => [tile >> 4, tile & 15])
    .filter((tile) => !seen.includes(tile.join('-')));
}

/** What the engine earns a move from the count, and from the bonuses on lay that name the count alone. */
function countPoints(round, move) {
  const { sources } = round.setup;
  const copy = copyOf(round);
  let points = 0;
  copy.outcome.earn = (source, earned) => {
    const { name, bonus } = sources[source];
    if (name === 'count' || (bonus?.event === 'lay' && factsNamed([bonus]) === 1 << Fact.count)) points += earned;
  };
  copy.lay(move);
  return points;
}

/** What the engine would pay the next seat for each of its moves, if it held `tiles`. */
function replyPoints(round, move, tiles) {
  const after = copyOf(round);
  after.lay(move);
  clearTiles(after.hands, after.seat);
  for (const tile of tiles) addTile(after.hands, after.seat, tileOf(...tile));
  return sum([...after.moves.subarray(0, after.findMoves())], (reply) => countPoints(after, reply));
}

function makesCapicu([high, low], open, rules) {
  if (high === low || rules['capicu-bonus'] === 0) return false;
  if (open.length === 1) return rules['capicu-ends'] === 'any' && [high, low].includes(open[0]);
  return open.includes(high) && open.includes(low);
}

/** The manual's definitions, on plain lists. */
function plainFeatures(round, move) {
  const view = viewOf(round);
  const { rules } = round.setup;
  const [next, partner, previous] = [1, 2, rules.players - 1].map((steps) => (view.seat + steps) % rules.players);
  const [high, low] = view.tile(move);
  const halves = [...new Set([high, low])];
  const kept = view.hand.filter((tile) => tile[0] !== high || tile[1] !== low);
  const unseen = unseenTiles(view, rules['max-pip']);
  const open = [...new Set(view.endsAfter(move))];
  const dry = open.filter((number) => carrying(unseen, number) === 0);
  const fits = (seat) => sum(open, (number) => (view.lacks(seat, number) ? 0 : carrying(unseen, number)));
  const opened = (seat) => count(open, (number) => (openedNumbers(round.hands, seat) >> number) & 1);
  const mayHold = unseen.filter((tile) => !tile.some((number) => view.lacks(next, number)));
  return {
    pips: high + low,
    suit: sum(halves, (number) => carrying(kept, number)),
    lastOfSuit: count(halves, (number) => carrying(kept, number) === 0),
    spend: +(carrying(unseen, firstHalf(move)) === 0),
    double: +(high === low),
    doubleUnseen: high === low ? carrying(unseen, high) : 0,
    doubleBlank: +(high === 0 && rules['double-blank-bonus'] > 0),
    held: sum(open, (number) => carrying(kept, number)),
    nextFits: fits(next),
    urgentFits: view.handSize(next) === 1 ? fits(next) : 0,
    dry: dry.length,
    sole: count(dry, (number) => carrying(kept, number) > 0),
    unseenDouble: count(unseen, ([a, b]) => a === b && open.includes(a)),
    nextOpened: opened(next),
    partnerOpened: rules.teams ? opened(partner) : 0,
    previousOpened: rules.players > 2 ? opened(previous) : 0,
    square: +(open.length === 1),
    nextStuck: +(fits(next) === 0),
    partnerStuck: +(rules.teams && fits(partner) === 0),
    capicu: +(kept.length === 1 && makesCapicu(kept[0], open, rules)),
    points: round.setup.scoresIntricately ? view.points(move) : countPoints(round, move),
    replies: replyPoints(round, move, mayHold),
  };
}

const ALONE = FEATURES.map((name) => ({ [name]: 1 }));

test('every feature is what the manual says, under any rules', () => {
  const arisen = new Set();
  const check = (rules, seed) => {
    for (const round of positions(rules, seed)) {
      const view = viewOf(round);
      const move = view.move(seed % view.moveCount);
      const features = Object.fromEntries(FEATURES.map((name, index) => [name, view.weigh(move, ALONE[index])]));
      expect(features).toEqual(plainFeatures(round, move));
      for (const name of FEATURES) if (features[name] > 0) arisen.add(name);
    }
  };
  const examples = Array.from({ length: 25 }, (_, seed) => [resolveRules({}), seed]);
  fc.assert(fc.property(anyRules, fc.nat(1000), check), { seed: 1, numRuns: 60, examples });
  expect([...arisen].sort()).toEqual([...FEATURES].sort());
});

test('the sum is of each feature times its weight', () => {
  const weights = Object.fromEntries(FEATURES.map((name, index) => [name, 7 * index - 80]));
  for (const round of positions(resolveRules({ 'score-multiple': 5 }), 3, 3)) {
    const features = plainFeatures(round, round.moves[0]);
    expect(viewOf(round).weigh(round.moves[0], weights)).toBe(sum(FEATURES, (name) => weights[name] * features[name]));
  }
});

test.each([
  [undefined, 'needs weights'],
  [{ pipps: 1 }, 'Did you mean pips'],
  [{ pips: 0.5 }, 'whole number'],
  [{ pips: 10_001 }, 'whole number'],
])('weights of %j are refused', (weights, message) => {
  const [round] = positions(resolveRules({}), 1);
  expect(() => viewOf(round).weigh(round.moves[0], weights)).toThrow(message);
});

test('only a legal move is weighed', () => {
  const [round] = positions(resolveRules({}), 1);
  expect(() => viewOf(round).weigh(0x2dd, { pips: 1 })).toThrow('view.weigh needs a legal move');
});
