import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError, match, replay } from '../../../dist/src/index.js';
import { readCsv, scratch } from '../../support/cli.js';

const sum = (rows, of) => rows.reduce((total, row) => total + of(row), 0);

describe('reference figures', () => {
  test.each([
    ['quinientos', 'random', 'random', 0.5, 17.29, 0.268, 0.0176, 0.144, 0.0228],
    ['quinientos', 'pip-dump', 'random', 0.651, 18.01, 0.259, 0.0173, 0.142, 0.0433],
    ['quinientos', 'greedy', 'pip-dump', 0.514, 18.39, 0.241, 0.0167, 0.141, 0.0407],
    ['fives', 'random', 'random', 0.5, 4.17, 0.145, 0.0044, 0.087, 0.0389],
    ['fives', 'greedy', 'random', 0.805, 3.46, 0.118, 0.0034, 0.084, 0.0355],
  ])('%s, %s against %s', async (preset, a, b, winRate, length, blocked, tied, capicus, doubleBlanks) => {
    const { summary } = await match({
      entrants: [a, b],
      preset,
      games: preset === 'fives' ? 40_000 : 12_000,
      workers: 1,
    });
    const [{ games, rounds, win_rate, rounds_blocked, rounds_tied }] = summary;
    // Four standard errors, of half as many rounds since the two games of a set share their deals.
    const near = (found, rate, trials) =>
      expect(Math.abs(found - rate)).toBeLessThan(4 * Math.sqrt((rate * (1 - rate)) / (trials / 2)));
    near(win_rate, winRate, games);
    near(rounds_blocked / rounds, blocked, rounds);
    near(rounds_tied / rounds, tied, rounds);
    near(sum(summary, (row) => row.capicus) / rounds, capicus, rounds);
    near(sum(summary, (row) => row.double_blanks) / rounds, doubleBlanks, rounds);
    expect(rounds / games / length).toBeCloseTo(1, 1.7);
  });
});

test('the logs, the records and the summary tell one story', async () => {
  const out = join(scratch(), 'run');
  const options = { preset: 'dominican', games: 61, perGame: true, perRound: true, record: 'all', report: false, out };
  const { summary, scores, seats } = await match({ entrants: ['greedy+random', 'pip-dump'], ...options });
  const [games, rounds] = [readCsv(out, 'games.csv'), readCsv(out, 'rounds.csv')];
  const records = readFileSync(join(out, 'games.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  expect(readCsv(out, 'summary.csv')).toEqual(summary);
  expect(games).toHaveLength(62);
  expect(records.map((record) => replay(record))).toEqual(records);
  expect(records.map((record) => record.scores)).toEqual(games.map((game) => [game.score_0, game.score_1]));
  for (const row of summary) {
    const own = rounds.filter(({ entrant }) => entrant === row.entrant);
    expect(row.wins).toBe(games.filter((game) => game.winner_entrant === row.entrant).length);
    expect([row.rounds, row.rounds_won]).toEqual([own.length, own.filter(({ won }) => won === 'true').length]);
    expect(row.mean_score).toBeCloseTo(sum(own, ({ points }) => points) / 62, 5);
    expect(row.points_pass_bonus).toBeCloseTo(sum(own, (round) => round.points_pass_bonus) / 62, 5);
    expect(sum(scores, (band) => (band.entrant === row.entrant ? band.games : 0))).toBe(62);
  }
  const openerWon = rounds.filter(({ won, side, opener }) => won === 'true' && side === opener % 2);
  expect(seats[0].rounds_won).toBe(openerWon.length);
  expect(seats[2]).toEqual({ ...seats[0], place: 2 });
});

test('the largest scores are tallied exactly', async () => {
  const rule = {
    players: 8,
    'max-pip': 12,
    teams: false,
    target: 1,
    'round-bonuses': '100000',
    'block-bonus': 100_000,
  };
  const run = async (chunkSets) =>
    (await match({ entrants: ['greedy', 'random'], rule, games: 400, chunkSets })).summary;
  const summary = await run(50);
  expect(summary.map(({ games }) => games)).toEqual([400, 2800]);
  expect(await run(1)).toEqual(summary);
});

test('the verdict says when the games cannot tell', async () => {
  const { verdict, summary } = await match({ entrants: ['greedy', 'greedy'], games: 100, workers: 1 });
  expect(verdict).toMatch(/^These games cannot tell greedy and greedy#2 apart/);
  expect(summary[0].win_rate_high).toBeGreaterThan(summary[0].win_rate_low);
});

test('an aborted match resolves with the games so far', async () => {
  const stop = new AbortController();
  const result = await match({ entrants: ['random'], games: 1e9, signal: stop.signal, onProgress: () => stop.abort() });
  expect(result.partial).toBe(true);
  expect(result.summary[0].games).toBe(2 * result.games);
});

test("another run's folder is refused, and left as it was", async () => {
  const out = scratch();
  await match({ entrants: ['random'], games: 2, out, workers: 1 });
  const before = readFileSync(join(out, 'run.json'), 'utf8');
  await expect(match({ entrants: ['greedy'], games: 2, out })).rejects.toThrow(InputError);
  expect(readFileSync(join(out, 'run.json'), 'utf8')).toBe(before);
});

test('a label like a formula stays text, and negative numbers stay numbers', async () => {
  const out = scratch();
  const entrants = [{ label: '=SUM(A1,"x")', strategy: 'random' }, '@home=greedy'];
  await match({ entrants, preset: 'fives', games: 100, perGame: true, out, workers: 1 });
  const [first] = readCsv(out, 'summary.csv');
  expect(first.entrant).toBe(`'=SUM(A1,"x")`);
  expect(first.mean_margin).toBeLessThan(0);
  expect(readCsv(out, 'games.csv')[0]).toMatchObject({ entrant_0: first.entrant, entrant_1: "'@home" });
});
