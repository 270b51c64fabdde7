import type { Bot, ParamValues, Strategy } from '../strategy/types.js';
import { RunError, shown } from '../text/errors.js';
import type { Definition } from './definition.js';

/** The strategy with its parameters fixed. They are frozen, so that no bot can pass state to the next game in them. */
export function bind(definition: Definition, values: [string, unknown][]): Strategy {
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
