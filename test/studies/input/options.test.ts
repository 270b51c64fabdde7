import { expect, test } from 'vitest';
import { readOptions, RUN_OPTIONS } from '../../../dist/src/studies/input/options.js';
import { readRuleOptions, readRules } from '../../../dist/src/studies/input/rules-option.js';
import { scratch } from '../../support/cli.js';

test('options are read under their proper names, however they are spelt', () => {
  const input = { Games: '1M', perGame: true, FIRST_SET: '1,000', record: 'ALL', seed: 7, out: undefined };
  const expected = { games: 1e6, 'per-game': true, 'first-set': 1000, record: Infinity, seed: '7' };
  expect(readOptions(RUN_OPTIONS, input)).toStrictEqual(expected);
});

test.each([
  [{ gmaes: 1 }, 'gmaes', 'Did you mean games?'],
  [{ Workers: 257 }, 'Workers', 'from 1 to 256'],
  [{ perGame: true, 'per-game': false }, 'per-game', 'given twice'],
])('%j is refused, with the key at fault', (input, key, message) => {
  const fault = expect.objectContaining({ path: [key], message: expect.stringContaining(message) });
  expect(() => readOptions(RUN_OPTIONS, input)).toThrow(fault);
});

test('rule wins over preset, and preset over rules', () => {
  const folder = scratch({ house: 'Preset: Fives\ntarget: 2,000\nreserve: 1' });
  const options = { rules: { preset: 'cuban', target: 1, players: 3 }, preset: 'house', rule: ['Reserve = 2'] };
  expect(readRuleOptions(options, folder)).toEqual({ preset: 'fives', target: 2000, players: 3, reserve: 2 });
});

test("an experiment file's rules can be borrowed", () => {
  const folder = scratch({ 'a.json': '{"games": 5, "rules": {"preset": "fives"}, "rule": "target=150"}' });
  expect(readRules({ preset: 'a.json' }, folder)).toEqual(readRules({ rules: 'fives', rule: { target: 150 } }));
});

test.each([
  ['preset: fives\ntarget: lots', /a\.yaml:2: target must be/],
  ['rules:\n  preset: fives\n  targte: 5', /a\.yaml:3: Unknown switch "targte"\. Did you mean target\?/],
  ['target: 5\nplayers: 3', /a\.yaml:2: teams=true needs four players/],
  ['', /a\.yaml: A rules file holds/],
])('a fault in a rules file is given its line (%#)', (content, message) => {
  expect(() => readRules({ preset: 'a.yaml' }, scratch({ 'a.yaml': content }))).toThrow(message);
});
