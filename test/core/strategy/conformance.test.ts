import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { modelByName } from '../../../dist/src/core/bots/models.js';
import { shippedName } from '../../../dist/src/core/learning/shipped.js';
import { PRESET_NAMES } from '../../../dist/src/core/rules/presets.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { positions, streamOf, viewOf, withHiddenShuffled } from '../search/positions.js';
import { someOf } from '../../support/bulk.js';

const SMALL_BUDGET = 4;

const files = readdirSync(new URL('../../../strategies', import.meta.url)).filter((file) => file.endsWith('.ts'));
const modules = await Promise.all(files.map((file) => import(`../../../dist/strategies/${file.slice(0, -3)}.js`)));
const strategies = modules.map((module) => module.default).filter(Boolean);

const named = (name) => strategies.find((strategy) => strategy.name === name);

function quickBot(strategy, rules) {
  const suited = strategy.defaults?.(rules) ?? {};
  const params = Object.entries(strategy.params ?? {}).map(([name, param]) => {
    const value = suited[name] ?? param.default;
    if (param.type === 'strategy') return [name, named(value)];
    if (param.type === 'model') return [name, modelByName(strategy.name, value, rules, () => {})];
    const isBudget = param.type === 'integer' && param.tune === false;
    return [name, isBudget ? Math.max(param.min ?? 0, Math.min(value, SMALL_BUDGET)) : value];
  });
  return strategy.create(Object.fromEntries(params), rules);
}

/** The strategy's choices over a few rounds, each made on the position as `disguise` leaves it. */
function choices(strategy, rules, disguise = (round) => round) {
  const made = [];
  for (let seed = 0; seed < 3; seed++) {
    const bots = Array.from({ length: rules.players }, () => quickBot(strategy, rules));
    const random = streamOf(seed);
    for (const round of positions(rules, seed, 2)) {
      if (round.moveCount < 2) continue;
      const move = bots[round.seat].choose(viewOf(disguise(round), random), random);
      made.push({ move, legal: round.isLegal(move) });
    }
  }
  return made;
}

test('the built-in strategies are found', () => {
  expect(strategies.map(({ name }) => name)).toEqual(expect.arrayContaining(['random', 'monte-carlo']));
});

describe.each(strategies)('$name', (strategy) => {
  // learned refuses rules that no shipped model suits.
  const plays = (preset) => strategy.name !== 'learned' || shippedName('auto', resolveRules({ preset }));

  test.each(someOf(PRESET_NAMES.filter(plays), 6))(
    'is legal, reproducible and blind to hidden tiles in %s',
    (preset) => {
      const rules = resolveRules({ preset });
      const made = choices(strategy, rules);
      expect(made.length).toBeGreaterThan(10);
      expect(made.filter(({ legal }) => !legal)).toEqual([]);
      expect(choices(strategy, rules)).toEqual(made);
      const shuffle = streamOf(99);
      expect(choices(strategy, rules, (round) => withHiddenShuffled(round, shuffle))).toEqual(made);
    },
  );
});
