import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { bind } from '../../../dist/src/core/bots/bind.js';
import { readDefinition } from '../../../dist/src/core/bots/definition.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { match } from '../../../dist/src/index.js';
import { scratch } from '../../support/cli.js';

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

test('an unknown name is warned of once, with the nearest', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  for (let game = 0; game < 3; game++) bound().create({ cares: 1 }, RULES);
  expect(warn.mock.calls).toEqual([['showing has no parameter "cares", so create ignores it. Did you mean care?']]);
  warn.mockRestore();
});

test("a wrapper's own params may be passed on whole", () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const wrapper = readDefinition({ create: (params, rules) => params.base.create(params, rules) }, 'wrapper');
  const outer = bind(wrapper, Object.entries({ base: bound(), care: 99, depth: 1, own: 1 }));
  expect(outer.create({}, RULES).params).toEqual({ care: 3, depth: 1 });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('not 99')]]);
  warn.mockRestore();
});

test("a thread's warning reaches the run's listener, once", async () => {
  const baseDir = scratch({
    'wrapper.js': `export default { params: { base: 'heuristic' }, create: ({ base }, rules) => base.create({ pip: 1 }, rules) };`,
  });
  const warnings = [];
  const entrants = [join(baseDir, 'wrapper.js'), 'random'];
  await match({ entrants, games: 20_000, workers: 2, onWarning: (text) => warnings.push(text) });
  expect(warnings).toEqual(['heuristic has no parameter "pip", so create ignores it. Did you mean pips?']);
});
