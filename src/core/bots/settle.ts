import { InputError, messageOf, shown } from '../text/errors.js';
import { findName, suggestion } from '../text/names.js';
import { isMapping } from '../text/values.js';
import type { Rules } from '../rules/rules.js';
import { atOnce } from '../strategy/at-once.js';
import type { Definition } from './definition.js';
import { unwrapped, type Setting } from './grammar.js';
import { readValue, type Choice, type Declared } from './params.js';

/** A parameter's final value. If it is a strategy or a model, `value` is its text, which is still to be looked up. */
export interface Settled {
  readonly name: string;
  readonly value: Choice;
  readonly type: Declared['type'];
  /** What the user typed for it, if anything. */
  readonly setting?: Setting;
}

function settle({ name: owner, params }: Definition, key: string, value: unknown): Settled {
  const names = Object.keys(params);
  const name = findName(key, names);
  if (name === undefined) throw new InputError(`${owner} has no parameter ${shown(key)}. ${suggestion(key, names)}`);
  return { name, value: readValue(`${owner}'s ${name}`, params[name], value), type: params[name].type };
}

function defaultsFor(definition: Definition, rules: Rules, explain: (error: unknown) => string): Settled[] {
  try {
    const defaults: unknown = atOnce('it', definition.strategy.defaults?.(rules)) ?? {};
    if (!isMapping(defaults)) throw new Error(`it must return names and values, not ${shown(defaults)}.`);
    return Object.entries(defaults)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => settle(definition, key, value));
  } catch (error) {
    throw new InputError(`The defaults function of ${definition.name} failed: ${explain(error)}`);
  }
}

/** `error`, placed where `setting` was given if it is an input error. */
export function atSetting(setting: Setting, error: unknown): unknown {
  return error instanceof InputError ? new InputError(error.message, setting.path) : error;
}

export function typedValues(definition: Definition, settings: readonly Setting[]): Settled[] {
  const seen = new Set<string>();
  return settings.map((setting) => {
    try {
      const settled = settle(definition, setting.key, unwrapped(setting.value));
      if (seen.has(settled.name)) throw new InputError(`The parameter ${settled.name} is given twice. Keep one.`);
      seen.add(settled.name);
      return { ...settled, setting };
    } catch (error) {
      throw atSetting(setting, error);
    }
  });
}

/** Every parameter, in the order declared: as typed, or else as the strategy suits it to the rules, or its default. */
export function settleParams(
  definition: Definition,
  settings: readonly Setting[],
  rules: Rules,
  explain = messageOf,
): Settled[] {
  const given = [...typedValues(definition, settings), ...defaultsFor(definition, rules, explain)];
  return Object.entries(definition.params).map(
    ([name, declared]) => given.find((settled) => settled.name === name) ?? settle(definition, name, declared.default),
  );
}
