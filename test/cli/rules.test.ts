import { expect, test } from 'vitest';
import { PRESET_NAMES } from '../../src/core/rules/presets.js';
import { resolveRules } from '../../src/core/rules/rules.js';
import { SWITCH_NAMES } from '../../src/core/rules/switches.js';
import { capicu, scratch } from '../support/cli.js';

test('lists every preset and switch', async () => {
  const { stdout } = await capicu('rules');
  const firstWords = stdout.split('\n').map((line) => line.split(' ')[0]);
  expect(firstWords).toEqual(expect.arrayContaining([...PRESET_NAMES, ...SWITCH_NAMES]));
});

test('--json prints rules that serve as a rules file', async () => {
  const saved = await capicu('rules Fives --rule players=3 --rule target=150 --json');
  expect(JSON.parse(saved.stdout)).toEqual(resolveRules({ preset: 'fives', players: 3, target: 150 }));
  const { stdout } = await capicu('rules house.json', scratch({ 'house.json': saved.stdout }));
  expect(stdout).toContain('Changed: players=3, target=150');
  expect(stdout).toMatch(/^hand-size +5 /m);
});

test.each([
  ['rules quinientas', 'Did you mean quinientos?'],
  ['rules fives --preset block', 'takes one preset'],
])('%s is bad input', async (args, message) => {
  expect(await capicu(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});
