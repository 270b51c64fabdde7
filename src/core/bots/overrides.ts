// Strategies whose `create` takes overrides. One may name a built-in, which is itself made here, so `lookUp` is handed in.
import { Model } from '../learning/model.js';
import type { Rules } from '../rules/rules.js';
import { atOnce } from '../strategy/at-once.js';
import type { Bot, ParamValues, RoundResult, Strategy } from '../strategy/types.js';
import { messageOf, RunError, shown } from '../text/errors.js';
import { findName, suggestion } from '../text/names.js';
import { isMapping } from '../text/values.js';
import { readDefinition, type Definition } from './definition.js';
import { readValue } from './params.js';
import { settleParams, type Settled } from './settle.js';
import { warn } from './warnings.js';

type Values = Readonly<Record<string, unknown>>;

/** What `create` receives for a parameter of the strategy `owner`. */
export type LookUp = (owner: string, param: Pick<Settled, 'type' | 'value'>, rules: Rules) => unknown;

/** What some overrides came to. */
interface Applied {
  readonly overrides: readonly [string, unknown][];
  readonly rules: Rules;
  readonly params: ParamValues;
  readonly warnings: readonly string[];
}

/** `create` is called for each seat of each game, so a strategy remembers this many sets of overrides. */
const REMEMBERED = 16;

/** Every `params` that a `create` was given. A wrapper may pass its own on whole, with much that is not for its base. */
const handedOut = new WeakSet<object>();

/** Frozen, so that no bot can pass state to the next game in them. */
function handOut(values: Values): ParamValues {
  handedOut.add(Object.freeze(values));
  return values as ParamValues;
}

/** Whether `overrides` asks for a change, and is not just a wrapper's own `params`. */
export function asksForChange(overrides: unknown): boolean {
  return isMapping(overrides) && !handedOut.has(overrides) && Object.keys(overrides).length > 0;
}

function readOverride(
  { name: owner, params }: Definition,
  name: string,
  value: unknown,
  rules: Rules,
  lookUp: LookUp,
): unknown {
  const { type } = params[name];
  if (type === 'model' && value instanceof Model) return value;
  if (type === 'strategy' && isMapping(value) && typeof value.create === 'function') {
    return value.params ? withDefaults(readDefinition(value, name), lookUp) : value;
  }
  const read = readValue(`${owner}'s ${name}`, params[name], value);
  return lookUp(owner, { type, value: read }, rules);
}

function apply(
  definition: Definition,
  self: Strategy,
  base: Values,
  overrides: Values,
  rules: Rules,
  lookUp: LookUp,
): Applied {
  const names = Object.keys(definition.params);
  const isPassedOn = handedOut.has(overrides);
  const values = { ...base };
  const warnings: string[] = [];
  for (const [key, value] of Object.entries(overrides)) {
    // A wrapper's `params` hold the base itself, which would wrap itself for ever if it has a parameter of that name.
    if (value === undefined || value === self) continue;
    const name = findName(key, names);
    try {
      if (name !== undefined) values[name] = readOverride(definition, name, value, rules, lookUp);
      else if (!isPassedOn) {
        warnings.push(
          `${definition.name} has no parameter ${shown(key)}, so create ignores it. ${suggestion(key, names)}`,
        );
      }
    } catch (error) {
      if (!isPassedOn) throw error;
      warnings.push(`A wrapper passed on a value of its own, which is ignored: ${messageOf(error)}`);
    }
  }
  return { overrides: Object.entries(overrides), rules, params: handOut(values), warnings };
}

/** Marks an `onRoundEnd` that is checked already, since a `create` may return one bot many times. */
const CHECKED = Symbol();

/** The check goes on the bot, so that it holds whoever calls the hook: a match, a game, or a bot that wraps this one. */
function withCheckedHook(bot: Bot): Bot {
  const hook = bot.onRoundEnd;
  if (typeof hook !== 'function' || CHECKED in hook) return bot;
  function onRoundEnd(this: Bot, result: RoundResult): void {
    atOnce('onRoundEnd', hook!.call(this, result));
  }
  onRoundEnd[CHECKED] = true;
  if (Reflect.set(bot, 'onRoundEnd', onRoundEnd)) return bot;
  // It is frozen.
  return { ...bot, choose: bot.choose.bind(bot), onRoundEnd: onRoundEnd.bind(bot) };
}

/** A strategy whose `create` lays its first argument over what `baseFor` gives. */
function overridable(definition: Definition, lookUp: LookUp, baseFor: (rules: Rules) => ParamValues): Strategy {
  const { name, description, strategy } = definition;
  if (!('create' in strategy)) throw new RunError(`The program of ${name} did not come with the run.`);
  const recent: Applied[] = [];

  function paramsFor(overrides: Values, rules: Rules): ParamValues {
    const count = Object.keys(overrides).length;
    if (count === 0) return baseFor(rules);
    let applied = recent.find(
      (known) =>
        known.rules === rules &&
        known.overrides.length === count &&
        known.overrides.every(([key, value]) => overrides[key] === value && key in overrides),
    );
    if (!applied) {
      applied = apply(definition, self, baseFor(rules), overrides, rules, lookUp);
      if (recent.unshift(applied) > REMEMBERED) recent.pop();
    }
    for (const warning of applied.warnings) warn(warning);
    return applied.params;
  }

  const self: Strategy = {
    name,
    description,
    create(overrides, rules) {
      const params = isMapping(overrides) ? paramsFor(overrides, rules) : baseFor(rules);
      const bot: Bot | undefined = strategy.create(params, rules);
      if (typeof bot?.choose === 'function') return withCheckedHook(bot);
      if (bot instanceof Promise) bot.catch(() => {}); // the error below stands for its own
      throw new Error(`create must return an object with a choose function, but ${name}'s returned ${shown(bot)}`);
    },
  };
  return self;
}

export function withValues(definition: Definition, values: [string, unknown][], lookUp: LookUp): Strategy {
  const params = handOut(Object.fromEntries(values));
  return overridable(definition, lookUp, () => params);
}

/** Each parameter has what `given` returns for it, or else its default for the rules. */
export function withGiven(
  definition: Definition,
  lookUp: LookUp,
  given: (usual: Settled, rules: Rules) => unknown,
): Strategy {
  const byRules = new WeakMap<Rules, ParamValues>();
  return overridable(definition, lookUp, (rules) => {
    if (!isMapping(rules)) {
      throw new TypeError(`${definition.name}.create needs the rules after the parameters, as in create({}, rules).`);
    }
    let params = byRules.get(rules);
    if (!params) {
      const values = settleParams(definition, [], rules).map((usual) => {
        const { name } = usual;
        const value = given(usual, rules);
        return [
          name,
          value === undefined
            ? lookUp(definition.name, usual, rules)
            : readOverride(definition, name, value, rules, lookUp),
        ];
      });
      byRules.set(rules, (params = handOut(Object.fromEntries(values) as Values)));
    }
    return params;
  });
}

export function withDefaults(definition: Definition, lookUp: LookUp): Strategy {
  const strategy = withGiven(definition, lookUp, () => undefined);
  const declared = definition.strategy;
  return Object.assign(strategy, { params: declared.params, defaults: declared.defaults?.bind(declared) });
}
