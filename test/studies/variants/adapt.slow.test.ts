import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { variants } from '../../../dist/src/index.js';
import { readCsv, ROOT, scratch } from '../../support/cli.js';

const STUDY = { entrants: ['learned', 'pip-dump'], vary: 'capicu-bonus=0,100', games: 40, report: false };

test("learned keeps the base's model where another would suit the variant", async () => {
  const warnings = [];
  const picked = await variants({ ...STUDY, onWarning: (text) => warnings.push(text) });
  const named = await variants({ ...STUDY, entrants: ['learned:model=quinientos', 'pip-dump'] });
  expect(picked.variants).toEqual(named.variants);
  expect(picked.variants[0]).not.toHaveProperty('adaptation_win_rate');
  expect(warnings).toEqual([expect.stringContaining("the base's model for learned")]);
});

test("a variant that the base's model cannot play is refused by name", async () => {
  await expect(variants({ ...STUDY, vary: 'preset=quinientos,cuban' })).rejects.toThrow(
    /The variant preset=cuban cannot be played.*learned keeps the base's model.*double-6/,
  );
});

test('adapt needs a model', async () => {
  await expect(variants({ ...STUDY, entrants: ['heuristic'], adapt: 10 })).rejects.toThrow('an entrant that can learn');
});

test('adapt trains four times for each different game, and resumes to the same bytes', async () => {
  const [whole, broken] = ['whole', 'broken'].map((name) => join(scratch(), name));
  const study = { ...STUDY, vary: 'block-bonus=0,300', adapt: 300, equalLength: true };
  let last;
  const result = await variants({ ...study, out: whole, workers: 1, report: true, onProgress: (now) => (last = now) });
  const [base, repeat, changed] = result.variants;
  expect(last.training).toMatchObject({ rounds: 2400, totalRounds: 2400 });
  expect(last.games).toBe(last.totalGames);
  expect(base).toMatchObject({ adaptation_win_rate: 0.5, adaptation_win_rate_low: 0.5 });
  expect(repeat).toMatchObject({ adaptation_win_rate: 0.5, win_rate_change_high: 0 });
  expect(changed.adaptation_win_rate_low).toBeLessThan(changed.adaptation_win_rate_high);
  expect(result.verdict).toMatch(/with block-bonus=300, the model of learned that learned it wins/);
  expect(result.command).toContain('--adapt 300');
  expect(readFileSync(join(whole, 'report.html'), 'utf8')).toContain('Does it change good play at all?');

  const controller = new AbortController();
  const onProgress = ({ training }) => training.rounds > 300 && controller.abort();
  await expect(variants({ ...study, out: broken, signal: controller.signal, onProgress })).rejects.toThrow('aborted');
  await variants({ ...study, out: broken, workers: 2, resume: true, onProgress: (now) => (last = now) });
  expect(last.training.resumedRounds).toBe(556);
  expect(readFileSync(join(broken, 'variants.csv'))).toEqual(readFileSync(join(whole, 'variants.csv')));
});

test('the trainings share out the games and the logs, and their luck is in the intervals', async () => {
  const out = scratch();
  const study = { ...STUDY, vary: 'capicu-bonus=101', adapt: 300, games: 42, perGame: true, record: 15, workers: 1 };
  const { variants: rows, verdict } = await variants({ ...study, out });
  expect(rows.map(({ games }) => games)).toEqual([42, 42]);
  expect(new Set(readCsv(out, 'games.csv').map(({ game }) => game)).size).toBe(84);
  expect(readFileSync(join(out, 'games.jsonl'), 'utf8').trim().split('\n')).toHaveLength(30);
  expect(verdict).toMatch(/no clear change[^]*include the luck of training/);
});

test("a run of 0.3.0's, which trained once, gives its figures again, and claims no interval", async () => {
  const [saved, out] = [join(ROOT, 'test/fixtures/0.3.0/adapt'), scratch()];
  cpSync(saved, out, { recursive: true });
  const result = await variants({ ...STUDY, vary: 'capicu-bonus=0', adapt: 300, out, resume: true, workers: 1 });
  expect(result).toMatchObject({ resumedGames: 120, verdict: expect.stringContaining('One training cannot') });
  const { win_rate_change, adaptation_win_rate } = readCsv(saved, 'variants.csv')[1];
  expect(result.variants[1]).toMatchObject({ win_rate_change, adaptation_win_rate, win_rate_change_low: null });
});
