// The commands that list what there is: rules and strategies.
import { expect, test } from 'vitest';
import { PRESET_NAMES } from '../../dist/src/core/rules/presets.js';
import { resolveRules, writtenRules } from '../../dist/src/core/rules/rules.js';
import { SWITCH_NAMES } from '../../dist/src/core/rules/switches.js';
import { capicu, scratch } from '../support/cli.js';
import { runCommand } from '../support/in-process.js';

test('lists every preset and switch', async () => {
  const { stdout } = await runCommand('rules');
  const firstWords = stdout.split('\n').map((line) => line.split(' ')[0]);
  expect(firstWords).toEqual(expect.arrayContaining([...PRESET_NAMES, ...SWITCH_NAMES]));
});

test('--json prints rules that serve as a rules file', async () => {
  const saved = await runCommand('rules Fives --rule players=3 --rule target=150 --json');
  expect(JSON.parse(saved.stdout)).toEqual(writtenRules(resolveRules({ preset: 'fives', players: 3, target: 150 })));
  const { stdout } = await runCommand('rules house.json', scratch({ 'house.json': saved.stdout }));
  expect(stdout).toContain('Changed: players=3, target=150');
  expect(stdout).toMatch(/^hand-size +5 /m);
});

test.each([
  ['rules quinientas', 'Did you mean quinientos?'],
  ['rules fives --preset block', 'takes one preset'],
])('%s is bad input', async (args, message) => {
  expect(await runCommand(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

const BOT = `export default {
  name: 'mine',
  params: { care: { default: 0.9, min: 0, max: 1 }, depth: { default: 2, integer: true, tune: false } },
  defaults: (rules) => (rules.teams ? {} : { care: 0.5 }),
  create: () => ({ choose: (view) => view.move(Math.floor(Math.random() * view.moveCount)) }),
};`;

test('lists the built-in strategies with their parameters', async () => {
  const { status, stdout } = await runCommand('strategies');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^pip-dump: Plays the tile with the most pips$/m);
  expect(stdout).toMatch(/samples +100 +a whole number from 1 to 1,000,000/);
  expect(stdout).toMatch(/rollout +pip-dump +a strategy/);
});

test("shows a file's values under a preset as JSON, with warnings apart", async () => {
  const { stdout, stderr } = await runCommand(
    'strategies bot.js:depth=4 --preset fives --json',
    scratch({ 'bot.js': BOT }),
  );
  expect(JSON.parse(stdout)).toMatchObject([
    {
      name: 'mine',
      params: {
        care: { type: 'number', default: 0.9, value: 0.5, min: 0, max: 1, tune: true },
        depth: { type: 'integer', default: 2, value: 4, tune: false },
      },
    },
  ]);
  expect(stderr).toContain('./bot.js uses Math.random');
});

test('a syntax error is status 2, with its file and line and no stack', async () => {
  const { status, stderr } = await capicu('strategies ./bot.ts', scratch({ 'bot.ts': '\nexport default {{' }));
  expect(status).toBe(2);
  expect(stderr).toContain('./bot.ts:2:');
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a strategy as a parameter shows only what differs from its defaults', async () => {
  const { stdout } = await runCommand('strategies expert+expert:rollout=(heuristic:pips=3) --json');
  expect(JSON.parse(stdout).map(({ params }) => params.rollout.value)).toEqual(['heuristic', 'heuristic:pips=3']);
});
