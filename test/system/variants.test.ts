import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { capicu, readCsv, scratch } from '../support/cli.js';

async function variants(args, cwd = scratch()) {
  const { status, stdout, stderr } = await capicu(`variants ${args} --out o`, cwd);
  expect(status, stderr).toBe(0);
  return { stdout, rows: readCsv(cwd, 'o/variants.csv'), text: readFileSync(join(cwd, 'o/variants.csv'), 'utf8') };
}

const width = (row, name) => row[`${name}_high`] - row[`${name}_low`];

test('pairing is at least three times narrower than separate matches', async () => {
  const [base, one] = (await variants('pip-dump random --vary double-blank-ends=one')).rows;
  const separate = Math.hypot(width(base, 'win_rate'), width(one, 'win_rate'));
  expect(separate / width(one, 'win_rate_change')).toBeGreaterThan(3);
});

test('switches left idle by the others change exactly nothing', async () => {
  const idle = ['reserve=2', 'draw=until-playable', 'no-double=draw', 'double-blank-ends=one', 'capicu-ends=different'];
  const vary = idle.map((change) => `--vary ${change}`).join(' ');
  const { rows, stdout } = await variants(`greedy random --preset venezuelan --games 400 --equal-length ${vary}`);
  const changes = Object.keys(rows[1]).filter((column) => column.includes('change'));
  expect(changes.map((column) => rows[1][column])).toEqual(Array(9).fill(0));
  expect(stdout).toContain('plays the same game as the base');
});

test('equal length takes away part of the gain from having no bonuses, on any number of threads', async () => {
  const args =
    'pip-dump random --games 3000 --vary round-bonuses=none --vary capicu-bonus=0 --vary double-blank-bonus=0';
  const long = (await variants(args)).rows[1];
  const { rows, text } = await variants(`${args} --equal-length --workers 1`);
  expect(long.win_rate).toBeGreaterThan(0.95);
  expect(long.win_rate - rows[1].win_rate).toBeGreaterThan(0.07);
  expect(Math.abs(rows[1].rounds_per_game_change)).toBeLessThan(0.8);
  expect((await variants(`${args} --equal-length --workers 2 --chunk-sets 37`)).text).toBe(text);
});

test('a length that no target gives is reported', async () => {
  const { stdout } = await variants('random --preset fives --rule target=5 --vary score-multiple=0 --equal-length');
  expect(stdout).toContain("no target that matches the base's length for score-multiple=0");
});

test('each variant has its own hand size, strategy defaults and game numbers', async () => {
  const cwd = scratch({
    'bot.mjs': `export default { name: 'bot', params: { seats: { default: 0, min: 0, max: 8 } },
      defaults: (rules) => ({ seats: rules.players }),
      create(params, rules) {
        if (params.seats !== rules.players) throw new Error('stale defaults');
        return { choose: (view) => view.move(0) };
      } };`,
  });
  const { rows } = await variants('./bot.mjs random --preset fives --vary players=3,4 --games 24 --record all', cwd);
  expect(rows.map((row) => row.winner_changed)).toEqual([0, '', '']);
  const lines = readFileSync(join(cwd, 'o/games.jsonl'), 'utf8').trim().split('\n');
  const games = lines.map((line) => JSON.parse(line));
  expect(new Set(games.map(({ game }) => game)).size).toBe(24 + 36 + 48);
  expect(games.every(({ rules }) => rules['hand-size'] === (rules.players === 2 ? 7 : 5))).toBe(true);
});

test('an experiment file gives what its command line gives, and options override it', async () => {
  const bot = "export default { name: 'first', create: () => ({ choose: (view) => view.move(0) }) };";
  const cwd = scratch({ 'house.yaml': 'preset: fives' });
  mkdirSync(join(cwd, 'lab'));
  writeFileSync(join(cwd, 'lab/bot.mjs'), bot);
  writeFileSync(
    join(cwd, 'lab/a.yaml'),
    '\ufeffCommand: Variants\r\nformat: 1\r\nentrants: [ñu=./bot.mjs, random]\r\nrules: {preset: block, reserve: 1}\r\n' +
      'rule: {target: 60}\r\nvary: {pass-bonus: [5, 1,000]}\r\nseed: 007\r\ngames: 9\r\nper-game: true\r\nout: kept\r\n',
  );
  const typed = '--preset house.yaml --rule spinner=all --games 200';
  const { stdout } = await capicu(`run lab/a.yaml ${typed} --no-per-game --out p`, cwd);
  const rest = '--rule reserve=1 --rule target=60 --vary pass-bonus=5,1000 --seed 007';
  expect(stdout).toBe((await variants(`ñu=lab/bot.mjs random ${typed} ${rest}`, cwd)).stdout);
  expect(readCsv(cwd, 'p/variants.csv')).toHaveLength(3);
  expect(() => readCsv(cwd, 'p/games.csv')).toThrow();

  expect((await capicu('run lab/a.yaml', cwd)).status).toBe(0);
  expect((await capicu('run lab/a.yaml', cwd)).stderr).toContain('already holds another run');
  expect(readCsv(cwd, 'lab/kept/games.csv')).toHaveLength(30);
});

test('the verdict warns that a change may be only one of length', async () => {
  const printed = async (args) => (await variants(`${args} --games 400`)).stdout;
  expect(await printed('pip-dump random --vary capicu-bonus=0')).toContain('length changes with capicu-bonus=0');
  for (const args of [
    'pip-dump random --vary capicu-bonus=0 --equal-length',
    'pip-dump random --vary target=200',
    'random --vary capicu-bonus=0',
  ]) {
    expect(await printed(args)).not.toContain('--equal-length');
  }
});
