// capicu/bots: the built-in strategies. Each one's `create` takes only the parameters that are to differ.
import { ready } from './core/bots/bind.js';
import { readBuiltIn } from './core/bots/built-ins.js';
import { doWithoutModel } from './core/bots/models.js';
import type { Strategy } from './core/strategy/types.js';

export { loadModels } from './core/learning/shipped.js';

const builtIn = (name: string): Strategy => ready(readBuiltIn(name));

/** Only `create` can tell whether its caller gave a model where none suits. */
function builtInWithModel(name: string): Strategy {
  const definition = readBuiltIn(name);
  const strategy = definition.strategy as Strategy;
  const create: Strategy['create'] = (params, rules) => {
    if (!params.model) doWithoutModel(name, rules);
    return strategy.create(params, rules);
  };
  return ready({ ...definition, strategy: { ...strategy, create } });
}

export const random = builtIn('random');
export const pipDump = builtIn('pip-dump');
export const greedy = builtIn('greedy');
export const heuristic = builtIn('heuristic');
export const playbook = builtIn('playbook');
export const monteCarlo = builtIn('monte-carlo');
export const expert = builtIn('expert');
export const learned = builtInWithModel('learned');
export const master = builtInWithModel('master');
