// What capicu 0.1.0 stored still opens.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import * as capicu from '../../../dist/src/index.js';
import { checkpointText } from '../../../dist/src/node/store/checkpoint-file.js';
import { resolveAll } from '../../node/entrants/support.js';
import { ROOT, scratch } from '../../support/cli.js';
import { cellsOf, withoutIntervals } from '../../support/released.js';
import { filesIn } from '../../support/runs.js';

const FIXTURES = join(ROOT, 'test/fixtures/0.1.0');
const readJson = (...path) => JSON.parse(readFileSync(join(...path), 'utf8'));
const RUNS = readJson(FIXTURES, 'runs.json');

/** The clone that the runs were made in, upgraded, as the working directory. */
function clone() {
  const folder = scratch();
  cpSync(FIXTURES, folder, { recursive: true });
  for (const copy of ['bots/copies/copied.ts', 'strategies/mine.ts']) {
    edit(join(folder, copy), '../src/strategy/index.js', 'capicu');
  }
  process.chdir(folder);
  onTestFinished(() => process.chdir(ROOT));
  return folder;
}

function play(name, baseDir, changes = {}) {
  const { study, options } = RUNS[name];
  return capicu[study]({
    ...options,
    out: `runs/${name}`,
    resume: true,
    report: false,
    workers: 1,
    baseDir,
    ...changes,
  });
}

/** The tables that 0.1.0 wrote for the run `name`, with their columns, as they stand in the folder at `path`. */
function released(name, ...path) {
  const tables = readdirSync(join(FIXTURES, 'runs', name)).filter((file) => file.endsWith('.csv'));
  return tables.map((file) => {
    const [header] = cellsOf(join(FIXTURES, 'runs', name, file));
    return [file, withoutIntervals(cellsOf(join(...path, file.replace('.partial', '')), header.length))];
  });
}

function edit(path, from, to) {
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));
}

async function expectRefusal(name, folder, reason, changes = {}) {
  const before = filesIn(folder, 'runs', name);
  await expect(play(name, folder, changes)).rejects.toThrow(reason);
  expect(filesIn(folder, 'runs', name)).toEqual(before);
}

test.each(['finished', 'files', 'programs', 'sprt', 'tune', 'monte-carlo'])(
  'the run "%s" gives its results again without playing',
  async (name) => {
    const folder = clone();
    const manifest = readJson(FIXTURES, 'runs', name, 'run.json');
    expect(await play(name, folder)).toMatchObject({ games: manifest.gamesPlayed, resumedGames: manifest.gamesPlayed });
    expect(released(name, folder, 'runs', name)).toEqual(released(name, FIXTURES, 'runs', name));
    expect(readJson(folder, 'runs', name, 'run.json')).toEqual(manifest);
  },
);

test.each([
  ['interrupted', {}],
  ['variants', {}],
  ['tournament', {}],
  ['interrupted', { games: 300 }],
  ['finished', { games: 250 }],
  ['files', { games: 40 }],
  ['programs', { games: 12 }],
  ['sprt', { games: 3000 }],
])('the run "%s" goes on, with %j, as an unbroken one', async (name, changes) => {
  const folder = clone();
  const { gamesPlayed } = readJson(FIXTURES, 'runs', name, 'run.json');
  const resumed = await play(name, folder, changes);
  expect(resumed).toMatchObject({ partial: false, resumedGames: gamesPlayed });
  expect(resumed.games).toBeGreaterThan(gamesPlayed);
  await play(name, folder, { ...changes, out: 'whole' });
  expect(released(name, folder, 'runs', name)).toEqual(released(name, folder, 'whole'));
  expect(readJson(folder, 'runs', name, 'run.json').version).toBe(readJson(ROOT, 'package.json').version);
  expect(await play(name, folder, changes)).toMatchObject({ resumedGames: resumed.games });
});

test('an extended run keeps its recorded games, which still replay', async () => {
  const folder = clone();
  await play('finished', folder, { games: 20 });
  const record = readJson(folder, 'runs/finished/games.jsonl');
  expect(record).toEqual(readJson(FIXTURES, 'runs/finished/games.jsonl'));
  expect(capicu.replay(record)).toMatchObject({ scores: record.scores, winner: record.winner });
});

test('a search that now draws other worlds is not extended', async () => {
  await expectRefusal('monte-carlo', clone(), /monte-carlo:samples=4.* has changed.*upgraded/s, { games: 8 });
});

test('a program is known by its play', async () => {
  const folder = clone();
  edit(join(folder, 'bots/program.mjs'), '> 0', '< 0');
  for (const games of [4, 12]) await expectRefusal('programs', folder, "plays the run's games differently", { games });
});

test('a search for parameters finds what it found', async () => {
  const folder = clone();
  const { candidate } = await play('tune', folder, { out: 'whole' });
  expect(released('tune', folder, 'whole')).toEqual(released('tune', FIXTURES, 'runs/tune'));
  expect(candidate).toEqual(readJson(FIXTURES, 'runs/tune/best.json').params);
});

test.each([
  ['files', 'bots/heft.ts', ': 0', ': 1', 'entrant 1'],
  ['files', 'bots/copies/copied.ts', 'move(0)', 'best(() => 0)', "entrant 1's partner"],
  ['files', 'strategies/mine.ts', '- 1', '- view.moveCount', 'entrant 2'],
  ['variants', 'bots/bot.ts', 'care *', 'care +', 'entrant 1'],
])('the run "%s" is refused once %s is edited', async (name, file, from, to, who) => {
  const folder = clone();
  edit(join(folder, file), from, to);
  await expectRefusal(name, folder, `the code of ${who} has changed`);
});

test('other rules, and a newer format, are refused', async () => {
  const folder = clone();
  await expectRefusal('finished', folder, /run:\n {2}rule target was 150, and is now 200\nGive/, {
    rule: 'target=200',
  });
  edit(join(folder, 'runs/finished/checkpoint.json'), '"format":1', '"format":99');
  await expectRefusal('finished', folder, /format 99, from a newer capicu/);
});

test('a switch that a run does not mention was at its default', async () => {
  const folder = clone();
  const path = join(folder, 'runs/variants/checkpoint.json');
  const { checkpoint } = readJson(path);
  const facts = Object.entries(checkpoint.identity);
  const kept = facts.filter(([name]) => !name.endsWith('rule pass-bonus'));
  expect(facts.length - kept.length).toBe(3);
  writeFileSync(path, checkpointText({ ...checkpoint, identity: Object.fromEntries(kept) }));
  await expectRefusal('variants', folder, 'rule pass-bonus was not set, and is now 25', { rule: 'pass-bonus=25' });
  expect(await play('variants', folder)).toMatchObject({ partial: false, resumedGames: 12 });
});

test('a best.json warns only once its strategy file is edited', async () => {
  const folder = clone();
  const best = 'runs/tune/best.json';
  const rules = resolveRules(readJson(folder, best).rules);
  const { entrants, warnings } = await resolveAll([best], folder, rules);
  expect(entrants[0].players[0].params).toEqual(readJson(folder, best).params);
  expect(warnings).toEqual([]);
  expect((await resolveAll(['runs/tune-program/best.json'], folder, rules)).warnings).toEqual([]);
  edit(join(folder, 'bots/heft.ts'), ': 0', ': 1');
  expect((await resolveAll([best], folder, rules)).warnings).toEqual([expect.stringContaining('has changed since')]);
});
