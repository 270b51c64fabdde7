import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import * as library from '../../dist/src/index.js';
import { capicu, COMMAND, readCsv, scratch, start, startCapicu } from '../support/cli.js';
import { filesIn, resultsIn, until } from '../support/runs.js';

// While a file called hang exists, its 101st seat never moves.
const BOT = `import { existsSync, writeFileSync } from 'node:fs';
let seats = 0;
export default {
  name: 'first',
  create() {
    if (++seats > 100 && existsSync('hang')) for (writeFileSync('hung', ''); ; );
    return { choose: (view) => view.move(0) };
  },
};`;

function shell(script, folder) {
  const define = `node="$0" main="$1"; capicu() { "$node" "$main" "$@"; }`;
  return start('sh', ['-c', `${define}; ${script}`, process.execPath, COMMAND], folder).done;
}

function started(args, folder) {
  const run = startCapicu(args, folder);
  onTestFinished(() => void run.child.kill('SIGKILL'));
  return run;
}

test('work is saved while a chunk hangs, and Ctrl-C prints a command that finishes the run', async () => {
  const folder = scratch({ 'bot.mjs': BOT, hang: '' });
  const args = [
    'match',
    "it's mine=./bot.mjs",
    ...'random --games 200 --workers 1 --chunk-sets 5 --per-game'.split(' '),
  ];
  const { child, done } = started([...args, '--out', 'a b'], folder);
  const checkpoint = join(folder, 'a b', 'checkpoint.json');
  await until(() => existsSync(join(folder, 'hung')) && readFileSync(checkpoint, 'utf8').includes('tallies'));
  child.kill('SIGINT');
  const { status, stdout, stderr } = await done;
  expect(status).toBe(130);
  expect(stdout).toMatch(/^Partial results: 50 games/);
  expect(JSON.parse(readFileSync(join(folder, 'a b', 'run.json')))).toMatchObject({
    status: 'interrupted',
    partial: true,
  });
  rmSync(join(folder, 'hang'));
  expect((await shell(/To go on: (.*)/.exec(stderr)[1], folder)).stderr).toContain(
    '50 games already played. Played 150',
  );
  await capicu([...args, '--out', 'whole'], folder);
  expect(resultsIn(folder, 'a b')).toEqual(resultsIn(folder, 'whole'));
});

test('a strategy file that loops as it loads does not block Ctrl-C', async () => {
  const folder = scratch({ 'loop.mjs': "import fs from 'node:fs'; for (fs.writeFileSync('hung', ''); ; );" });
  const { child, done } = started('match ./loop.mjs', folder);
  await until(() => existsSync(join(folder, 'hung')));
  child.kill('SIGINT');
  expect((await done).signal).toBe('SIGINT');
});

test('of runs that race for a dead one’s folder, one gets it', async () => {
  const folder = scratch();
  const command = 'match random --games 1e9 --workers 1 --out run --resume';
  const dead = started(command, folder);
  await until(() => existsSync(join(folder, 'run', 'run.json')));
  dead.child.kill('SIGKILL');
  await dead.done;
  const racers = [1, 2, 3].map(() => started(command, folder));
  await until(() => racers.every(({ output }) => output.stderr !== ''));
  const losers = racers.filter(({ output }) => output.stderr.includes('in use by another run'));
  expect(await Promise.all(losers.map(async ({ done }) => (await done).status))).toEqual([2, 2]);
});

test.each([0, 1, 200])('a run whose files may not pass %i blocks fails clearly, and can go on', async (blocks) => {
  const folder = scratch();
  const command = 'match pip-dump random --games 4000 --per-round --chunk-sets 10';
  const { status, stderr } = await shell(`ulimit -f ${blocks}; capicu ${command} --out run`, folder);
  expect(status).toBe(1);
  expect(stderr).toMatch(/Cannot write run.*largest size allowed/);
  expect((await shell(/go on with: (.*)/.exec(stderr)[1], folder)).status).toBe(0);
  await capicu(`${command} --out whole`, folder);
  expect(resultsIn(folder, 'run')).toEqual(resultsIn(folder, 'whole'));
});

