import type { Strategy } from '../strategy/types.js';
import { lookUp } from './by-name.js';
import type { Definition } from './definition.js';
import { withDefaults, withValues } from './overrides.js';

export { asksForChange } from './overrides.js';

/** The strategy with its parameters set. Its `create` takes any that are to differ. */
export function bind(definition: Definition, values: [string, unknown][]): Strategy {
  return withValues(definition, values, lookUp);
}

/** The strategy as it was declared, but that its `create` takes what is left out from the defaults for the rules. */
export function ready(definition: Definition): Strategy {
  return withDefaults(definition, lookUp);
}
