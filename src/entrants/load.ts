import { RunError, shown } from '../input/errors.js';
import type { Rules } from '../rules/rules.js';
import { setPolicyReader } from '../strategy/policy.js';
import type { Bot, ParamValues, Strategy } from '../strategy/types.js';
import { readBuiltIn } from './built-ins.js';
import { programDefinition, readDefinition, type Definition } from './definition.js';
import type { Bundles, Player } from './entrant.js';
import { parseSinglePlayer } from './grammar.js';
import { importBundle } from './modules.js';
import { programBot } from './programs/protocol.js';
import { settleParams } from './settle.js';

export { explainError } from './modules.js';

/** The strategy with its parameters fixed. They are frozen, so that no bot can pass state to the next game in them. */
function bind(definition: Definition, values: [string, unknown][]): Strategy {
  const { name, description, strategy } = definition;
  if (!('create' in strategy)) throw new RunError(`The program of ${name} did not come with the run.`);
  const params = Object.freeze(Object.fromEntries(values)) as ParamValues;
  return {
    name,
    description,
    create(_, rules) {
      const bot: Bot | undefined = strategy.create(params, rules);
      if (typeof bot?.choose === 'function') return bot;
      const got = bot instanceof Promise ? 'a promise' : shown(bot);
      throw new Error(`create must return an object with a choose function, but ${name}'s returned ${got}`);
    },
  };
}

export async function loadDefinition({ source }: Player, bundles: Bundles): Promise<Definition> {
  if ('builtIn' in source) return readBuiltIn(source.builtIn);
  if (!('file' in source)) return programDefinition(source.program.command);
  if (!(source.hash in bundles)) throw new RunError(`The code of ${source.file} did not come with the run.`);
  return readDefinition(await importBundle(source, bundles[source.hash]), source.file);
}

/**
 * A strategy that takes no parameters, and plays as `player` does. `role` names the parameters that lead to it, so that
 * a program that plays a bot's playouts never shares a process with one in the real game.
 */
export async function loadPlayer(player: Player, bundles: Bundles, role = ''): Promise<Strategy> {
  const { source, params } = player;
  if ('program' in source && source.program) {
    const { program, hash } = source;
    return { name: program.command, create: (_, rules) => programBot(program, hash + role, params, rules) };
  }
  const values: [string, unknown][] = [];
  for (const [name, value] of Object.entries(params)) {
    values.push([name, typeof value === 'object' ? await loadPlayer(value, bundles, `${role}:${name}`) : value]);
  }
  return bind(await loadDefinition(player, bundles), values);
}

function loadBuiltIn(text: string, rules: Rules): Strategy {
  const { name, settings } = parseSinglePlayer(text, () => false);
  const definition = readBuiltIn(name);
  const settled = settleParams(definition, settings, rules);
  return bind(
    definition,
    settled.map(({ name, value, isStrategy }) => [name, isStrategy ? loadBuiltIn(String(value), rules) : value]),
  );
}

/** A bot may build a new text for every move, so only this many are kept. */
const MAX_POLICIES = 256;
const policies = new WeakMap<Rules, Map<string, Strategy>>();

function readPolicy(text: string, rules: Rules): Strategy {
  let known = policies.get(rules);
  if (!known || known.size > MAX_POLICIES) policies.set(rules, (known = new Map()));
  let policy = known.get(text);
  if (!policy) known.set(text, (policy = loadBuiltIn(text, rules)));
  return policy;
}

setPolicyReader(readPolicy);