test('a finished run gives its results again, and rewrites any that a kill cut short', async () => {
  const folder = scratch();
  const command = 'tune heuristic --against random --budget 2000 --out run --resume';
  const first = await capicu(command, folder);
  const files = filesIn(folder, 'run');
  rmSync(join(folder, 'run', 'trace.csv'));
  writeFileSync(join(folder, 'run', 'trace.csv.tmp'), 'gener');
  const again = await capicu(command, folder);
  expect(again.stdout).toBe(first.stdout);
  expect(again.stderr).not.toContain('Played');
  expect(filesIn(folder, 'run')).toEqual(files);
  const journal = join(folder, 'run', 'checkpoint-journal.jsonl');
  writeFileSync(journal, readFileSync(journal, 'utf8').replace('"0"', '"1"'));
  expect(await capicu(command, folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('jsonl is damaged'),
  });
});

test('an undecided test, given more games, equals the longer test', async () => {
  const folder = scratch();
  const run = (rest) => capicu(`match pip-dump random --sprt 0,10 --per-game --resume ${rest}`, folder);
  await run('--games 106 --out run');
  expect(readCsv(folder, 'run', 'sprt.csv')).toMatchObject([{ decision: 'undecided', games: 106 }]);
  await run('--games 5000 --out run');
  await run('--games 9000 --out run');
  await run('--games 9000 --out whole');
  expect(readCsv(folder, 'run', 'sprt.csv')).toMatchObject([{ decision: 'H1' }]);
  expect(resultsIn(folder, 'run')).toEqual(resultsIn(folder, 'whole'));
});

test('the working directory may change, and the code may not', async () => {
  const folder = scratch({ 'bot.mjs': BOT, 'e.yaml': 'command: match\nentrants: [./bot.mjs, random]\nper-game: true' });
  const below = join(folder, 'below');
  mkdirSync(below);
  expect((await capicu('run e.yaml --resume', folder)).stderr).toContain('--resume needs --out');
  await capicu('run e.yaml --games 10 --out run', folder);
  const fromFile = await capicu('run ../e.yaml --games 20 --out ../run --resume', below);
  expect(fromFile.stderr).toContain('Resumed with 10 games');
  const typed = await capicu('match ../bot.mjs random --per-game --games 30 --out ../run --resume', below);
  expect(typed.stderr).toContain('Resumed with 20 games');
  await capicu('run e.yaml --games 30 --out whole', folder);
  expect(resultsIn(folder, 'run')).toEqual(resultsIn(folder, 'whole'));
  writeFileSync(join(folder, 'bot.mjs'), BOT.replace('move(0)', 'move(1)'));
  const { status, stderr } = await capicu('run e.yaml --games 30 --out run --resume', folder);
  expect([status, stderr]).toEqual([2, expect.stringContaining('the code of entrant 1 has changed')]);
});

test.each([
  ['match', { entrants: [{ label: 'a b', strategy: 'greedy' }, 'random'], sprt: [-5, 5], games: 99, firstSet: 3 }],
  ['tournament', { entrants: ['random', 'random', 'greedy'], gauntlet: true, games: 20, rules: 'fives' }],
  [
    'variants',
    {
      entrants: ['greedy'],
      rules: { preset: 'fives', 'hand-size': 7 },
      vary: { players: [3, 4] },
      equalLength: true,
      games: 20,
    },
  ],
  ['tune', { entrants: 'heuristic', against: ['random', 'greedy'], budget: 2000, rule: 'target=50' }],
])("%s's command reproduces a library call", async (study, options) => {
  const folder = scratch();
  const { command } = await library[study]({ ...options, seed: "-it's", record: 3, out: join(folder, 'first') });
  expect(await shell(`${command} --out second`, folder)).toMatchObject({ status: 0 });
  expect(resultsIn(folder, 'second')).toEqual(resultsIn(folder, 'first'));
});
