import type { Model } from '../learning/model.js';
import { isAuto, shippedModel, shippedName } from '../learning/shipped.js';
import { changedBonuses } from '../rules/bonuses.js';
import type { Rules } from '../rules/rules.js';
import { SWITCH_NAMES, switchText } from '../rules/switches.js';
import { InputError } from '../text/errors.js';
import { warn } from './warnings.js';

/** The built-in that plays a model as it is. */
export const LEARNED = 'learned';
/** The built-in that searches with a model, and is at home without one. */
export const MASTER = 'master';

/** A warning for what was made under `own` rules, if `rules` differ. `subject` reads as "FILE was trained". */
export function otherRulesWarning(subject: string, own: Rules, rules: Rules): string | undefined {
  const changes = (from: Rules, to: Rules): string[] => [
    ...SWITCH_NAMES.filter((name) => switchText(from[name]) !== switchText(to[name])).map(
      (name) => `${name}=${switchText(to[name])}`,
    ),
    ...changedBonuses(from.bonuses, to.bonuses),
  ];
  const differences = changes(own, rules);
  if (differences.length === 0) return undefined;
  return `${subject} under other rules, so it may play these less well. These differ in ${differences.join(', ')}.`;
}

/** Refuses a model that cannot play the rules, and tells `say` if they are not its own. */
export function checkModel(title: string, model: Model, rules: Rules, say = warn): Model {
  const obstacle = model.obstacle(rules);
  if (obstacle) throw new InputError(`${title} cannot play these rules: ${obstacle}. Train one with capicu learn.`);
  const warning = otherRulesWarning(`${title} was trained`, model.rules, rules);
  if (warning) say(warning);
  return model;
}

/** The shipped model that `text` names for the strategy `owner`. */
export function modelByName(owner: string, text: string, rules: Rules, say = warn): Model | undefined {
  const name = shippedName(text, rules);
  if (name) return isAuto(text) ? shippedModel(name) : checkModel(`The ${name} model`, shippedModel(name), rules, say);
  if (owner === MASTER) return undefined;
  const how = owner === LEARNED ? 'as heuristic' : 'without one';
  say(`No shipped model suits these rules, so ${owner} plays ${how}. Train one with capicu learn.`);
  return undefined;
}
