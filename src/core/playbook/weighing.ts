import type { Setup } from '../engine/setup.js';
import { WEIGHABLE, type Weights } from './features.js';
import type { Term } from './line.js';
import { Scorer } from './scorer.js';

const MOST_SHAPES_KEPT = 32;

/** A list of terms. What is compiled for one serves any weights, and any other list with the same key. */
export interface Shape {
  readonly terms: readonly Term[];
  readonly key: string;
}

export function shapeOf(terms: readonly Term[]): Shape {
  return { terms, key: terms.map(({ text }) => `${text}\n`).join('') };
}

/** `compile`, keeping what it makes of the latest shapes under each setup. */
export function remembering<Compiled>(
  compile: (terms: readonly Term[], setup: Setup) => Compiled,
): (shape: Shape, setup: Setup) => Compiled {
  const bySetup = new WeakMap<Setup, Map<string, Compiled>>();
  return ({ terms, key }, setup) => {
    let known = bySetup.get(setup);
    if (!known || known.size > MOST_SHAPES_KEPT) bySetup.set(setup, (known = new Map()));
    if (!known.has(key)) known.set(key, compile(terms, setup));
    return known.get(key)!;
  };
}

export const scorerFor = remembering((terms, setup) => new Scorer(terms, setup));

/** Terms, and a weight for each. */
export interface Sum {
  readonly shape: Shape;
  readonly weights: readonly number[];
}

/** All that a bot does that goes by a score: the features of `view.weigh`, and lines on top of them. */
export interface Weighing {
  readonly features: Required<Weights>;
  readonly lines: Sum;
}

export const NO_LINES: Sum = { shape: shapeOf([]), weights: [] };

export function added(first: Sum, second: Sum): Sum {
  if (second.weights.length === 0) return first;
  return {
    shape: shapeOf([...first.shape.terms, ...second.shape.terms]),
    weights: [...first.weights, ...second.weights],
  };
}

const QUICK: readonly (keyof Weights)[] = ['pips', 'points', 'playable'];

export function isQuick(features: Required<Weights>): boolean {
  return WEIGHABLE.every((name) => features[name] === 0 || QUICK.includes(name));
}
