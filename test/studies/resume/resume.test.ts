import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError, match } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';
import { filesIn } from '../../support/runs.js';

const MATCH = { entrants: ['pip-dump', 'random'], games: 40, perGame: true, workers: 1, chunkSets: 3, resume: true };

test('a run whose label began with its quotes keeps them, now that they make a JSON string', async () => {
  const out = scratch();
  await match({ ...MATCH, out, entrants: [{ label: '"mine"', strategy: 'pip-dump' }, 'random'] });
  const { summary, resumedGames } = await match({ ...MATCH, out, entrants: ['"mine"=pip-dump', 'random'], games: 50 });
  expect([summary[0].entrant, resumedGames]).toEqual(['"mine"', 40]);
});

test('a run that cannot be resumed is refused with the reason, and left as it was', async () => {
  const out = scratch();
  await match({ ...MATCH, out });
  const refuses = async (changes, reason) => {
    const before = filesIn(out);
    const error = await match({ ...MATCH, out, ...changes }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(reason);
    expect(filesIn(out)).toEqual(before);
  };
  await refuses({ out: undefined }, '--resume needs --out');
  await refuses({ resume: false }, 'add --resume');
  await refuses({ games: 20 }, 'games was 40, and is now 20');
  await refuses(
    { seed: 2, rule: 'target=9', perGame: false },
    /per-game was true.*seed was 1.*target was 500, and is now 9/s,
  );
  await refuses({ entrants: ['pip-dump', 'greedy'] }, 'entrant 2 was random, and is now greedy');
  truncateSync(join(out, 'games.csv'), 100);
  await refuses({}, 'games.csv is shorter than the checkpoint records');
  const path = join(out, 'checkpoint.json');
  const text = readFileSync(path, 'utf8');
  for (const damaged of ['', text.slice(0, 200), text.replace('"40","', '"41","')]) {
    writeFileSync(path, damaged);
    await refuses({}, 'checkpoint.json is damaged');
  }
  writeFileSync(path, text.replace('"format":2', '"format":3'));
  await refuses({}, 'Upgrade capicu');
});
