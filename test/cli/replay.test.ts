import { expect, test } from 'vitest';
import { replay } from '../../dist/src/node/files/replay.js';
import { scratch } from '../support/cli.js';
import { handMade } from '../support/games.js';
import { runCommand } from '../support/in-process.js';

const drawing = handMade({}, ['5-5 5-0', '5-4 6-6'], '6-6 draw', 1);
const capicuOut = handMade({ draw: 'none', 'capicu-bonus': 30 }, ['5-5 5-3', '6-1 4-2'], '5-5 pass 5-3@5-5');
const tied = handMade({ preset: 'block', 'round-bonuses': [40] }, ['6-6 4-1', '3-0 2-0'], '6-6 pass pass');
const folderOf = (...records) => scratch({ 'games.jsonl': records.map((record) => JSON.stringify(record)).join('\n') });

test('tells a game turn by turn, and why it scored what it did', async () => {
  const { stdout } = await runCommand(
    'replay games.jsonl --game 1',
    folderOf(tied, { ...capicuOut, seats: ['\x1b[2Ja', 'b'] }),
  );
  expect(stdout).toMatchInlineSnapshot(`
    "Game 1: fives, hand-size=2, draw=none, capicu-bonus=30
      Seat 0: \\u001b[2Ja
      Seat 1: b
    Each seat is a side of its own.

    Round 1
      Seat 0:   5-5 5-3
      Seat 1:   6-1 4-2
      Boneyard: 0-0 1-0 1-1 2-0 2-1 2-2 3-0 3-1 3-2 3-3 4-0 4-1 4-3 4-4 5-0 5-1 5-2 5-4 6-0 6-2 6-3 6-4 6-5 6-6

    turn  seat  play     ends  count  points
       1     0  5-5       5 5     10  10 to side 0 (count)
       2     1  pass      5 5
       3     0  5-3@5-5   3 5     13  10 to side 0 (award), 30 to side 0 (capicú)

    Seat 0 goes out, and side 0 wins the round.
      Seat 1 holds 6-1 4-2 (13)
    Side 0 scores 50: 10 for 13 pips in the opponents' hands, rounded down + 10 from the ends + 30 capicú.
    Scores: 50 to 0

    The game is unfinished, 50 to 0.
    "
  `);
});

test('explains a tied block, and shows the tile that was drawn', async () => {
  const { stdout } = await runCommand('replay games.jsonl', folderOf(tied, drawing));
  expect(stdout).toContain('Blocked: sides 0 and 1 tie for the fewest pips, 5; nobody wins.');
  expect(stdout).toContain('The round bonus of 40 is lost.');
  expect(stdout).toContain('draw 0-0');
  expect(stdout).toContain('The record stops here, with seat 0 to move.');
});

test('--json prints each record completed, one a line', async () => {
  const { status, stdout } = await runCommand('replay games.jsonl --json', folderOf(tied, capicuOut));
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([replay(tied), replay({ ...capicuOut, game: 1 })]);
});

test.each([
  ['replay games.jsonl', 1, 'games.jsonl, line 2, game 1, round 1, turn 3: The record gives scores as [1, 1]'],
  ['replay games.jsonl --game 5', 2, 'has no game 5'],
  ['replay absent.jsonl', 2, 'Cannot read absent.jsonl'],
  ['replay', 2, 'replay takes one file'],
])('%s ends with status %i', async (args, status, message) => {
  const result = await runCommand(args, folderOf(tied, { ...tied, scores: [1, 1] }));
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(message) });
});

test('--round shows one round, and names the range of those that there are', async () => {
  const folder = scratch();
  await runCommand('match random --games 1 --record 1 --workers 1 --no-report --out run', folder);
  const whole = await runCommand('replay run/games.jsonl', folder);
  const { stdout } = await runCommand('replay run/games.jsonl --round 2', folder);
  expect(stdout.match(/^Round \d+/gm)).toEqual(['Round 2']);
  expect(whole.stdout).toContain(`${stdout.slice(stdout.indexOf('Round 2'))}\nRound 3`);
  const { status, stderr } = await runCommand('replay run/games.jsonl --round 999', folder);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Its rounds are numbered from 1 to')]);
});
