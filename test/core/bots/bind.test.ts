import { expect, test } from 'vitest';
import { bind, ready } from '../../../dist/src/core/bots/bind.js';
import { readBuiltIn } from '../../../dist/src/core/bots/built-ins.js';
import { strategyByName } from '../../../dist/src/core/bots/by-name.js';
import { readDefinition } from '../../../dist/src/core/bots/definition.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { weighingOf } from '../../../dist/src/core/strategy/weighing-bot.js';

const RULES = resolveRules({});
const SHOWING = readDefinition(
  {
    params: { care: { default: 1, min: 0, max: 5 }, depth: 2, base: 'random' },
    defaults: (rules) => ({ depth: rules.players }),
    create: (params) => ({ params, choose() {} }),
  },
  'showing',
);
const bound = () => bind(SHOWING, Object.entries({ care: 3, depth: 7 }));

test('overrides are applied to one bot, checked, and read afresh when their object changes', () => {
  const strategy = bound();
  const changes = { care: 4 };
  expect(strategy.create(changes, RULES).params).toEqual({ care: 4, depth: 7 });
  changes.care = 5;
  expect(strategy.create(changes, RULES).params.care).toBe(5);
  expect(strategy.create({}, RULES).params.care).toBe(3);
  expect(() => strategy.create({ care: 6 }, RULES)).toThrow("showing's care must be a number from 0 to 5, not 6.");
});

test('a changed heuristic is the one that its text names, stays in the kernel, and is worked out once', () => {
  const make = () => strategyByName('heuristic', RULES).create({ pips: -32 }, RULES);
  expect(weighingOf(make())).toBeDefined();
  expect(weighingOf(make())).toEqual(weighingOf(strategyByName('heuristic:pips=-32', RULES).create({}, RULES)));
  expect(make().choose).toBe(make().choose);
});

test('a ready strategy keeps its declaration, and fills in the defaults for the rules', () => {
  const strategy = ready(SHOWING);
  expect(strategy).toMatchObject({ name: 'showing', params: SHOWING.strategy.params });
  expect(strategy.defaults(RULES)).toEqual({ depth: 4 });
  expect(strategy.create({ care: 2 }, RULES).params).toMatchObject({ care: 2, depth: 4, base: { name: 'random' } });
  expect(strategy.create({}, resolveRules({ preset: 'fives' })).params.depth).toBe(2);
  for (const base of ['heuristic', readBuiltIn('heuristic').strategy]) {
    const bot = strategy.create({ base }, RULES).params.base.create({}, RULES);
    expect(weighingOf(bot)).toEqual(weighingOf(strategyByName('heuristic', RULES).create({}, RULES)));
  }
  expect(() => strategy.create({})).toThrow('needs the rules');
});
