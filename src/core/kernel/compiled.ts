import type { Setup } from '../engine/setup.js';
import { featureSum } from '../playbook/feature-terms.js';
import { added } from '../playbook/weighing.js';
import { LanePolicy } from './assembly/protocol.js';
import { weighFor, type Weigh } from './generator/weigh.js';
import type { LanePlayer } from './lane-player.js';

/** A player's routine under some rules, and the words of its weights. */
interface Compiled {
  readonly routine: Weigh;
  readonly words: Int32Array;
}

const known = new WeakMap<LanePlayer, WeakMap<Setup, Compiled | undefined>>();

/** Nothing for the quick policies, or where the kernel cannot hold the sums. */
export function compiled(player: LanePlayer, setup: Setup): Compiled | undefined {
  if (player.policy !== LanePolicy.Lines) return undefined;
  if (!known.has(player)) known.set(player, new WeakMap());
  const bySetup = known.get(player)!;
  if (!bySetup.has(setup)) {
    const { shape, weights } = added(featureSum(player.features), player.lines);
    const routine = weighFor(shape, setup);
    const words = routine?.pack(weights);
    bySetup.set(setup, routine && words && { routine, words });
  }
  return bySetup.get(setup);
}
