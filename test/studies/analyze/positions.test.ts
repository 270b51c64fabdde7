import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../../../dist/src/index.js';
import { someOf } from '../../support/bulk.js';
import { scratch, startCapicu } from '../../support/cli.js';
import { runCommand } from '../../support/in-process.js';

const LOGGER = `import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
for await (const line of createInterface({ input: process.stdin })) {
  const { moves, randomSeed } = JSON.parse(line);
  const played = moves[randomSeed % moves.length].turn;
  appendFileSync('sent.log', line.slice(0, -1).split(',"lastGame"')[0] + ',"played":"' + played + '"\\n');
  console.log(played);
}`;

const HANDS = [
  ['6-6', '6-5', '6-1', '5-5', '4-2', '3-0', '2-1'],
  ['6-4', '6-3', '5-4', '4-4', '3-3', '2-0', '1-0'],
  ['6-2', '6-0', '5-3', '4-3', '4-1', '2-2', '0-0'],
  ['5-2', '5-1', '5-0', '4-0', '3-2', '3-1', '1-1'],
];

const linesOf = (text) => text.split('\n').slice(0, -1);
const parsed = (text) => linesOf(text).map((line) => JSON.parse(line));

async function recorded(options) {
  const baseDir = scratch({ 'bot.mjs': LOGGER });
  await match({
    entrants: ['random'],
    games: 4,
    record: 'all',
    workers: 1,
    report: false,
    out: 'run',
    baseDir,
    ...options,
  });
  return { baseDir, file: join(baseDir, 'run/games.jsonl') };
}

test.each(someOf(['quinientos', 'five-up', 'fives'], 3))(
  'in %s, the lines are those that a program was sent',
  async (preset) => {
    const { baseDir, file } = await recorded({ entrants: ['exec:node bot.mjs'], preset, seed: 'lines', games: 2 });
    const { stdout } = await runCommand(['positions', file]);
    const sent = linesOf(readFileSync(join(baseDir, 'sent.log'), 'utf8'));
    expect(sent.length).toBeGreaterThan(20);
    expect(linesOf(stdout).map((line) => line.split(',"roundMargin"')[0])).toEqual(sent);
  },
);

test("the margin is against the best other side, and the game's result is the mover's", async () => {
  const { file } = await recorded({ preset: 'fives', rule: ['players=3'] });
  const { rounds, winner } = parsed(readFileSync(file, 'utf8'))[1];
  const lines = parsed((await runCommand(['positions', file, '--game=1'])).stdout);
  expect(lines.filter(({ newGame }) => newGame)).toHaveLength(3);
  for (const { seat, round, roundMargin, wonGame } of lines) {
    const { points } = rounds[round - 1];
    expect(roundMargin).toBe(points[seat] - Math.max(points[(seat + 1) % 3], points[(seat + 2) % 3]));
    expect(wonGame).toBe(seat === winner);
  }
});

test('an unfinished game keeps the margins of its finished rounds', async () => {
  const { file } = await recorded();
  const [{ rules, rounds }] = parsed(readFileSync(file, 'utf8'));
  const { hands, firstSeat, turns } = rounds[1];
  writeFileSync(file, JSON.stringify({ rules, rounds: [rounds[0], { hands, firstSeat, turns: turns.slice(0, 9) }] }));
  const lines = parsed((await runCommand(['positions', file])).stdout);
  const kinds = lines.map(({ round, roundMargin, wonGame }) => `${round} ${roundMargin === null} ${wonGame}`);
  expect([...new Set(kinds)]).toEqual(['1 false null', '2 true null']);
});

test('a record without a seed gives whole lines, and a faulty game after it gives none', async () => {
  const game = (...turns) => JSON.stringify({ rules: 'quinientos', rounds: [{ hands: HANDS, firstSeat: 0, turns }] });
  const folder = scratch({ 'games.jsonl': `${game('6-6', '4-6@6-6')}\n${game('6-6', '6-4@6-6', 'pass')}` });
  const { status, stdout, stderr } = await runCommand('positions games.jsonl', folder);
  expect(parsed(stdout)).toMatchObject([{ seat: 1, played: '6-4@6-6', randomSeed: expect.any(Number) }]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('game 1, round 1, turn 3') });
});

test('a reader that has seen enough ends it quietly, before the rest of the file is read', async () => {
  const { baseDir, file } = await recorded({ games: 50 });
  writeFileSync(file, 'not a record', { flag: 'a' });
  const { child, done } = startCapicu(['positions', file], baseDir);
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await done).toMatchObject({ status: 0, stderr: '' });
});
