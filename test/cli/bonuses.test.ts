import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRuleChanges } from '../../dist/src/core/rules/rules.js';
import { changeWords } from '../../dist/src/node/chunks/commands.js';
import { ruleWords } from '../../dist/src/output/command-words.js';
import { readAxes } from '../../dist/src/studies/variants/grid.js';
import { readRules } from '../../dist/src/studies/input/rules-option.js';
import { readCsv, scratch } from '../support/cli.js';
import { runCommand } from '../support/in-process.js';
import { readPage } from '../support/manual.js';

const MATCH = ['match', 'pip-dump', 'random', '--games', '400', '--workers', '1', '--no-report', '--out', 'out'];

test("each of the manual's house rules pays", async () => {
  const lines = readPage('docs/variants.md')
    .split('\n### House rules\n')[1]
    .split('\n#')[0]
    .match(/(?<=\| `).*(?=`)/g);
  expect(lines).toHaveLength(12);
  const cwd = scratch();
  await runCommand([...MATCH, '--record', '1', ...lines.flatMap((line) => ['--bonus', line])], cwd);
  expect(JSON.parse(readFileSync(join(cwd, 'out/games.jsonl'), 'utf8')).rules.bonuses).toEqual(lines);
  const [row] = readCsv(cwd, 'out/summary.csv');
  for (const line of lines) expect(row[`points_${line.split('=')[0].replaceAll('-', '_')}`], line).toBeGreaterThan(0);
});

test.each([
  { preset: 'jamaican', domino: 2, bonus: 'x=1 on lay if high > 3' },
  { preset: 'fives-and-threes', bonuses: ['domino=1 on out', 'fives=2 on block'] },
])('printed commands give back %j', async (rules) => {
  for (const words of [ruleWords(readRules({ rules })), changeWords(readRuleChanges(rules))]) {
    const { stdout } = await runCommand(['rules', ...words, '--json']);
    expect(readRules({ rules: JSON.parse(stdout) })).toEqual(readRules({ rules }));
  }
});

test.each([
  ['bonuses:\n  - a=1 on out\n  - b=1 on out if dubble\n', /house.yaml\D+3.*column 15.*Did you mean double/s],
  ['bonus: knock=1 on pass\nknok: 2\n', /house.yaml\D+2.*Did you mean knock/s],
])('a mistake in %j is placed', async (text, message) => {
  const result = await runCommand('rules house.yaml', scratch({ 'house.yaml': text }));
  expect(result).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test("--bonus adds to an experiment's, and a run resumes only with the same bonuses", async () => {
  const cwd = scratch({
    'e.yaml': 'command: match\nentrants: [pip-dump, random]\ngames: 20\nbonus: a=1 on out\nout: out\n',
  });
  const run = (...words) => runCommand(['run', 'e.yaml', '--no-report', '--resume', ...words], cwd);
  await run('--bonus', 'b=2 on block');
  expect(JSON.parse(readFileSync(join(cwd, 'out/run.json'), 'utf8')).rules.bonuses).toEqual([
    'a=1 on out',
    'b=2 on block',
  ]);
  expect((await run('--bonus', 'B = 2 on BLOCK')).status).toBe(0);
  expect(await run()).toMatchObject({ status: 2, stderr: expect.stringContaining('bonus 2 was b=2 on block') });
});

test('no column of variants can name a bonus', async () => {
  const cwd = scratch();
  await runCommand('variants pip-dump random --vary target=50 --games 20 --no-report --out out', cwd);
  for (const column of Object.keys(readCsv(cwd, 'out/variants.csv')[0])) {
    const name = column.replaceAll('_', '-');
    // Saved games may have a bonus named as a column that came later, so that is refused only where it is varied.
    const refuse = /^(opener|rounds-p\d)/.test(name)
      ? () => readAxes(`${name}=1`, { bonuses: [name] })
      : () => readRules({ bonus: `${name}=1 on out` });
    expect(refuse, column).toThrow('would repeat');
  }
});
