// Sets a strategy's parameters before the rules are known.
import { random } from 'capicu/bots';
import { InputError, newGame, type Model, type Rules, type Strategy } from 'capicu/game';

export type Given = number | boolean | string | Strategy | Model;

type Values = Readonly<Record<string, Given | undefined>>;
type Plain = Record<string, number | boolean | string>;
type Params = Parameters<Strategy['create']>[0];

/** Every `params` that a guest was given. A wrapper may pass its own on whole, with much that is not for its base. */
const handedOut = new WeakSet<object>();

/** Names match as they do on the command line. */
const fold = (name: string): string =>
  name
    .normalize('NFD')
    .replace(/[\p{M}\s_-]/gu, '')
    .toLowerCase();

/** What capicu gives `create` for these declarations and values: checked, completed, and with names looked up. */
function settle(name: string, params: Strategy['params'], values: Plain, rules: Rules): Params {
  let settled: Params = {};
  const create: Strategy['create'] = (given, ownRules) => {
    settled = given;
    return random.create({}, ownRules);
  };
  newGame({ rules }).ask({ name, params, defaults: () => values, create });
  return settled;
}

/** A strategy is readied for its wrapper, and a model is checked against the rules. */
function usable(value: Strategy | Model, owner: string, key: string, rules: Rules): Strategy | Model {
  if ('create' in value) return value.params ? withValues(value, value.name ?? key, {}, {}) : value;
  const obstacle = value.obstacle(rules);
  if (obstacle) throw new InputError(`The model of ${owner} cannot play these rules: ${obstacle}. Choose other rules.`);
  return value;
}

/**
 * `declared` with the `typed` values, and its own defaults for the rest. `named` says what a default that names a file
 * stands for. As in a match, the first argument of its `create` holds whatever is to differ.
 */
export function withValues(declared: Strategy, name: string, typed: Values, named: Record<string, Values>): Strategy {
  const declarations = declared.params ?? {};
  const keys = Object.keys(declarations);
  // `create` is called for each seat of each playout.
  const known = new WeakMap<Rules, Map<string, Params>>();

  function ownEntries(values: Values): [string, Given][] {
    return Object.entries(values).flatMap(([given, value]): [string, Given][] => {
      const key = keys.includes(given) ? given : keys.find((own) => fold(own) === fold(given));
      return key === undefined || value === undefined || value === self ? [] : [[key, value]];
    });
  }

  function defaultsFor(rules: Rules): Values {
    const given = declared.defaults?.(rules) ?? {};
    if (given instanceof Promise) throw new Error(`The defaults function of ${name} returned a promise. Remove async.`);
    const suited = Object.fromEntries(ownEntries(given));
    for (const [key, files] of Object.entries(named)) {
      const text = String(suited[key] ?? declarations[key].default ?? declarations[key]);
      if (Object.hasOwn(files, text)) suited[key] = files[text]!;
    }
    return suited;
  }

  function paramsFor(values: Values, rules: Rules): Params {
    const plain: Plain = {};
    const objects: Record<string, Strategy | Model> = {};
    const params = { ...declarations };
    for (const [key, value] of Object.entries(values)) {
      if (typeof value === 'object') {
        objects[key] = usable(value, name, key, rules);
        // A default cannot be an object, so a number keeps its place.
        params[key] = { default: 0 };
        plain[key] = 0;
      } else if (value !== undefined) plain[key] = value;
    }
    const byValues = known.get(rules) ?? new Map<string, Params>();
    const id = JSON.stringify(plain);
    const settled = byValues.get(id) ?? settle(name, params, plain, rules);
    known.set(rules, byValues.set(id, settled));
    return Object.keys(objects).length === 0 ? settled : (Object.freeze({ ...settled, ...objects }) as Params);
  }

  function takes([key, value]: [string, Given], base: Values, rules: Rules): boolean {
    try {
      return Boolean(paramsFor({ ...base, [key]: value }, rules));
    } catch {
      return false;
    }
  }

  const self: Strategy = {
    name,
    description: declared.description,
    create(overrides, rules) {
      const base = { ...defaultsFor(rules), ...typed };
      const changes = ownEntries(overrides ?? {}).filter(
        (entry) => !handedOut.has(overrides) || takes(entry, base, rules),
      );
      const params = paramsFor({ ...base, ...Object.fromEntries(changes) }, rules);
      handedOut.add(params);
      return declared.create(params, rules);
    },
  };
  return self;
}
