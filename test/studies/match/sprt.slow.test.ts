import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match } from '../../../dist/src/index.js';
import { capicu, readCsv, scratch } from '../../support/cli.js';

const quick = { preset: 'fives', workers: 1 };

test('a test stops at its first look beyond a limit, with the same files for any threads and chunks', async () => {
  const cwd = scratch();
  const command = 'match greedy random --preset fives --sprt -10,10 --per-game --workers 2 --chunk-sets 3 --out a';
  const [{ stdout }, { sprt, sprtTrace }] = await Promise.all([
    capicu(command, cwd),
    match({ ...quick, entrants: ['greedy', 'random'], sprt: [-10, 10], perGame: true, out: join(cwd, 'b') }),
  ]);
  for (const name of ['sprt.csv', 'sprt-trace.csv', 'summary.csv', 'games.csv']) {
    expect(readFileSync(join(cwd, 'a', name), 'utf8')).toBe(readFileSync(join(cwd, 'b', name), 'utf8'));
  }
  expect(stdout).toContain("(H1): greedy's lead over random is more than -10 Elo");
  expect(sprtTrace.filter(({ llr }) => Math.abs(llr) > 2.944)).toEqual([{ games: sprt.games, llr: sprt.llr }]);

  const games = readCsv(cwd, 'a', 'games.csv');
  const sets = [0, 0, 0];
  for (let game = 0; game < games.length; game += 2) {
    sets[games.slice(game, game + 2).filter((row) => row.winner_entrant === 'greedy').length]++;
  }
  expect([sprt.sets_lost, sprt.sets_split, sprt.sets_won]).toEqual(sets);
});
