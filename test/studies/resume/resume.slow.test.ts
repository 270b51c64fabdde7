import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';
import { resultsIn } from '../../support/runs.js';

const MATCH = { entrants: ['pip-dump', 'random'], games: 40, perGame: true, workers: 1, chunkSets: 3, resume: true };

test('a match that is stopped, resumed and extended equals an unbroken one', async () => {
  const [out, whole] = [scratch(), scratch()];
  const controller = new AbortController();
  const stopped = await match({ ...MATCH, out, signal: controller.signal, onProgress: () => controller.abort() });
  expect(stopped).toMatchObject({ partial: true, games: 6, heading: expect.stringMatching(/^Partial/) });
  expect(Object.keys(resultsIn(out))).toEqual([
    'games.csv',
    'report.partial.html',
    'scores.partial.csv',
    'seats.partial.csv',
    'summary.partial.csv',
  ]);
  appendFileSync(join(out, 'games.csv'), 'half a li');
  expect(await match({ ...MATCH, out })).toMatchObject({ partial: false, games: 40, resumedGames: 6 });
  expect(await match({ ...MATCH, out, games: 300 })).toMatchObject({ games: 300, resumedGames: 40 });
  await match({ ...MATCH, out: whole, games: 300 });
  expect(resultsIn(out)).toEqual(resultsIn(whole));
});
