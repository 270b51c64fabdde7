// A run gives no results if a bot changed while it played.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';
import { resultsIn } from '../../support/runs.js';

/** While there is a file called slow, each of its two seats waits 3 ms a game, which makes the run long enough to check. */
const bot = (choice) => `import { existsSync, readFileSync } from 'node:fs';
  const here = (name) => new URL(name, import.meta.url);
  export default {
    create() {
      if (existsSync(here('slow'))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3);
      const weight = Number(readFileSync(here('weight'), 'utf8'));
      return { choose: (view) => view.move(${choice}) };
    },
  };`;

function project(choice = 'weight % view.moveCount') {
  const baseDir = scratch({ 'bot.mjs': bot(choice), weight: '0', slow: '' });
  const settings = { entrants: ['./bot.mjs', 'random'], games: 400, perGame: true, workers: 1, report: false, baseDir };
  const weigh = (weight) => writeFileSync(join(baseDir, 'weight'), String(weight));
  const onProgress = ({ games }) => games > 200 && weigh(1);
  return { baseDir, weigh, edited: { onProgress }, play: (options) => match({ ...settings, ...options }) };
}

test('a run with no folder fails if its bot is edited as it plays', async () => {
  const { play, edited } = project();
  await expect(play({ ...edited, perGame: false })).rejects.toThrow('./bot.mjs changed during the run');
});

test('a resume keeps the games from before the command in which a bot changed, and none since', async () => {
  const { baseDir, play, weigh, edited } = project();
  const run = { out: 'run', resume: true };
  await play({ ...run, games: 20 });
  const finished = resultsIn(baseDir, 'run')['summary.csv'];
  await expect(play({ ...run, ...edited })).rejects.toThrow('./bot.mjs changed during the run');
  expect(resultsIn(baseDir, 'run')['summary.csv']).toBe(finished);
  weigh(0);
  expect(await play(run)).toMatchObject({ partial: false, resumedGames: 20 });
  rmSync(join(baseDir, 'slow'));
  await play({ out: 'whole' });
  expect(resultsIn(baseDir, 'run')).toEqual(resultsIn(baseDir, 'whole'));
});

test('a bot that tosses a coin is told so, and gets its results', async () => {
  const { play } = project('Math.floor(Math.random() * view.moveCount)');
  const warnings = [];
  expect(await play({ perGame: false, onWarning: (text) => warnings.push(text) })).toMatchObject({ partial: false });
  expect(warnings).toContainEqual(expect.stringContaining('./bot.mjs does not repeat its own moves'));
});
