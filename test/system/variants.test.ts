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

test('the headline is one sentence that names only what differs, and the CSV keeps every name', async () => {
  const { stdout, rows } = await variants('pip-dump random --games 600 --vary capicu-bonus=0,100 --vary target=500');
  expect(stdout).toMatch(/^pip-dump's win rate rises by [\d.]+ percentage points \(.*\) with capicu-bonus=0\.$/m);
  expect(stdout).not.toContain('target=500');
  expect(rows.map((row) => row.variant)).toEqual(['base', 'capicu-bonus=0 target=500', 'capicu-bonus=100 target=500']);
});

test('each preset plays as its own match would, with the other changes, and the first is the base', async () => {
  const common = 'heuristic greedy --games 200 --rule target=80';
  const { rows, stdout } = await variants(`${common} --vary preset=cuban,fives`);
  expect(rows.map((row) => row.preset)).toEqual(['cuban', 'cuban', 'fives']);
  expect(Object.keys(rows[0]).join()).toContain('first_round_winner_wins_high,preset,');
  expect(stdout).not.toContain('same deals');
  for (const row of [rows[0], rows[2]]) {
    const cwd = scratch();
    await capicu(`match ${common} --preset ${row.preset} --out m`, cwd);
    expect(row.win_rate).toBe(readCsv(cwd, 'm/summary.csv')[0].win_rate);
  }
  expect((await variants(`${common} --preset block --vary preset=cuban`)).rows[0].preset).toBe('block');
});

test("another preset's value is named even when the base shares it", async () => {
  const { stdout } = await variants('random --games 50 --vary preset=quinientos,fives --vary capicu-bonus=0,100');
  const labels = stdout.split('\n').map((line) => line.split(/ {2,}/)[0]);
  expect(labels.slice(3, 7)).toEqual(['base', 'capicu-bonus=0', 'preset=fives', 'preset=fives, capicu-bonus=100']);
});

test('equal players are not said to get worse among more sides', async () => {
  const { stdout } = await variants('a=random b=random --games 400 --rule players=4 --vary preset=venezuelan,block');
  expect(stdout).toMatch(
    /^a wins .* as one of 2 sides with the base rules and .* as one of 4 sides with preset=block/m,
  );
  expect(stdout).not.toMatch(/falls|rises/);
});

test('self-play speaks of length and comebacks, and not of a win rate', async () => {
  const { stdout } = await variants('greedy --games 300 --vary target=200');
  expect(stdout).toMatch(/^Games shorten by .* with target=200\.\nThe side that first gets halfway/m);
  expect(stdout).not.toContain('win rate');
});

test("a user's bonus is varied by its name, with its column last, and the report's command repeats the run", async () => {
  const cwd = scratch({ 'house.yaml': 'preset: block\nbonuses: ["7=0 on out if double"]' });
  const { rows, text } = await variants('greedy random --games 200 --preset house.yaml --vary 7=0..100:50', cwd);
  expect(text).toMatch(/^variant,target,games,.*first_round_winner_wins_high,7,opener_round_win_rate,/);
  expect(rows.map((row) => [row[7], row.bonus_share > 0])).toEqual([
    [0, false],
    [0, false],
    [50, true],
    [100, true],
  ]);
  const command = /<pre><code>(.*)<\/code>/s.exec(readFileSync(join(cwd, 'o/report.html'), 'utf8'))[1];
  const words = command
    .replace(/<[^>]*>/g, '')
    .replaceAll('&#39;', "'")
    .match(/'[^']*'|\S+/g)
    .map((word) => word.replaceAll("'", ''));
  await capicu([...words.slice(1), '--out', 'again'], cwd);
  expect(readFileSync(join(cwd, 'again/variants.csv'), 'utf8')).toBe(text);
});

test('a bonus that one of the presets lacks is refused, with the reason', async () => {
  const { status, stderr } = await capicu('variants random --vary preset=jamaican,cuban --vary domino=1,2', scratch());
  expect(status).toBe(2);
  expect(stderr).toContain('cuban has no bonus named domino');
});
