import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tilesOf } from '../../../dist/src/core/engine/hands.js';
import { pipsOf } from '../../../dist/src/core/engine/tiles.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { roundResult } from '../../../dist/src/core/strategy/result.js';
import { SeatView } from '../../../dist/src/core/strategy/view.js';
import { copyOf, positions, streamOf, viewOf, withHiddenShuffled } from '../search/positions.js';
import { anyRules } from '../../support/rules.js';

const upTo = (count) => [...Array(count).keys()];
const movesOf = (view) => upTo(view.moveCount).map((index) => view.move(index));
const opening = (changes = {}) => positions(resolveRules({ 'first-lead': 'lot', ...changes }), 1).next().value;

function forPositions(check) {
  fc.assert(
    fc.property(anyRules, fc.nat(1e6), (rules, seed) => {
      for (const round of positions(rules, seed)) check(round, viewOf(round));
    }),
    { seed: 1, numRuns: 20 },
  );
}

test('what the view says of a move is what laying it does', () => {
  forPositions((round, view) => {
    const said = movesOf(view).map((move) => [
      view.endsAfter(move),
      view.playableAfter(move),
      view.notation(move),
      view.pips(move),
    ]);
    const done = movesOf(view).map((move) => {
      const after = copyOf(round);
      after.lay(move);
      const { ends, history } = viewOf(after);
      const kept = view.hand.filter((tile) => String(tile) !== String(view.tile(move)));
      const playable = kept.filter((tile) => tile.some((half) => ends.includes(half)));
      return [ends, playable.length, history.at(-1).turn, view.tile(move)[0] + view.tile(move)[1]];
    });
    expect(said).toEqual(done);
  });
});

test('every tile is in the hand, on the table or unseen', () => {
  forPositions((round, { hand, history, unseen }) => {
    const laid = history.flatMap(({ turn }) => /^\d+-\d+/.exec(turn) ?? []);
    const seen = [...laid, ...hand.map((tile) => tile.join('-'))];
    const set = upTo(round.setup.maxPip + 1).flatMap((high) => upTo(high + 1).map((low) => `${high}-${low}`));
    expect(unseen.map((tile) => tile.join('-'))).toEqual(set.filter((tile) => !seen.includes(tile)));
  });
});

test('nothing in the view changes when the hidden tiles do', () => {
  const members = Object.entries(Object.getOwnPropertyDescriptors(SeatView.prototype));
  const getters = members.filter(([, { get }]) => get).map(([name]) => name);
  const everything = (view, { players, maxPip }) => [
    getters.map((name) => view[name]),
    movesOf(view).map((move) => [view.points(move), view.playableAfter(move), view.notation(move)]),
    upTo(players).map((seat) => [view.handSize(seat), upTo(maxPip + 1).map((number) => view.lacks(seat, number))]),
    view.sample(streamOf(1)).view.hand,
  ];
  expect(getters).toContain('hand');
  forPositions((round, view) => {
    const shuffled = viewOf(withHiddenShuffled(round, streamOf(1)));
    expect(JSON.stringify(everything(shuffled, round.setup))).toBe(JSON.stringify(everything(view, round.setup)));
  });
});

test('neither a view nor a world has a property that leads to the round', () => {
  const view = viewOf(opening());
  expect(Reflect.ownKeys(view)).toEqual([]);
  expect(inspect(view.sample(streamOf(1)), { depth: null })).toBe('SampledWorld { view: SeatView {} }');
});

test.each([
  ['few', {}],
  ['many', { preset: 'block', 'max-pip': 12, 'hand-size': 45 }],
])('best draws once among %s moves, and only for a tie', (_, changes) => {
  const asked = [];
  const view = viewOf(opening(changes), { int: (count) => (asked.push(count), 1) });
  const last = view.moveCount - 1;
  expect(view.best((_, index) => index)).toBe(view.move(last));
  expect(asked).toEqual([]);
  expect(view.best((_, index) => ([1, 4, last].includes(index) ? 0.5 : -index))).toBe(view.move(4));
  expect(view.best(() => -Infinity)).toBe(view.move(1));
  expect(asked).toEqual([3, view.moveCount]);
  expect(() => view.best(() => NaN)).toThrow('needs a number for each move');
  expect(() => view.best(() => undefined)).toThrow('not undefined');
});

test('a slip in using the view is named', () => {
  const view = viewOf(opening());
  for (const index of [-1, 7, 0.5, NaN, '0']) expect(() => view.move(index)).toThrow('an index from 0 to 6');
  expect(() => view.handSize(4)).toThrow('a seat from 0 to 3, not 4');
  expect(() => view.lacks(0, 7)).toThrow('a number from 0 to 6, not 7');
  for (const method of ['pips', 'points', 'tile', 'endsAfter', 'playableAfter', 'notation']) {
    expect(() => view[method](0)).toThrow(`view.${method} needs a legal move`);
  }
  expect(() => view.sample()).toThrow('needs the random');
});

test("a round's result has its points and the pips left", () => {
  const round = opening({ preset: 'venezuelan' });
  while (!round.over) round.play(round.moves[round.moveCount - 1]);
  const { end, winner, points, scores, pipsLeft, history } = roundResult(round);
  const pips = upTo(4).map((seat) => tilesOf(round.hands, seat).reduce((sum, tile) => sum + pipsOf(tile), 0));
  expect(pipsLeft).toEqual(pips);
  expect(points[winner]).toBe(pips[1 - winner] + pips[3 - winner]);
  expect(scores).toEqual(points);
  expect(end).toBe(history.at(-1).turn === 'pass' ? 'blocked' : 'out');
});
