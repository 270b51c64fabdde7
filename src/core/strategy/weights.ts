import { shown } from '../text/errors.js';
import { suggestion } from '../text/names.js';
import { isMapping } from '../text/values.js';
import { WEIGHABLE, type Weights } from '../playbook/features.js';

/** Small enough that no layout's sum leaves 32 bits. */
const MAX_WEIGHT = 10_000;

const checked = new WeakMap<object, Required<Weights>>();
/** The last answer, as every move of a choice asks with the same object. */
const last = { given: {} as object, weights: complete({}) };

function complete(given: Partial<Weights>): Required<Weights> {
  return Object.fromEntries(WEIGHABLE.map((name) => [name, (given[name] ?? 0) | 0])) as Required<Weights>;
}

function check(given: Partial<Weights>, caller: string): Required<Weights> {
  if (!isMapping(given)) throw new TypeError(`${caller} needs weights, such as {pips: 1}, not ${shown(given)}.`);
  for (const [name, weight] of Object.entries(given)) {
    if (!(WEIGHABLE as readonly string[]).includes(name)) {
      throw new RangeError(`${caller} knows no feature ${shown(name)}. ${suggestion(name, WEIGHABLE)}`);
    }
    if (!Number.isInteger(weight) || Math.abs(weight) > MAX_WEIGHT) {
      throw new RangeError(`${caller} needs a whole number within ±${MAX_WEIGHT} for ${name}, not ${shown(weight)}.`);
    }
  }
  // Frozen, so that a later change is not silently missed.
  const weights = complete(Object.freeze(given));
  checked.set(given, weights).set(weights, weights);
  return weights;
}

/** A strategy's weights, checked the first time that they are seen, and with every feature present. */
export function readWeights(given: Partial<Weights>, caller = 'view.weigh'): Required<Weights> {
  if (given !== last.given) {
    last.weights = checked.get(given) ?? check(given, caller);
    last.given = given;
  }
  return last.weights;
}
