import { cpSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError, tournament } from '../../../dist/src/index.js';
import { checkpointText } from '../../../dist/src/node/store/checkpoint-file.js';
import { capicu, readCsv, ROOT, scratch } from '../../support/cli.js';
import { filesIn, resultsIn } from '../../support/runs.js';

const LOGS = { record: 'all', perGame: true, perRound: true };
const BASE = { rule: 'target=50', workers: 1, chunkSets: 2, resume: true, report: false, games: 12, ...LOGS };
const FIELD = [
  'greedy',
  { label: '7,"é"\n8,\r\n', strategy: 'random' },
  'greedy',
  { label: '=1"', strategy: 'pip-dump' },
  'heuristic',
  'greedy',
];
const THREE = ['random', 'greedy', 'pip-dump'];

/** Plays, and interrupts after so many chunks. */
function play(options, chunks = Infinity) {
  const stop = new AbortController();
  return tournament({ ...BASE, ...options }, { signal: stop.signal, onProgress: () => --chunks || stop.abort() });
}

async function expectWhole(out, options) {
  const whole = scratch();
  await play({ ...options, out: whole, chunkSets: 50 });
  expect(resultsIn(out)).toEqual(resultsIn(whole));
}

test('however a tournament grows and stops, it plays each game once and ends as a whole one', async () => {
  const step = fc.record({
    entrants: fc.nat(1),
    games: fc.constantFrom(0, 0, 3, 20, 210),
    chunks: fc.constantFrom(1, 2, 5, Infinity),
  });
  const shape = fc.record({
    gauntlet: fc.boolean(),
    firstSet: fc.constantFrom(0, 7, 1e9),
    record: fc.constantFrom(0, 3, 'all'),
    perGame: fc.boolean(),
  });
  const path = fc.array(step, { minLength: 2, maxLength: 4 });
  const property = fc.asyncProperty(shape, path, async (fixed, steps) => {
    const out = scratch();
    let [entrants, games, played] = [2, 6, 0];
    let options;
    for (const { chunks, ...more } of [...steps, { entrants: 0, games: 0, chunks: Infinity }]) {
      options = { ...fixed, entrants: FIELD.slice(0, (entrants += more.entrants)), games: (games += more.games) };
      const result = await play({ ...options, out }, chunks);
      expect(result.resumedGames).toBe(played);
      played = result.games;
      // Even while the logs are out of order, they hold each game once, under a number of its own.
      expect(new Set(readCsv(out, 'rounds.csv').map(({ game }) => game)).size).toBe(played);
    }
    await expectWhole(out, options);
  });
  await fc.assert(property, { seed: 1, numRuns: 10 });
}, 240_000);

