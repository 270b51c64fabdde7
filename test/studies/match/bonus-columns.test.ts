import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match, tournament } from '../../../dist/src/index.js';
import { readRuleChanges, resolveRules } from '../../../dist/src/core/rules/rules.js';
import { logHeaders } from '../../../dist/src/node/chunks/logbook.js';
import playChunk from '../../../dist/src/node/chunks/play-chunk.js';
import { planLogs } from '../../../dist/src/studies/run/conduct.js';
import { readCsv, scratch } from '../../support/cli.js';

const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0);
const bonuses = ['double-out=50 on out if double', 'shut-out=25 on pass if side_passes == 2'];
const options = { entrants: ['greedy', 'random'], rules: { bonuses }, games: 40, workers: 1, perRound: true };

test("a user's bonuses have the last columns, which agree with the log, and a place in the report", async () => {
  const out = scratch();
  const { summary } = await match({ ...options, out });
  const rounds = readCsv(out, 'rounds.csv');
  expect(Object.keys(summary[0]).slice(-7, -5)).toEqual(['comeback_rate_high', 'points_double_out']);
  for (const row of summary) {
    const own = rounds.filter(({ entrant }) => entrant === row.entrant);
    for (const column of ['points_double_out', 'points_shut_out']) {
      expect(row[column]).toBeGreaterThan(0);
      expect(row[column]).toBeCloseTo(sum(own, column) / 40, 5);
    }
  }
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('>shut-out</text>');
  expect((await match({ ...options, perRound: false })).summary).toEqual(summary);
});

test("in a tournament's log they follow the pairing", async () => {
  const out = scratch();
  const { pairings } = await tournament({ ...options, report: false, out });
  const rounds = readCsv(out, 'rounds.csv');
  expect(Object.keys(rounds[0]).slice(-3)).toEqual(['pairing', 'points_double_out', 'points_shut_out']);
  expect(sum(pairings, 'points_shut_out')).toBeCloseTo(sum(rounds, 'points_shut_out') / 40, 5);
});

test('fixtures with different bonuses share one log, with 0 where a fixture lacks one', async () => {
  const entrants = [{ label: 'random', spec: 'random', players: [{ source: { builtIn: 'random' }, params: {} }] }];
  const fixtures = bonuses.map((bonus, index) => ({
    name: `only ${index}`,
    entrants,
    rules: resolveRules(readRuleChanges({ bonuses: [bonus] })),
  }));
  const logs = planLogs({ 'per-round': true }, fixtures, 'variant');
  const batch = { seed: '1', fixtures, firstSet: 0, sets: 10, logs };
  const played = await playChunk({ batch, from: 0, sets: 10, bundles: {}, moveTimeout: 60 });
  const folder = scratch({ 'rounds.csv': logHeaders(logs)['rounds.csv'] + played.logs['rounds.csv'] });
  const rounds = readCsv(folder, 'rounds.csv');
  const paid = fixtures.map(({ name }) => {
    const own = rounds.filter(({ variant }) => variant === name);
    return [sum(own, 'points_double_out') > 0, sum(own, 'points_shut_out') > 0];
  });
  expect(paid).toEqual([
    [true, false],
    [false, true],
  ]);
});

test('the largest bonuses land in the last band, and are tallied exactly', async () => {
  const jackpots = Array.from({ length: 32 }, (_, index) => `jackpot-${index}=99999 on out`);
  const rules = { players: 8, 'max-pip': 12, teams: false, bonuses: jackpots };
  const run = (chunkSets) => match({ entrants: ['greedy', 'random'], rules, games: 80, workers: 1, chunkSets });
  const { summary, scores } = await run(10);
  expect(sum(scores, 'games')).toBe(8 * 80);
  expect(scores[0].score_to).toBeLessThan(50);
  expect(scores.at(-1).games).toBeGreaterThan(0);
  expect(scores.at(-1).score_to).toBeGreaterThan(32 * 99_999);
  expect((await run(1)).summary).toEqual(summary);
});
