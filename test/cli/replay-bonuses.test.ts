import { expect, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { handMade } from '../support/games.js';
import { runCommand } from '../support/in-process.js';

const told = async (record) =>
  (await runCommand('replay games.jsonl', scratch({ 'games.jsonl': JSON.stringify(record) }))).stdout;
const pub = (target) => handMade({ preset: 'fives-and-threes', target }, ['6-6 6-3', '5-4 2-1'], '6-6 pass 6-3');

test('gives each bonus its line', async () => {
  const story = await told(pub(61));
  expect(story).toContain('3 to side 0 (fives), 5 to side 0 (threes), 1 to side 0 (domino)');
  expect(story).toContain('Side 0 scores 13: 3 for fives + 9 for threes + 1 for domino.');
});

test('explains an overshoot', async () => {
  const story = await told(pub(12));
  expect(story).toMatch(/6-3.*none: they would pass the target of 12/);
  expect(story).toContain('Scores: 4 to 0');
});

test('explains a broken streak', async () => {
  const rules = { preset: 'jamaican', players: 2, teams: false };
  const first = handMade(rules, ['6-6 6-3', '5-4 2-1'], '6-6 pass 6-3');
  const second = handMade(rules, ['6-6 0-0', '6-5 5-4'], '6-6 6-5 pass 5-4');
  expect(await told({ ...first, rounds: [...first.rounds, ...second.rounds] })).toContain(
    "That breaks side 0's streak: the last turn scores nothing, and both sides go back to 0.\nScores: 0 to 0",
  );
});
