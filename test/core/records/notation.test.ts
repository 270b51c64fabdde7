import { expect, test } from 'vitest';
import { tileText } from '../../../dist/src/core/engine/tiles.js';
import { readTile, splitTyped } from '../../../dist/src/core/records/notation.js';
import { replay } from '../../../dist/src/node/files/replay.js';
import { handMade } from '../../support/games.js';

const HANDS = ['6-6 6-2 3-1 0-0', '6-3 3-2 4-3 4-4'];
const turnsOf = (turns, hands = HANDS, preset = 'block') =>
  replay(handMade({ preset }, hands, turns)).rounds[0].turns.join(' ');

test.each(['6-3', '3-6', '6|3', '[6|3]', '[ 3 | 6 ]', '6:3', '6/3', '6–3', '6—3', '6−3', '63', '36', 63])(
  '%s is a tile',
  (text) => expect(tileText(readTile(text, 6))).toBe('6-3'),
);

test('digits alone are a tile where they can mean only one', () => {
  const tiles = ['12', '101', '111', '1210'].map((text) => tileText(readTile(text, 12)));
  expect(tiles).toEqual(['2-1', '10-1', '11-1', '12-10']);
  expect(() => readTile('112', 12)).toThrow('could be 12-1 or 11-2');
  expect(() => readTile('73', 6)).toThrow('not in the double-6 set');
});

test('a typed list splits between its turns, and not inside them', () => {
  const turns = splitTyped(' [6 | 6][6|5],\r\n6 - 3 @ 6, pass\n');
  expect(turns).toEqual(['[6|6]', '[6|5]', '6-3@6', 'pass']);
});

test('a record takes every spelling, and is written back in full', () => {
  expect(turnsOf('66 [3|6] 2:6@6 3/2@62')).toBe('6-6 6-3@6-6 6-2@6-6 3-2@6-2');
});

test('an ambiguous turn lists its meanings', () => {
  expect(() => turnsOf('66 63 62 32')).toThrow('turn 4: 3-2 is ambiguous: it could be 3-2@6-3 or 3-2@6-2.');
  expect(() => turnsOf('55 53 32 25@2 51@5', ['5-5 3-2 5-1', '5-3 5-2 1-0'], 'fives')).toThrow(
    'it could be 5-1@5-2 or 5-1@5-5',
  );
});

test('a bare tile leaves open the like end that a later turn names', () => {
  expect(turnsOf('66 63 62 32@2 31 43@63')).toContain('3-1@3-2 4-3@6-3');
  expect(turnsOf('66 63 62 32@2 31 43@32')).toContain('3-1@6-3 4-3@3-2');
});
