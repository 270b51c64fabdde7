// A run goes on only with bots that play as they did.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as capicu from '../../../dist/src/index.js';
import { readCsv, ROOT, scratch } from '../../support/cli.js';
import { filesIn, resultsIn } from '../../support/runs.js';

const FIXTURES = join(ROOT, 'test/fixtures/0.3.0');
const RUNS = JSON.parse(readFileSync(join(FIXTURES, 'runs.json'), 'utf8'));
const READER = './bots/reader.mjs';
const bot = (move) => `export default { create: () => ({ choose: (view) => view.move(${move}) }) };`;

function project(files = {}) {
  const baseDir = scratch(files);
  cpSync(FIXTURES, baseDir, { recursive: true });
  const play = (study, options) =>
    capicu[study]({ out: 'run', resume: true, report: false, workers: 1, baseDir, ...options });
  const weigh = (weight) => writeFileSync(join(baseDir, 'bots/weights.json'), JSON.stringify({ weight }));
  async function refuses(study, options, reason) {
    const before = filesIn(baseDir, options.out ?? 'run');
    const error = await play(study, options).catch((error) => error);
    expect(error).toBeInstanceOf(capicu.InputError);
    expect(error.message).toMatch(reason);
    expect(filesIn(baseDir, options.out ?? 'run')).toEqual(before);
  }
  return { baseDir, play, weigh, refuses };
}

function stoppedAfter(games) {
  const controller = new AbortController();
  return { signal: controller.signal, onProgress: (progress) => progress.games >= games && controller.abort() };
}

test.each([
  ['match', { entrants: [READER, 'random'], games: 2000 }, 400],
  ['match', { entrants: [READER, 'greedy'], sprt: '0,1', games: 2000 }, 2],
  ['tournament', { entrants: [READER, 'random', 'greedy'], games: 200 }, 6],
  ['variants', { entrants: [READER, 'random'], vary: 'capicu-bonus=0', games: 200 }, 4],
  ['tune', { entrants: ['heuristic'], against: [READER], budget: 200 }, 20],
  ['learn', { against: [READER], rounds: 200, games: 40, preset: 'block' }, 2],
])('%s %j is refused while a bot reads other weights', async (study, options, games) => {
  const { play, weigh, refuses } = project();
  const stopped = await play(study, { ...options, ...stoppedAfter(games) });
  expect(stopped.partial).toBe(true);
  weigh(-1);
  await refuses(study, options, /\n {2}\.\/bots\/reader.mjs has changed/);
  weigh(2);
  expect(await play(study, options)).toMatchObject({ partial: false, resumedGames: stopped.games });
});

test('a ladder does not grow round a changed bot, and a finished run is not given as its', async () => {
  const { play, weigh, refuses } = project({ 'last.mjs': bot('view.moveCount - 1') });
  const entrants = ['./last.mjs', 'random', READER];
  await play('tournament', { entrants, games: 200 });
  weigh(-1);
  for (const more of [['greedy'], []])
    await refuses('tournament', { entrants: [...entrants, ...more], games: 200 }, /\n {2}\.\/bots\/reader.mjs has/);
});

test('a program may write the files that it names, and may not heed another variable', async () => {
  const { play, refuses } = project({
    'bot.mjs': `import { writeFileSync } from 'node:fs';
      import { createInterface } from 'node:readline';
      writeFileSync(process.argv[2], String(Math.random()));
      for await (const line of createInterface({ input: process.stdin }))
        console.log(JSON.parse(line).moves.at(process.env.LEAN ? -1 : 0).turn);`,
  });
  const options = { entrants: ['mine=exec:node bot.mjs stats.json', 'random'], preset: 'block' };
  await play('match', { ...options, games: 4 });
  expect(await play('match', { ...options, games: 8 })).toMatchObject({ games: 8, resumedGames: 4 });
  const reworded = ['mine=exec:node bot.mjs other.json', 'random'];
  await refuses('match', { ...options, entrants: reworded, games: 12 }, 'the code of entrant 1 has changed');
  vi.stubEnv('LEAN', '1');
  await refuses('match', { ...options, games: 12 }, 'mine has changed').finally(() => vi.unstubAllEnvs());
});

test.each([
  ['tosses a coin', bot('Math.floor(Math.random() * view.moveCount)')],
  ['remembers', `let calls = 0; ${bot('(Math.imul(++calls, 0x9e3779b1) >>> 20) % view.moveCount')}`],
])('a bot that %s is told so, and goes on', async (_, code) => {
  const { play } = project({ 'bot.mjs': code });
  const warnings = [];
  const options = { entrants: ['./bot.mjs', READER], workers: 2, onWarning: (text) => warnings.push(text) };
  await play('match', { ...options, games: 20 });
  expect(await play('match', { ...options, games: 40 })).toMatchObject({ games: 40, resumedGames: 20 });
  expect(warnings.filter((text) => text.includes('does not repeat'))).toEqual([expect.stringMatching(/^\.\/bot.mjs /)]);
});

test('a signature does not depend on the chunks', async () => {
  const { baseDir, play } = project();
  for (const chunkSets of [7, 1000])
    await play('match', { entrants: ['greedy', 'random'], games: 1000, chunkSets, out: `by${chunkSets}` });
  const [first, second] = ['by7', 'by1000'].map((out) => readFileSync(join(baseDir, out, 'checkpoint.json'), 'utf8'));
  expect(first).toContain('"signatures":[{"sets":64,');
  expect(second).toBe(first);
});

test.each([
  ['reader', { games: 400 }],
  ['program', { games: 10 }],
  ['ladder', { games: 12, entrants: [...RUNS.ladder.options.entrants, 'pip-dump'] }],
  ['variants', {}],
])('the run "%s" of 0.3.0 goes on as an unbroken one, with the same bots only', async (name, changes) => {
  const { baseDir, play, weigh, refuses } = project();
  process.chdir(baseDir);
  onTestFinished(() => process.chdir(ROOT));
  const { study } = RUNS[name];
  const options = { ...RUNS[name].options, ...changes, out: `runs/${name}` };
  weigh(-1);
  await refuses(study, options, "plays the run's games differently");
  weigh(1);
  expect((await play(study, options)).resumedGames).toBeGreaterThan(0);
  await play(study, { ...options, out: 'whole' });
  if (name !== 'variants') return expect(resultsIn(baseDir, options.out)).toEqual(resultsIn(baseDir, 'whole'));
  // 0.3.0 did not count the games by length, so the percentiles are left empty.
  const [resumed, whole] = [options.out, 'whole'].map((out) => readCsv(baseDir, out, 'variants.csv'));
  for (const row of whole) for (const key in row) if (/^rounds_p\d/.test(key)) row[key] = '';
  expect(resumed).toEqual(whole);
});

test('a run in which heuristic stood in for learned gives its results, says so, and is not extended', async () => {
  const { baseDir, play, refuses } = project();
  const warnings = [];
  const options = { ...RUNS['stand-in'].options, out: 'runs/stand-in', onWarning: (text) => warnings.push(text) };
  const [{ wins, mean_score }] = readCsv(baseDir, options.out, 'summary.csv');
  expect((await play('match', options)).summary[0]).toMatchObject({ entrant: 'learned', wins, mean_score });
  expect(warnings).toEqual([expect.stringContaining("heuristic's games under the name learned")]);
  await refuses('match', { ...options, games: 8 }, 'No shipped model suits');
});
