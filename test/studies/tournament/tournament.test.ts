import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match, tournament } from '../../../dist/src/index.js';
import { readCsv, scratch } from '../../support/cli.js';
import { runCommand } from '../../support/in-process.js';

const quick = { preset: 'fives', workers: 1, games: 500, entrants: ['random', 'greedy', 'pip-dump'] };

test('a round robin is its matches, with the same files for any threads and chunks', async () => {
  const cwd = scratch();
  const command = 'tournament random greedy pip-dump --preset fives --games 500 --per-game --record 2';
  const { stdout } = await runCommand(`${command} --workers 2 --chunk-sets 7 --out a`, cwd);
  const [{ standings, pairings }, { summary }] = await Promise.all([
    tournament({ ...quick, perGame: true, record: 2, chunkSets: 250, out: join(cwd, 'b') }),
    match({ ...quick, entrants: ['greedy', 'pip-dump'] }),
  ]);
  for (const name of ['standings.csv', 'pairings.csv', 'games.csv', 'games.jsonl']) {
    expect(readFileSync(join(cwd, 'a', name), 'utf8')).toBe(readFileSync(join(cwd, 'b', name), 'utf8'));
  }
  expect(stdout).toContain('greedy is ahead');
  expect(pairings).toHaveLength(6);
  expect([pairings[3], pairings[5]]).toMatchObject(summary);
  expect(standings[0]).toMatchObject({
    rank: 1,
    entrant: 'greedy',
    games: 1000,
    wins: pairings[2].wins + pairings[3].wins,
  });
  expect(standings.reduce((sum, { elo }) => sum + elo, 0)).toBeCloseTo(0, 4);

  const games = readCsv(cwd, 'a', 'games.csv');
  expect(new Set(games.map(({ game }) => game)).size).toBe(1500);
  expect(games.filter(({ pairing }) => pairing === 'random vs greedy')).toHaveLength(500);
});

test('an interrupted gauntlet rates everyone on the same deals, and cannot tell twins apart', async () => {
  const stop = new AbortController();
  const options = { ...quick, entrants: ['random', 'greedy', 'greedy'], gauntlet: true, chunkSets: 50 };
  const result = await tournament(options, { signal: stop.signal, onProgress: () => stop.abort() });
  expect(result.partial).toBe(true);
  expect(result.standings.map(({ entrant, games }) => `${entrant} ${games}`)).toEqual([
    'greedy 100',
    'greedy#2 100',
    'random 200',
  ]);
  expect(result.verdict).toContain('cannot tell');
});

test('ratings count from the anchor, with the intervals of differences, and it moves without a game played', async () => {
  const options = { ...quick, out: scratch(), resume: true };
  const { standings: plain } = await tournament({ ...options, report: false });
  const result = await tournament({ ...options, anchor: 'Pip_Dump' });
  expect(result).toMatchObject({ anchor: 'pip-dump', games: 1500, resumedGames: 1500 });
  const [above, anchor, below] = result.standings;
  expect(anchor).toMatchObject({ entrant: 'pip-dump', elo: 0, elo_low: 0, elo_high: 0 });
  expect([above.elo, above.elo_low, above.elo_high]).toEqual([plain[0].lead, plain[0].lead_low, plain[0].lead_high]);
  expect([-below.elo, -below.elo_high, -below.elo_low]).toEqual([plain[1].lead, plain[1].lead_low, plain[1].lead_high]);
  expect(result.heading).toContain('with pip-dump at 0 Elo');
  expect(result.command).toContain('--anchor pip-dump');
  expect(readFileSync(join(options.out, 'report.html'), 'utf8')).toContain('Elo above pip-dump');
});

test.each([
  [{ anchor: 'best' }, 'The choices are random, greedy, pip-dump.'],
  [{ entrants: ['v1-1=greedy', 'v11=random'], anchor: 'V11' }, 'Did you mean v1-1 or v11?'],
  [{ entrants: ['greedy'] }, 'two or more entrants'],
  [{ rule: 'players=3' }, 'two sides'],
])('%j is refused', (options, message) => expect(tournament({ ...quick, ...options })).rejects.toThrow(message));
