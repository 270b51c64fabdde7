import { expect, test } from 'vitest';
import { newGame } from '../../dist/src/game.js';
import { checkedRecord, openRecords } from '../../src/web/engine/library.js';

const RECORDS = [0, 1].map((number) => {
  const game = newGame({ rules: 'fives', dealSet: number, seats: ['José', 'random'] });
  while (!game.over) game.play(game.moves[0]);
  return { ...game.record(), game: number };
});
const lines = (replacer = undefined) => RECORDS.map((record) => JSON.stringify(record, replacer));
const TEXT = lines().join('\n');

test.each([
  ['plainly', TEXT],
  ['with a byte-order mark, Windows line ends and empty lines', `\uFEFF${lines().join('\r\n\r\n')}\r\n`],
  ['as UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['indented', RECORDS.map((record) => JSON.stringify(record, null, 2)).join('\n')],
  ['with numbers as text', lines((_, value) => (typeof value === 'number' ? String(value) : value)).join('\n')],
])('a records file saved %s is listed and opened alike', async (_, content) => {
  const { games, faults } = await openRecords('games.jsonl', new Blob([content]));
  expect(faults).toEqual([]);
  expect(games).toEqual(
    RECORDS.map(({ game, seats, scores, winner }) => ({ game, seats, scores: scores.map(String), winner })),
  );
  expect(games.map((_, index) => checkedRecord(index))).toEqual(RECORDS);
});

test('an unfinished game is listed with no winner', async () => {
  const { games } = await openRecords('game.json', new Blob([JSON.stringify(newGame().record())]));
  expect(games[0].winner).toBeUndefined();
});
