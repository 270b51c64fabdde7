import fc from 'fast-check';
import { expect, test } from 'vitest';
import { casesOf } from '../../support/bulk.js';
import { anyRules } from '../../support/rules.js';
import { copyOf, positions, viewOf } from '../search/positions.js';

/** The count by the rules' own words, from what each tile lies against. */
function countFrom(tiles) {
  let count = 0;
  for (const [index, { tile, leaves }] of tiles.entries()) {
    const upon = tiles.filter(({ against }) => against === index);
    if (tile[0] === tile[1]) count += upon.length + +(index > 0) < 2 ? 2 * leaves : 0;
    else for (const half of index > 0 ? [leaves] : tile) count += upon.some(({ covers }) => covers === half) ? 0 : half;
  }
  return count;
}

test('the layout is the history, and the count is that of its open ends, in every game', () => {
  fc.assert(
    fc.property(anyRules, fc.nat(1000), (rules, seed) => {
      let view;
      for (const round of positions(rules, seed, 2)) {
        view ??= viewOf(round);
        const { tiles, ends } = view.layout;
        const textOf = (index) => tiles[index].tile.join('-');
        expect(
          tiles.map(({ seat, against }, at) => `${seat} ${textOf(at)}${against === null ? '' : `@${textOf(against)}`}`),
        ).toEqual(view.history.filter(({ turn }) => /\d/.test(turn)).map(({ seat, turn }) => `${seat} ${turn}`));
        expect(ends.map(({ number }) => number)).toEqual(view.ends);
        expect([view.count, ends.reduce((sum, { counts }) => sum + counts, 0)]).toEqual(
          Array(2).fill(countFrom(tiles)),
        );
        const move = view.move(view.moveCount - 1);
        const after = copyOf(round);
        after.play(move);
        expect(view.countAfter(move)).toBe(viewOf(after).count);
        expect(view.layoutAfter(move).tiles.at(-1)).toEqual(viewOf(after).layout.tiles.at(-1));
      }
    }),
    { seed: 1, numRuns: casesOf(40) },
  );
}, 30_000);
