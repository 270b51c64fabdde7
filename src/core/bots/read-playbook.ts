import { parsePlaybook } from '../playbook/playbook.js';
import { playbookStrategy } from '../strategy/playbook-strategy.js';
import type { Strategy } from '../strategy/types.js';
import { InputError, shown } from '../text/errors.js';
import { ready } from './bind.js';
import { readDefinition } from './definition.js';

/** The strategy that a playbook's text describes. Its `create` takes any weights that are to differ. */
export function readPlaybook(text: string): Strategy {
  if (typeof text !== 'string') throw new InputError(`readPlaybook needs a playbook's text, not ${shown(text)}.`);
  return ready(readDefinition(playbookStrategy(parsePlaybook(text)), 'playbook'));
}
