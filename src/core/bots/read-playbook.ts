import { parsePlaybook, playbookFault, type Playbook } from '../playbook/playbook.js';
import { resolveRules } from '../rules/rules.js';
import { baseParam, noBase, playbookStrategy } from '../strategy/playbook-strategy.js';
import type { Strategy } from '../strategy/types.js';
import { weighingOf } from '../strategy/weighing-bot.js';
import { InputError, shown } from '../text/errors.js';
import { ready, withParams } from './bind.js';
import { readBuiltIn } from './built-ins.js';
import { strategyByName } from './by-name.js';
import { readDefinition, type Definition } from './definition.js';
import { commandOf, parseSinglePlayer } from './grammar.js';

/** Refuses a built-in that cannot be a base, whatever its parameters and the rules. */
export function checkBuiltInBase({ name, params }: Definition): void {
  const rules = resolveRules({});
  // A model may not be at hand, and a bot that takes one goes by it.
  const takesModel = Object.values(params).some(({ type }) => type === 'model');
  if (takesModel || !weighingOf(strategyByName(name, rules).create({}, rules))) throw new InputError(noBase(name));
}

function checkBase(base: NonNullable<Playbook['base']>): void {
  try {
    const { name } = parseSinglePlayer(base.entrant, () => false);
    if (commandOf(name) !== undefined) throw new InputError(noBase(name));
    if (/[./\\]/.test(name)) {
      const fix = 'Name a built-in such as heuristic, or call readPlaybook(text, { base }) with its strategy.';
      throw new InputError(`${shown(name)} is a file, and none is read here. ${fix}`);
    }
    checkBuiltInBase(readBuiltIn(name));
    strategyByName(base.entrant, resolveRules({}));
  } catch (error) {
    throw error instanceof InputError ? playbookFault(undefined, base, error.message) : error;
  }
}

/**
 * The strategy that a playbook's text describes. Its `create` takes any weights that are to differ. `base` stands for
 * whatever its base line names.
 */
export function readPlaybook(text: string, { base }: { readonly base?: Strategy | string } = {}): Strategy {
  if (typeof text !== 'string') throw new InputError(`readPlaybook needs a playbook's text, not ${shown(text)}.`);
  const playbook = parsePlaybook(text);
  const strategy = playbookStrategy(playbook);
  if (playbook.base && base !== undefined) return withParams(strategy, { [baseParam(playbook)]: base });
  if (playbook.base) checkBase(playbook.base);
  return ready(readDefinition(strategy, 'playbook'));
}
