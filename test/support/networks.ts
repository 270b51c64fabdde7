import fc from 'fast-check';
import { Model } from '../../dist/src/core/learning/model.js';
import { packedLength, shapeFor } from '../../dist/src/core/network/weights.js';
import { modelBot } from '../../dist/src/core/strategy/index.js';
import { streamOf } from '../core/search/positions.js';
import { kernelRules } from './rules.js';

export const networkRules = (seats) => kernelRules(seats).map((rules) => ({ ...rules, spinner: 'none' }));

/** What makes a model of random weights for some rules. The least often tie, and the largest overflow their sums. */
export const anyModel = fc.tuple(fc.nat(), fc.constantFrom(2, 12, 12, 128)).map(([seed, size]) => (rules) => {
  const random = streamOf(seed);
  const packed = Int8Array.from({ length: packedLength(shapeFor(6)) }, () => random.int(2 * size) - size);
  return new Model(rules, 0, packed);
});

/** A model's bot, and what that is defined to do, in a form that the kernel cannot take. */
export const MODEL_WAYS = [
  (model) => ({ create: () => modelBot(model) }),
  (model) => ({
    create: () => ({
      choose(view) {
        const scores = view.judge(model);
        return view.best((_, index) => scores[index]);
      },
    }),
  }),
];
