import type { Choosers } from '../engine/play-out.js';
import type { Random } from '../engine/random.js';
import { shown } from '../text/errors.js';
import type { Rules } from '../rules/rules.js';
import { playAlike, type LanePlayer } from '../kernel/lane-player.js';
import { AUTO, shippedModel, shippedName } from '../learning/shipped.js';
import { atOnce } from './at-once.js';
import type { Bot, ParamValues, Strategy, View } from './types.js';
import { lanePlayerOf } from './weighing-bot.js';

/** Turns text such as `pip-dump` into a strategy. The built-in ones import this folder, so it is handed the means. */
export type Registry = (text: string, rules: Rules) => Strategy;

export function strategyOf(policy: Strategy | string, rules: Rules, registry: Registry): Strategy {
  if (typeof policy === 'string') return registry(policy, rules);
  if (typeof policy?.create === 'function') return policy;
  throw new TypeError(`A policy must be a strategy, with create, or a name such as "pip-dump", not ${shown(policy)}.`);
}

function titleOf({ name }: Strategy): string {
  return name === undefined ? 'The policy' : `The policy ${shown(name)}`;
}

function defaultParams(strategy: Strategy, rules: Rules, registry: Registry): ParamValues {
  const suited = atOnce('defaults', strategy.defaults?.(rules)) ?? {};
  const entries = Object.entries(strategy.params ?? {}).map(([name, param]) => {
    const value = suited[name] ?? param.default;
    if (param.type === 'model') {
      const shipped = shippedName(String(value ?? AUTO), rules);
      return [name, shipped && shippedModel(shipped)];
    }
    return [name, param.type === 'strategy' ? registry(String(value), rules) : value];
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** The policy all round the table, as new bots, so that no state outlives a search. */
export function policyBots(strategy: Strategy, rules: Rules, registry: Registry): Bot[] {
  const params = defaultParams(strategy, rules, registry);
  const bots: Bot[] = [];
  for (let seat = 0; seat < rules.players; seat++) bots.push(atOnce('create', strategy.create(params, rules)));
  if (typeof bots[0]?.choose !== 'function') {
    throw new TypeError(`${titleOf(strategy)} must return an object with choose from create.`);
  }
  return bots;
}

/** What the kernel may play for all of these bots, if anything. */
export function sharedLanePlayer(bots: readonly Bot[]): LanePlayer | undefined {
  const [first, ...others] = bots.map(lanePlayerOf);
  if (typeof first === 'string') return undefined;
  return others.every((other) => typeof other !== 'string' && playAlike(first, other)) ? first : undefined;
}

export function policyChooser(strategy: Strategy, bots: readonly Bot[], view: View, random: Random): Choosers<View> {
  return {
    bots,
    streams: bots.map(() => random),
    view,
    refuse(move) {
      throw new Error(`${titleOf(strategy)} chose ${shown(move)} in a playout, which is not a legal move.`);
    },
  };
}
