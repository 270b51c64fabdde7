import { expect, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import heuristic from '../../../dist/strategies/heuristic.js';
import { positions, viewOf } from '../search/positions.js';

/** The most that each feature can be with double-six and two ends, where it is not 1. */
const LARGEST = {
  ...{ pips: 12, suit: 12, lastOfSuit: 2, doubleUnseen: 6, held: 14, nextFits: 14, urgentFits: 14, dry: 2, sole: 2 },
  ...{ unseenDouble: 2, nextOpened: 2, partnerOpened: 2, previousOpened: 2, points: 24, replies: 138 },
};

test('with double-six and two ends, any weights within bounds give a sum that fits 16 bits', () => {
  const params = Object.entries(heuristic.params).map(([name, { min, max }]) => ({
    alone: { [name]: 1 },
    largest: LARGEST[name] ?? 1,
    limit: Math.max(-min, max),
  }));
  expect(params.reduce((total, { largest, limit }) => total + largest * limit, 0)).toBeLessThan(2 ** 15);
  for (const multiple of [3, 5]) {
    for (const round of positions(resolveRules({ 'score-multiple': multiple }), 1, 10)) {
      const view = viewOf(round);
      expect(params.filter(({ alone, largest }) => view.weigh(view.move(0), alone) > largest)).toEqual([]);
    }
  }
});
