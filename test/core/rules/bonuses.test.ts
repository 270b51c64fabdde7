import fc from 'fast-check';
import { expect, test } from 'vitest';
import { newGame } from '../../../dist/src/core/game/start.js';
import { readRuleChanges, resolveRules, writtenRules } from '../../../dist/src/core/rules/rules.js';
import { BONUS_FACTS, lineOf, readBonus } from '../../../dist/src/core/rules/bonus-line.js';
import { InputError } from '../../../dist/src/core/text/errors.js';
import { anyRules } from '../../support/rules.js';

const read = (value) => resolveRules(readRuleChanges(value));

test('operators bind as the manual says', () => {
  const product = { op: '*', left: 'low', right: 2 };
  const sum = { op: '-', left: { op: '+', left: 'high', right: product }, right: 1 };
  expect(readBonus('a=1 on lay if double or not high + low * 2 - 1 > 3 and left').condition).toEqual({
    op: 'or',
    left: 'double',
    right: { op: 'and', left: { not: { op: '>', left: sum, right: 3 } }, right: 'left' },
  });
});

test('any expression comes back from its canonical line', () => {
  const op = fc.constantFrom(...'* / % + - - - == != < <= > >= and or'.split(' '));
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.constantFrom(...BONUS_FACTS), fc.constantFrom(0, 0, 1, 7)),
      fc.record({ not: tie('tree') }),
      fc.record({ op, left: tie('tree'), right: tie('tree') }),
    ),
  }));
  const property = fc.property(tree, tree, (condition, amount) => {
    const bonus = { name: 'a', points: 5, event: 'out', condition, amount };
    expect(readBonus(lineOf(bonus))).toEqual({ ...bonus, text: lineOf(bonus) });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['  Double-Out = 1,000  ON Out IF Double ', 'double-out=1000 on out if double'],
  ['a=1 on lay if own-score=0&&!Double||high<>low', 'a=1 on lay if own_score == 0 and not double or high != low'],
  ['a=1 on lay if own score - otherScore < -50', 'a=1 on lay if own_score - other_score < -50'],
  ['a: 1 on lay if (((double))) times high-low', 'a=1 on lay if double times high - low'],
  ['capicú-2=1 on out if 1 times 1', 'capicú-2=1 on out'],
])('%j is %j', (typed, line) => expect(readBonus(typed).text).toBe(line));

test.each(
  [
    ['a=1 on otu', 'column 8: unknown event "otu". Did you mean out?'],
    ['a=1 on out if dubble', 'column 15: unknown fact "dubble". Did you mean double?'],
    ['a=1 on out iff double', /column 12: .* Did you mean if\?/],
    ['a=1 on out if double adn high', /column 22: .* Did you mean and\?/],
    ['a=1 on out if (double', /column 22: expected .*"\)", not the end/],
    ['a=1 on out if 1 < low < 3', 'column 23: comparisons do not chain'],
    ['a=1 on out if low => 3', 'Did you mean >=?'],
    ['a=1.5 on out', 'column 3: expected a whole number, not "1.5"'],
    ['a=100001 on out', 'points are at most 100,000'],
    ['a=1 on out times 2147483648', 'at most 2,147,483,647'],
    ['a=1 on lay times own_pips', 'own_pips is only for out and block'],
    ['a=1 on pass if other_pips', 'would show hidden tiles'],
    ['a=1 on out if process.exit(1)', 'unknown fact "process"'],
    ['__proto__=1 on out', 'letters and digits'],
    ['', 'NAME=POINTS on EVENT'],
    [7, 'one line of text'],
    [`a=1 on out if ${'('.repeat(33)}1${')'.repeat(33)}`, 'at most 32 deep'],
    [`a=1 on out if ${'1+'.repeat(1e6)}1`, 'at most 500 characters'],
  ].map(([line, message], index) => ({ index, line, message })),
)('wrong line $index: $message', ({ line, message }) => {
  expect(() => readBonus(line)).toThrow(InputError);
  expect(() => readBonus(line)).toThrow(message);
});

test('a line may reach the limits', () => {
  expect(readBonus(`a=1 on out if ${'('.repeat(32)}low${')'.repeat(32)}`).condition).toBe('low');
  const longest = `abc=1 on out if 1000${' + 1'.repeat(120)}`;
  expect(longest).toHaveLength(500);
  const rules = read({ bonus: longest, abc: 100_000 });
  expect(read(rules)).toEqual(rules);
});

test.each([
  'count',
  'Award',
  'count-low',
  'target',
  'PRESET',
  'win-rate',
  'entrant',
  'variant',
  'round-bonus',
  'bonuses',
])('no bonus is named %s', (name) =>
  expect(() => read({ bonus: `${name}=1 on out` })).toThrow('would repeat another key or column'),
);

test.each([
  [{ bonuses: ['x=1 on out', 'X=2 on lay'] }, 'given twice'],
  [{ bonuses: ['x-low=1 on out'], bonus: 'x=1 on out' }, 'share a key or a column'],
  [{ preset: 'jamaican', dominoe: 2 }, 'Did you mean domino?'],
  [{ preset: 'jamaican', domino: -1 }, 'from 0 to 100,000'],
  [JSON.parse('{"__proto__": 1}'), 'Unknown switch "__proto__"'],
  [{ preset: 'jamaican', bonus: Array.from({ length: 32 }, (_, n) => `b${n}=1 on out`) }, 'at most 32 bonuses'],
])('wrong rules %#', (rules, message) => expect(() => read(rules)).toThrow(message));

test('the list, additions and points apply in that order, however they are written', () => {
  const rules = {
    B: 7,
    bonus: ['c=3 on lay', 'a=4 on block'],
    bonuses: ['a=1 on out', 'b=2 on out'],
    preset: 'jamaican',
  };
  expect(newGame({ rules }).record().rules.bonuses).toEqual(['a=4 on block', 'b=7 on out', 'c=3 on lay']);
});

test("a default is left out of written rules only if it is the preset's too", () => {
  expect(Object.keys(writtenRules(read({})))).toHaveLength(26);
  const plain = writtenRules(read({ preset: 'jamaican', streak: 'none', bonuses: 'none' }));
  expect(plain).toMatchObject({ streak: 'none', bonuses: [], 'tie-lead': 'as-first' });
  expect(plain).not.toHaveProperty('finish');
  fc.assert(
    fc.property(anyRules, (rules) => void expect(read(writtenRules(rules))).toEqual(rules)),
    { seed: 1 },
  );
});