test('while newcomers catch up, the standings are those of the entrants that are level', async () => {
  const out = scratch();
  const before = await play({ entrants: THREE, out });
  const standings = filesIn(out)['standings.csv'];
  const grown = { entrants: [...THREE, 'heuristic'], games: 40, report: true, anchor: 'heuristic' };
  const partial = await play({ ...grown, out }, 1);
  expect(partial).toMatchObject({ partial: true, games: 48, resumedGames: 36, standings: before.standings });
  expect(partial.heading).toMatch(/3 pairings of 12 games.*the mean at 0 Elo/);
  expect(partial.verdict).toContain('not yet rated: heuristic.');
  expect(partial.pairings.filter(({ entrant }) => entrant === 'heuristic').map(({ games }) => games)).toEqual([
    4, 4, 4,
  ]);
  expect(filesIn(out)['standings.csv']).toBe(standings);
  expect(readFileSync(join(out, 'checkpoint.json'), 'utf8')).toMatch(/^{"format":2,/);
  await play({ ...grown, out });
  await expectWhole(out, grown);
});

test.each([
  ['0.1.0', { entrants: ['random', 'pip-dump', 'heuristic'], rule: undefined, record: 0, perRound: false }],
  ['0.2.0', { entrants: ['random', 'a, "b"=greedy', 'pip-dump'], record: 1 }],
])('a folder of %s grows', async (release, begun) => {
  const out = scratch();
  cpSync(join(ROOT, 'test/fixtures', release, 'runs/tournament'), out, { recursive: true });
  const grown = { ...begun, entrants: [...begun.entrants, 'greedy'], games: 30 };
  expect(await play({ ...grown, out })).toMatchObject({ resumedGames: 12, games: 180 });
  await expectWhole(out, grown);
});

test('anything but growth is refused with its cause and fix, and changes nothing', async () => {
  const out = scratch();
  const entrants = ['random', 'greedy', 'greedy'];
  await play({ entrants, out });
  const refuses = async (changes, reason) => {
    const before = filesIn(out);
    const error = await play({ entrants, out, ...changes }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(reason);
    expect(filesIn(out)).toEqual(before);
  };
  await refuses(
    { entrants: ['random', 'greedy'] },
    /"greedy#2" was entrant 3, and is now left out\n.*new ones at the end/,
  );
  await refuses({ entrants: ['pip-dump', ...entrants] }, '"random" was entrant 1, and is now entrant 2');
  await refuses({ entrants: ['random=pip-dump', 'greedy', 'greedy'] }, /entrant 1 was random.*put the old one back/s);
  await refuses({ entrants: [...entrants, 'greedy#2=random'] }, 'A new entrant needs a label of its own');
  await refuses({ entrants: [...entrants, 'random'], games: 10 }, 'Its --games must be 12 or more');
  await refuses({ games: 20, gauntlet: true }, /run:\n {2}gauntlet was false, and is now true\nGive/);
  await refuses({ anchor: 'gredy' }, 'The anchor "gredy" is not an entrant\'s label. Did you mean greedy?');
  const [header, first, second, ...rest] = readFileSync(join(out, 'rounds.csv'), 'utf8').split('\r\n');
  for (const lines of [
    [header, ...rest, first, second],
    [header, `x${first}`, second, ...rest],
  ]) {
    writeFileSync(join(out, 'rounds.csv'), lines.join('\r\n'));
    await refuses({ games: 20 }, 'rounds.csv has been edited or damaged');
  }
});

test('a newcomer that fails the run can be mended or left out', async () => {
  const bot = (limit) => `let games = 0;
    export default { name: 'bot', create() { if (++games > ${limit}) throw new Error('no'); return { choose: (view) => view.move(0) }; } };`;
  const baseDir = scratch({ 'bot.mjs': bot(30) });
  const [mended, without] = [scratch(), scratch()];
  const grown = { entrants: [...THREE, './bot.mjs'], games: 20, baseDir };
  await play({ entrants: THREE, out: mended });
  await expect(play({ ...grown, out: mended })).rejects.toThrow('./bot.mjs threw an error');
  expect(readFileSync(join(mended, 'games.csv'), 'utf8')).toContain('bot.mjs');
  cpSync(mended, without, { recursive: true });

  await expect(play({ entrants: THREE.slice(0, 2), out: without })).rejects.toThrow('"pip-dump" was entrant 3');
  await expect(play({ entrants: THREE, games: 10, out: without })).rejects.toThrow('must be 12 or more');
  const warnings = [];
  const result = await tournament(
    { ...BASE, entrants: THREE, out: without },
    { onWarning: (text) => warnings.push(text) },
  );
  expect(result).toMatchObject({ games: 36, resumedGames: 36 });
  expect(warnings).toEqual([expect.stringContaining('./bot.mjs, which had not caught up')]);
  await expectWhole(without, { entrants: THREE });

  writeFileSync(join(baseDir, 'bot.mjs'), bot(Infinity));
  expect(await play({ ...grown, out: mended })).toMatchObject({ games: 120, resumedGames: 36 });
  await expectWhole(mended, grown);
});

test.each([0, 1, 2, 3])('a run killed with %i of its new logs in place goes on', async (moved) => {
  const [out, old] = [scratch(), scratch()];
  await play({ entrants: THREE, out });
  cpSync(out, old, { recursive: true });
  await play({ entrants: [...THREE, 'heuristic'], out }, 1);
  const staged = ['games.jsonl', 'games.csv', 'rounds.csv'];
  for (const name of staged.slice(moved)) {
    renameSync(join(out, name), join(out, `${name}.new`));
    cpSync(join(old, name), join(out, name));
  }
  const { checkpoint } = JSON.parse(readFileSync(join(out, 'checkpoint.json'), 'utf8'));
  writeFileSync(join(out, 'checkpoint.json'), checkpointText({ ...checkpoint, staged }));
  const grown = { entrants: [...THREE, 'heuristic', 'random'], games: 14 };
  expect(await play({ ...grown, out })).toMatchObject({ resumedGames: 48 });
  await expectWhole(out, grown);
});

test.skipIf(process.platform !== 'linux')('a disk that fills as the logs are sorted loses no game', async () => {
  const out = scratch();
  await play({ entrants: THREE, out });
  const grown = { ...BASE, entrants: [...THREE, 'heuristic'], out };
  const fill = ({ games, totalGames }) => games === totalGames && symlinkSync('/dev/full', join(out, 'games.csv.new'));
  await expect(tournament(grown, { onProgress: fill })).rejects.toThrow(/Cannot write .*games\.csv\.new/);
  expect(await play(grown)).toMatchObject({ games: 72, resumedGames: 72 });
  await expectWhole(out, grown);
});

test('from another directory, a newcomer typed as an old entrant was gets a label of its own', async () => {
  const bot = (move) => `export default { name: 'bot', create: () => ({ choose: (view) => view.move(${move}) }) };`;
  const cwd = scratch({ 'bot.mjs': bot(0) });
  mkdirSync(join(cwd, 'next'));
  writeFileSync(join(cwd, 'next/bot.mjs'), bot('view.moveCount - 1'));
  await capicu('tournament random ./bot.mjs --games 4 --no-report --out run', cwd);
  const { stderr } = await capicu(
    'tournament random ../bot.mjs ./bot.mjs --games 4 --no-report --out ../run --resume',
    join(cwd, 'next'),
  );
  expect(stderr).toContain('Resumed with 4 games already played. Played 8 games');
  expect(
    readCsv(cwd, 'run/standings.csv')
      .map(({ entrant }) => entrant)
      .sort(),
  ).toEqual(['./bot.mjs', './bot.mjs#2', 'random']);
});
