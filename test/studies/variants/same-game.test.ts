import { expect, test } from 'vitest';
import { readRuleChanges, resolveRules } from '../../../dist/src/core/rules/rules.js';
import { isSameGame } from '../../../dist/src/studies/variants/same-game.js';

const rules = (changes) => resolveRules(readRuleChanges(changes));

test.each([
  [{}, { 'tie-lead': 'as-first' }, true],
  [{ 'next-lead': 'winner' }, { 'tie-lead': 'as-first' }, false],
  [{ award: 'none' }, { rounding: 'down' }, true],
  [{}, { streak: 'reset' }, false],
  [{}, { finish: 'exact' }, false],
  [{ preset: 'block' }, { 'block-winner': 'blocker-or-next' }, true],
  [{ preset: 'block', players: 3 }, { 'block-winner': 'lightest-player' }, true],
  [{ preset: 'block', players: 3 }, { 'block-winner': 'blocker-or-next' }, false],
  [{}, { bonuses: ['my-count=0 on out if double'] }, true],
  [{}, { bonuses: ['mine=5 on out if double'] }, false],
  [{}, { bonuses: ['mine=0 on lay if count == 10'] }, false],
  [{}, { bonuses: ['mine=0 on lay times double_end'] }, false],
  [{ preset: 'fives' }, { preset: 'all-fives' }, true],
])('under %j, %j leaves the game the same: %s', (base, change, same) => {
  expect(isSameGame(rules(base), rules({ ...base, ...change }))).toBe(same);
});
