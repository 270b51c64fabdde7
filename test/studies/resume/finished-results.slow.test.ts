// What a run has finished outlasts whatever happens to its extension.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as capicu from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';
import { resultsIn } from '../../support/runs.js';

const bot = (body) => `export default { create: () => ({ choose(view) { ${body} } }) };`;
const RARE = bot('if (view.round > 28) throw new Error("rare"); return view.move(0);');

function project(study, entrants) {
  const baseDir = scratch({ 'rare.mjs': RARE, 'broken.mjs': bot('throw new Error("broken");') });
  const shared = { entrants, out: 'run', resume: true, report: false, perGame: true, workers: 1, onWarning() {} };
  const play = (options) => capicu[study]({ ...shared, baseDir, ...options });
  return { baseDir, play, results: (out = 'run') => resultsIn(baseDir, out) };
}

const STUDIES = [
  ['match', 'summary.csv', ['./rare.mjs', 'random']],
  ['tournament', 'standings.csv', ['./rare.mjs', 'random', 'random']],
];

test.each(STUDIES)('a %s whose extension fails keeps %s, and goes back or is mended', async (study, file, entrants) => {
  const { baseDir, play, results } = project(study, entrants);
  await play({ games: 4 });
  const finished = results();
  await expect(play({ games: 2000 })).rejects.toThrow('rare');
  expect(results()[file]).toBe(finished[file]);
  expect(results()['games.csv']).not.toBe(finished['games.csv']);
  expect(await play({ games: 4 })).toMatchObject({ partial: false });
  expect(results()).toEqual(finished);

  writeFileSync(join(baseDir, 'rare.mjs'), bot('return view.move(1);'));
  await expect(play({ games: 2000 })).rejects.toThrow('A mended bot must play every game so far as it did.');
  writeFileSync(join(baseDir, 'rare.mjs'), bot('return view.move(0);'));
  expect((await play({ games: 2000 })).resumedGames).toBeGreaterThan(0);
  await play({ games: 2000, out: 'whole' });
  expect(results()).toEqual(results('whole'));
});

test.each(['match', 'tournament'])('a %s extended too far and stopped can be lowered', async (study) => {
  const { play, results } = project(study, ['greedy', 'random']);
  await play({ games: 20 });
  const controller = new AbortController();
  const stop = { signal: controller.signal, onProgress: () => controller.abort(), chunkSets: 10 };
  expect(await play({ games: '100M', ...stop })).toMatchObject({ partial: true, games: 40 });
  await expect(play({ games: 30 })).rejects.toThrow('--games must be 40 or more');
  expect(await play({ games: 40 })).toMatchObject({ partial: false, resumedGames: 40 });
  await play({ games: 40, out: 'whole' });
  expect(results()).toEqual(results('whole'));
});

test('a ladder whose newcomer fails keeps its standings and its report', async () => {
  const { play, results } = project('tournament', ['greedy', 'random']);
  await play({ games: 20, report: true });
  const finished = results();
  await expect(play({ games: 20, entrants: ['greedy', 'random', './broken.mjs'] })).rejects.toThrow('broken');
  expect(results()).toEqual(finished);
  await play({ games: 40 });
  expect(results()).not.toHaveProperty(['report.html']);
});
