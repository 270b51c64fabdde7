import type { Rules } from '../rules/rules.js';
import type { Strategy } from '../strategy/types.js';
import { readBuiltIn } from './built-ins.js';
import { parseSinglePlayer } from './grammar.js';
import { leavingModelsOpen, LEARNED, MASTER, modelByName } from './models.js';
import { withValues } from './overrides.js';
import { settleParams, type Settled } from './settle.js';

function valueOf(owner: string, { type, value }: Pick<Settled, 'type' | 'value'>, rules: Rules): unknown {
  if (type === 'model') return modelByName(owner, String(value), rules);
  return type === 'strategy' ? strategyByName(String(value), rules) : value;
}

/** What `create` receives for a parameter of the strategy `owner`. A built-in may yet be given a model by its caller. */
export function lookUp(owner: string, param: Pick<Settled, 'type' | 'value'>, rules: Rules): unknown {
  return valueOf(owner, param, owner === LEARNED || owner === MASTER ? leavingModelsOpen(rules) : rules);
}

function loadBuiltIn(text: string, rules: Rules): Strategy {
  const { name, settings } = parseSinglePlayer(text, () => false);
  const definition = readBuiltIn(name);
  const settled = settleParams(definition, settings, rules);
  return withValues(
    definition,
    settled.map((param) => [param.name, valueOf(definition.name, param, rules)]),
    lookUp,
  );
}

/** A bot may build a new text for every move, so only this many are kept. */
const MAX_POLICIES = 256;
const policies = new WeakMap<Rules, Map<string, Strategy>>();

/** A built-in strategy from its text, such as `monte-carlo:samples=50`. */
export function strategyByName(text: string, rules: Rules): Strategy {
  let known = policies.get(rules);
  if (!known || known.size > MAX_POLICIES) policies.set(rules, (known = new Map()));
  let policy = known.get(text);
  if (!policy) known.set(text, (policy = loadBuiltIn(text, rules)));
  return policy;
}
