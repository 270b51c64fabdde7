import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '../../../dist/src/core/text/errors.js';
import { replay } from '../../../dist/src/node/files/replay.js';
import { scratch } from '../../support/cli.js';
import { handMade } from '../../support/games.js';

const record = { format: 1, seats: ['José {"[', 'b\\'], ...handMade({}, ['5-5 5-3', '5-0 4-3'], '5-5 5-0@5-5') };
const line = JSON.stringify(record);
const two = `${line}\n${line}\n`;
const replayText = (content, options = {}) => replay({ file: join(scratch({ games: content }), 'games'), ...options });

test.each([
  ['no final line break', two.trim()],
  ['a byte-order mark, CRLF and blank lines', `\ufeff${line}\r\n\r\n  \r\n${line}\r\n`],
  ['bare carriage returns', `${line}\r${line}\r`],
  ['one JSON list', `[\n${line},\n${line}\n]`],
  ['UTF-16LE', Buffer.from(`\ufeff${two}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\ufeff${two}`, 'utf16le').swap16()],
  ['pretty-printed records', `${JSON.stringify(record, null, 2)}\n`.repeat(2)],
  ['a line longer than a read', `${JSON.stringify({ note: 'é'.repeat(100_000), ...record })}\n${line}`],
])('reads a file with %s', async (_, content) => {
  expect(await replayText(content)).toEqual([0, 1].map((game) => replay({ ...record, game })));
});

test.each([
  ['UTF-8', Buffer.from('’')],
  ['Windows-1252', Buffer.from([0x92])],
])('a seed in %s is the same text wherever a read of the file ends', async (_, apostrophe) => {
  const [head, tail] = JSON.stringify({ seed: 'Pepe|s', ...record, seats: undefined }).split('|');
  for (const offset of [head.length, 65_534, 65_535, 65_536, 200_000]) {
    const bytes = Buffer.concat([Buffer.from(head.padStart(offset)), apostrophe, Buffer.from(tail)]);
    expect(await replayText(bytes)).toMatchObject([{ seed: 'Pepe’s' }]);
  }
});

test('a game is picked by its own number, or else by its place', async () => {
  const content = `${JSON.stringify({ ...record, game: 40 })}\n${line}`;
  expect(await replayText(content, { game: 40 })).toMatchObject([{ game: 40 }]);
  expect(await replayText(content, { game: 1 })).toMatchObject([{ game: 1 }]);
  await expect(replayText(content, { game: 0 })).rejects.toThrow('has no game 0. Its games are numbered from 1 to 40.');
});

test.each([
  ['\n\n', 'holds no game records'],
  [`${line}\n\n${line.slice(0, 200)}\n${line}`, 'games, line 3: This is not JSON'],
  ['game,winner\n0,1\n', 'games, line 1: This is not JSON'],
  [`${line}\n{"rules": {"target": 0}}`, 'games, line 2, game 1: target must be a whole number'],
])('bad input is placed, case %#', async (content, message) => {
  const error = await replayText(content).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('a folder, a misspelt option and an aborted signal each stop it', async () => {
  await expect(replay({ file: scratch() })).rejects.toThrow('it is a folder');
  await expect(replayText(two, { gane: 1 })).rejects.toThrow('Did you mean game?');
  await expect(replayText(two, { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
});

test('results written as text are read as numbers, and still checked', async () => {
  const complete = replay(record);
  const withScores = (scores) => replayText(JSON.stringify({ ...complete, scores: scores.map(String) }));
  expect(await withScores(complete.scores)).toEqual([complete]);
  await expect(withScores([999, 0])).rejects.toThrow('The record gives scores');
});

test.each([
  [`// mine\n${line}`, '// comment on line 1'],
  [`${line}\n${line} // mine`, '// comment on line 2'],
  [`${line}\n{\n"seed": "a//b",\n/* mine */\n${line.slice(1)}`, '/* comment on line 4'],
])('a comment is named, case %#', async (content, message) => {
  await expect(replayText(content)).rejects.toThrow(`JSON has no comments. Remove the ${message}.`);
});
