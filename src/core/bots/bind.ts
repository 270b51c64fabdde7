import { Model } from '../learning/model.js';
import type { Strategy } from '../strategy/types.js';
import { InputError } from '../text/errors.js';
import { readName } from '../text/names.js';
import { lookUp } from './by-name.js';
import { readDefinition, type Definition } from './definition.js';
import { withDefaults, withGiven, withValues } from './overrides.js';

export { asksForChange } from './overrides.js';

/** The strategy with its parameters set. Its `create` takes any that are to differ. */
export function bind(definition: Definition, values: [string, unknown][]): Strategy {
  return withValues(definition, values, lookUp);
}

/** The strategy as it was declared, but that its `create` takes what is left out from the defaults for the rules. */
export function ready(definition: Definition): Strategy {
  return withDefaults(definition, lookUp);
}

type Values = Readonly<Record<string, number | boolean | string | Strategy | Model>>;

interface WithParamsOptions {
  /** For messages, if the strategy has none. */
  readonly name?: string;
  /** By parameter, what each of its defaults that names a file stands for. */
  readonly files?: Readonly<Record<string, Values>>;
}

/** The strategy with some parameters set, as by `:name=value`. The rest take their defaults once the rules are known. */
export function withParams(strategy: Strategy, values: Values, { name, files }: WithParamsOptions = {}): Strategy {
  const definition = readDefinition(strategy, name ?? 'the strategy');
  const names = Object.keys(definition.params);
  const set = new Map(Object.entries(values).map(([key, value]) => [readName(key, names, 'parameter'), value]));
  return withGiven(definition, lookUp, (usual, rules) => {
    const value = set.get(usual.name) ?? new Map(Object.entries(files?.[usual.name] ?? {})).get(String(usual.value));
    const obstacle = value instanceof Model && value.obstacle(rules);
    if (!obstacle) return value;
    throw new InputError(`The model of ${definition.name} cannot play these rules: ${obstacle}. Choose other rules.`);
  });
}
