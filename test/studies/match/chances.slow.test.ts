import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { match, tournament } from '../../../dist/src/index.js';
import { estimateRate } from '../../../dist/src/core/stats/intervals.js';
import { capicu, readCsv, scratch } from '../../support/cli.js';
import { resultsIn } from '../../support/runs.js';

/** Each side's game, with both scores as each round began, from the logs alone. */
function storiesIn(out, resets) {
  const rounds = readCsv(out, 'rounds.csv');
  return readCsv(out, 'games.csv').flatMap((game) => {
    const rows = rounds.filter((row) => row.game === game.game);
    const standings = [[0, 0]];
    for (let at = 0; at < rows.length - 2; at += 2) {
      const before = standings.at(-1);
      const isReset = resets && [0, 1].some((side) => rows[at + side].won === 'true' && before[1 - side] > 0);
      standings.push(before.map((score, side) => (isReset ? 0 : score + rows[at + side].points)));
    }
    return [0, 1].map((side) => ({
      entrant: game[`entrant_${side}`],
      set: game.deal_set,
      won: game.winner_side === side,
      standings: standings.map((scores) => [scores[side], scores[1 - side]]),
    }));
  });
}

/** The interval of the share won, with all that one deal set holds taken as a single sample. */
function intervalBySet(met, sets) {
  const sums = { sets: BigInt(sets), x: 0n, y: 0n, xx: 0n, xy: 0n, yy: 0n };
  for (let set = 0; set < sets; set++) {
    const own = met.filter((each) => each.set === set);
    const [x, y] = [own.filter(({ won }) => won).length, own.length];
    for (const [key, value] of Object.entries({ x, y, xx: x * x, xy: x * y, yy: y * y })) sums[key] += BigInt(value);
  }
  const { low, high } = estimateRate(sums);
  return { win_rate_low: expect.closeTo(low, 5), win_rate_high: expect.closeTo(high, 5) };
}

test.each([
  [['greedy', 'random'], {}, 50],
  [['greedy'], { target: 61 }, 10],
  [['pip-dump', 'random'], { preset: 'jamaican', target: 3, streak: 'reset' }, 1],
])('the chances of %j under %j are those of the logs', async (entrants, rules, width) => {
  const out = scratch();
  const options = { rules, games: 60, chances: true, perGame: true, perRound: true, report: false, workers: 1 };
  const { chances, comebacks, summary } = await match({ entrants, ...options, out });
  const stories = storiesIn(out, rules.streak === 'reset');
  const share = (some) => some.filter(({ won }) => won).length / some.length;
  const rounds = stories.flatMap((story) => story.standings.map(([own, other]) => ({ ...story, own, other })));

  expect(readCsv(out, 'chances.csv')).toEqual(chances);
  expect(chances[0]).toMatchObject({ own_from: 0, own_to: width - 1, other_from: 0, other_to: width - 1 });
  expect(chances.reduce((sum, row) => sum + row.rounds, 0)).toBe(rounds.length);
  expect(summary[0].rounds_per_game).toBeCloseTo(rounds.length / 120, 5);
  for (const row of chances) {
    const within = (round, whose) => round[whose] >= row[`${whose}_from`] && round[whose] <= row[`${whose}_to`];
    const met = rounds.filter((each) => each.entrant === row.entrant && within(each, 'own') && within(each, 'other'));
    expect(row).toMatchObject({ rounds: met.length, ...intervalBySet(met, 60 / entrants.length) });
    expect(row.win_rate).toBeCloseTo(share(met), 5);
  }
  for (const row of comebacks) {
    const trailed = ({ standings }) => standings.some(([own, other]) => other - own >= row.behind);
    const met = stories.filter((story) => story.entrant === row.entrant && trailed(story));
    expect(row.games).toBe(met.length);
    if (met.length > 0) expect(row.win_rate).toBeCloseTo(share(met), 5);
  }
});

test('chances have the same bytes for any threads and chunks, and when a run is extended', async () => {
  const cwd = scratch();
  const run = (words) => capicu(`match greedy random --chances --no-report ${words}`, cwd);
  const [{ stdout }] = await Promise.all([
    run('--games 200 --workers 1 --out whole'),
    run('--games 70 --workers 2 --chunk-sets 3 --out parts'),
  ]);
  await run('--games 200 --workers 2 --chunk-sets 7 --out parts --resume');
  expect(resultsIn(cwd, 'parts')).toEqual(resultsIn(cwd, 'whole'));
  expect(stdout).toMatch(/200 or more behind, greedy comes back to win [\d.]+% \(/);
  expect(JSON.parse(readFileSync(join(cwd, 'whole/run.json'), 'utf8')).engine).toBe('kernel');
  const without = await capicu('match greedy random --games 400 --out parts --resume', cwd);
  expect(without.stderr).toContain('chances was true, and is now not set');
});

test('chances take two sides', async () => {
  const options = { entrants: ['random'], preset: 'fives', rule: 'players=3', chances: true };
  await expect(match(options)).rejects.toThrow('chances needs a game with two sides, and this has 3');
});

test('self-play tells of the opener and the length, not of its wins against itself', async () => {
  const { stdout } = await capicu('match random --games 100 --no-report --workers 1', scratch());
  expect(stdout).toMatch(/a game lasts [\d.]+ \(.*\) rounds, and the side that opens it wins/);
  expect(stdout).not.toMatch(/ wins +win rate/);
});

test("a match's length and comebacks are a tournament's too, after the released columns", async () => {
  const options = { entrants: ['greedy', 'random'], games: 100, workers: 1 };
  const [{ summary }, { pairings }] = await Promise.all([match(options), tournament(options)]);
  expect(pairings[0]).toMatchObject(summary[0]);
  expect(summary[1].comeback_rate).toBe(summary[0].comeback_rate);
  expect(Object.keys(pairings[0]).slice(-7, -5)).toEqual(['points_opening_pass_bonus_high', 'rounds_per_game']);
});
