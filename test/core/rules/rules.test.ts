import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PRESET_NAMES } from '../../../dist/src/core/rules/presets.js';
import { changedSwitches, readRuleChanges, resolveRules } from '../../../dist/src/core/rules/rules.js';
import { SWITCH_NAMES, SWITCHES, switchText } from '../../../dist/src/core/rules/switches.js';
import { readPage } from '../../support/manual.js';
import { anyRules } from '../../support/rules.js';

const read = (value) => resolveRules(readRuleChanges(value));
const typed = (changes) => Object.fromEntries(changes.map((change) => change.split(/=(.*)/)));

test('any rules come back from their changes as typed', () => {
  const property = fc.property(anyRules, (rules) => void expect(read(typed(changedSwitches(rules)))).toEqual(rules));
  fc.assert(property, { seed: 1 });
});

test('hand-size=auto is worked out after all changes', () => {
  expect([2, 3, 4].map((players) => read({ players, preset: 'fives' })['hand-size'])).toEqual([7, 5, 5]);
  expect(changedSwitches(read({ preset: 'fives', players: 3 }))).toEqual(['players=3']);
});

test('names and values may be typed loosely', () => {
  const rules = read({ PRESET: 'Puerto Rican', Capicú_Bonus: '1k', teams: 'No', 'round-bonuses': 'None' });
  expect(rules).toMatchObject({ preset: 'puerto-rican', 'capicu-bonus': 1000, teams: false, 'round-bonuses': [] });
});

test.each([
  [{ players: 3 }, 'Set teams=false, or players=4.'],
  [{ preset: 'fives', players: 6 }, 'Set hand-size=4 or less, raise max-pip, or lower players.'],
  [{ preset: 'fives', players: 3, streak: 'reset' }, 'streak=reset needs two sides, not 3.'],
  [{ targt: 5 }, 'Did you mean target?'],
  [{ target: 100_001 }, 'from 1 to 100,000'],
  [{ 'max-pip': 7 }, 'one of 6, 9, 12'],
  [{ spinner: 'sideways' }, 'The choices are none, first, all.'],
  [{ 'round-bonuses': '100//50' }, 'typed 100/75/50/25'],
  [{ target: 1, Target: 2 }, 'given twice'],
])('%j is refused with the fix', (changes, message) => {
  expect(() => read(changes)).toThrow(message);
});

function manualTable(heading) {
  const manual = readFileSync(new URL('../../../docs/rules.md', import.meta.url), 'utf8');
  const section = manual.split(`\n## ${heading}\n`)[1].split('\n## ')[0];
  const rows = section.split('\n').filter((line) => line.startsWith('| `'));
  return rows.map((row) =>
    row
      .replaceAll('`', '')
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}

test("the manual's table of switches is the program's", () => {
  const [quinientos, fives] = [read({}), { ...read({ preset: 'fives' }), 'hand-size': 'auto' }];
  expect(manualTable('Switches')).toEqual(
    SWITCH_NAMES.map((name) => {
      const { values, help } = SWITCHES[name];
      return [name, values, switchText(quinientos[name]), switchText(fives[name]), help];
    }),
  );
});

test("the manual's presets are the program's", () => {
  const rows = manualTable('Other presets');
  expect(['quinientos', 'fives', ...rows.map(([preset]) => preset)]).toEqual(PRESET_NAMES);
  for (const [preset, from, changes] of rows) {
    expect({ ...read({ preset: from, ...typed(changes.match(/[\w-]+=[\w-]+/g) ?? []) }), preset }).toEqual(
      read({ preset, bonuses: [] }),
    );
    for (const line of read({ preset }).bonuses) expect(readPage('docs/rules.md')).toContain(`\`${line}\``);
  }
});
