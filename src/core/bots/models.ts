import type { Model } from '../learning/model.js';
import { isAuto, shippedModel, shippedName } from '../learning/shipped.js';
import { changedBonuses, isDefinition } from '../rules/bonuses.js';
import { changedSwitches, type Rules } from '../rules/rules.js';
import { SWITCH_NAMES, switchText } from '../rules/switches.js';
import { InputError } from '../text/errors.js';
import { warn } from './warnings.js';

/** The built-in that plays a model as it is. */
export const LEARNED = 'learned';
/** The built-in that searches with a model, or with fewer looks if it has none. */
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

/** The command that trains a model for `rules`, at the end of a message so that it can be copied. */
function howToTrain(rules: Rules): string {
  // No switch or bonus can hold a quote.
  const quoted = (change: string): string => (/^[\w=,.-]+$/.test(change) ? change : `'${change}'`);
  const changes = changedSwitches(rules).map((each) => `--${isDefinition(each) ? 'bonus' : 'rule'} ${quoted(each)}`);
  return `To train a model.json for them, run: ${['capicu learn --preset', rules.preset, ...changes].join(' ')}`;
}

/** Refuses a model that cannot play the rules, and tells `say` if they are not its own. */
export function checkModel(title: string, model: Model, rules: Rules, say = warn): Model {
  const obstacle = model.obstacle(rules);
  if (obstacle) throw new InputError(`${title} cannot play these rules: ${obstacle}. ${howToTrain(rules)}`);
  const warning = otherRulesWarning(`${title} was trained`, model.rules, rules);
  if (warning) say(warning);
  return model;
}

/** Answers for a strategy to which no shipped model suits. `learned` is its model, so it is refused. */
export function doWithoutModel(owner: string, rules: Rules, say = warn): void {
  const lack = 'No shipped model suits these rules';
  if (owner === LEARNED) throw new InputError(`${lack}, so ${LEARNED} cannot play. ${howToTrain(rules)}`);
  say(`${lack}, so ${owner} plays without a model unless it is given one. ${howToTrain(rules)}`);
}

const modelsLeftOpen = new WeakSet<Rules>();

/** A copy of `rules` under which a strategy may lack its model, for a caller that will supply one or play no game. */
export function leavingModelsOpen(rules: Rules): Rules {
  const copy = Object.freeze({ ...rules });
  modelsLeftOpen.add(copy);
  return copy;
}

/** The shipped model that `text` names for the strategy `owner`. */
export function modelByName(owner: string, text: string, rules: Rules, say = warn): Model | undefined {
  const name = shippedName(text, rules);
  if (name) return isAuto(text) ? shippedModel(name) : checkModel(`The ${name} model`, shippedModel(name), rules, say);
  if (!modelsLeftOpen.has(rules)) doWithoutModel(owner, rules, say);
  return undefined;
}
