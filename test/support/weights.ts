import fc from 'fast-check';
import { weighingBot } from '../../dist/src/core/strategy/index.js';
import heuristic from '../../dist/strategies/heuristic.js';

const within = ({ min, max }) => fc.oneof(fc.integer({ min, max }), fc.constantFrom(0, min, max));
const small = fc.integer({ min: -3, max: 3 });

/** Weights for each of the kernel's policies. Small ones tie often, and so draw on the seats' streams. */
export const WEIGHTS = {
  random: fc.constant({}),
  'pip-dump': fc.constant({ pips: 1 }),
  greedy: fc.oneof(
    fc.constant({ points: 100, playable: 1 }),
    fc.record({ pips: small, points: small, playable: small }),
  ),
  heuristic: fc.oneof(
    fc.record(Object.fromEntries(Object.entries(heuristic.params).map(([name, param]) => [name, within(param)]))),
    fc.record({ playable: small, replies: small, capicu: small, nextStuck: small, doubleUnseen: small }),
  ),
};

export const declaring = (weights) => ({ create: () => weighingBot(weights) });

/** What `weighingBot` is defined to do, in a form that the kernel cannot take. */
export const undeclared = (weights) => ({
  create: () => ({ choose: (view) => view.best((move) => view.weigh(move, weights)) }),
});
