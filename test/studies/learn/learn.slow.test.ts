import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { learn } from '../../../dist/src/index.js';
import { capicu, readCsv, scratch } from '../../support/cli.js';

const COURSE = { preset: 'venezuelan', rounds: 700, games: 40, against: 'pip-dump', report: false };
const FILES = ['model.json', 'trace.csv', 'validation.csv'];
const textsIn = (out) => FILES.map((name) => readFileSync(join(out, name), 'utf8'));

test('a course gives the same bytes on any threads, and after an interruption', async () => {
  const [whole, broken] = ['whole', 'broken'].map((name) => join(scratch(), name));
  const result = await learn({ ...COURSE, out: whole, workers: 1 });
  expect(result.trace.map(({ rounds }) => rounds)).toEqual([0, 256, 512, 700]);
  expect(result.validation).toMatchObject([{ entrant: 'model', opponent: 'pip-dump', games: 40 }]);
  expect(result.model).toBe(textsIn(whole)[0]);

  const controller = new AbortController();
  const onProgress = ({ training }) => training.rounds >= 256 && controller.abort();
  const again = { ...COURSE, out: broken, workers: 3 };
  const stopped = await learn({ ...again, signal: controller.signal, onProgress });
  expect(stopped).toMatchObject({ partial: true, rounds: 256, verdict: expect.stringContaining('stopped before') });
  expect(existsSync(join(broken, 'model.json'))).toBe(false);
  expect(JSON.parse(readFileSync(join(broken, 'model.partial.json'), 'utf8')).rounds).toBe(256);

  const state = join(
    broken,
    readdirSync(broken).find((name) => /^checkpoint-training-\w+\.bin$/.test(name)),
  );
  const saved = readFileSync(state);
  writeFileSync(state, saved.subarray(0, -1));
  await expect(learn({ ...again, resume: true })).rejects.toThrow(/Cannot resume: .*\.bin is damaged/);
  writeFileSync(state, '{"format":2}\n');
  await expect(learn({ ...again, resume: true })).rejects.toThrow('from a newer capicu');
  await expect(learn({ ...again, resume: true, rounds: 800 })).rejects.toThrow('rounds was 700, and is now 800');

  writeFileSync(state, saved);
  let last;
  await learn({ ...again, resume: true, onProgress: (progress) => (last = progress) });
  expect(last.training).toEqual({ rounds: 700, totalRounds: 700, resumedRounds: 256 });
  expect(last.games).toBe(last.totalGames);
  expect(textsIn(broken)).toEqual(textsIn(whole));
});

test('an experiment file trains a model further, under new rules, and the model is an entrant', async () => {
  const cwd = scratch({
    'lab/more.yaml': 'command: learn\nfrom: first/model.json\npreset: quinientos\nrounds: 100\ngames: 4\n',
  });
  await learn({ ...COURSE, rounds: 50, out: join(cwd, 'lab/first') });
  const more = await capicu('run lab/more.yaml --out more --against random --against greedy --per-game', cwd);
  expect(more).toMatchObject({ status: 0, stderr: expect.stringContaining('Trained for 100 rounds') });
  expect(more.stderr).not.toContain('Warning');
  const model = JSON.parse(readFileSync(join(cwd, 'more/model.json'), 'utf8'));
  expect(model).toMatchObject({ rounds: 150, rules: { preset: 'quinientos' } });
  expect(readCsv(cwd, 'more/validation.csv').map(({ opponent }) => opponent)).toEqual(['random', 'greedy']);
  expect(readCsv(cwd, 'more/games.csv').map(({ game }) => game)).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  expect(readFileSync(join(cwd, 'more/report.html'), 'utf8')).toContain('The learning curve, against random');
  const tuned = await capicu('tune heuristic --params pips --against more/model.json --budget 200 --no-report', cwd);
  expect(tuned.status).toBe(0);
});

test("from keeps the model's rules, which options change and a preset replaces", async () => {
  const baseDir = scratch();
  const bonus = 'double-out=50 on out if double';
  const short = { rounds: 10, games: 2, against: 'random', report: false, workers: 1, baseDir };
  const first = await learn({ ...short, preset: 'venezuelan', rule: 'target=80', bonus, out: 'first' });
  const more = (options) => learn({ ...short, from: 'first/model.json', ...options });
  const rulesOf = ({ model }) => JSON.parse(model).rules;
  expect(rulesOf(await more({}))).toEqual(rulesOf(first));
  expect(rulesOf(await more({ rule: 'target=90', bonus }))).toEqual({ ...rulesOf(first), target: 90 });
  const moved = await more({ preset: 'quinientos' });
  expect(rulesOf(moved)).toMatchObject({ preset: 'quinientos', target: 500 });
  expect(moved.command).toContain('--preset quinientos');
});

test('a short course leaves a long-trained model as strong as it was, and says so', async () => {
  const { verdict, rounds } = await learn({ from: 'learned', rounds: 5000, games: 4, workers: 1 });
  expect(verdict).toMatch(/^The trained model is not clearly better or worse than its start: it won/);
  expect(rounds).toBe(5000);
});

test('the largest set and table can be learned', async () => {
  const rule = { 'max-pip': 12, players: 8, spinner: 'all', target: 50 };
  const { validation, model } = await learn({ ...COURSE, preset: 'fives', rule, rounds: 16, games: 8 });
  expect(validation[0].games).toBe(8);
  expect(JSON.parse(model)).toMatchObject({ rounds: 16, rules: rule });
});

test('rules whose games cannot end fail before any training', async () => {
  let trained = 0;
  const onProgress = ({ training }) => (trained = training.rounds);
  const endless = learn({ preset: 'block', rule: { award: 'none', 'hand-size': 2 }, onProgress });
  await expect(endless).rejects.toThrow('The game cannot end');
  expect(trained).toBe(0);
});

test("an opponent's fault leaves the model so far", async () => {
  const baseDir = scratch({ 'bad.mjs': 'export default { create: () => ({ choose() { throw new Error("no"); } }) };' });
  const failed = learn({ ...COURSE, against: './bad.mjs', out: 'out', workers: 1, baseDir });
  await expect(failed).rejects.toThrow(/To reproduce it.*\n.*saved as .*model\.partial\.json/);
  expect(existsSync(join(baseDir, 'out/model.partial.json'))).toBe(true);
});

test.each([
  [{ rounds: 0 }, 'rounds must be'],
  [{ queue: 'redis://localhost' }, 'learn takes no --queue'],
  [{ from: 'heuristic' }, '"heuristic" is not a model'],
  [{ from: 'learned', preset: 'cuban' }, 'capicu learn --preset cuban'],
  [{ against: [] }, 'Name an opponent'],
])('%j is refused', async (options, message) => {
  await expect(learn(options)).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
});
