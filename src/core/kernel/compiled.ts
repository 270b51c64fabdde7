import type { Setup } from '../engine/setup.js';
import { wholeSum } from '../playbook/feature-terms.js';
import { LanePolicy } from './assembly/protocol.js';
import { encodeFor } from './generator/encode.js';
import type { Routine } from './generator/graph.js';
import { weighFor } from './generator/weigh.js';
import type { LanePlayer } from './lane-player.js';

/** A player's routine under some rules, and the words of its weights. */
interface Compiled {
  readonly routine: Routine;
  readonly words?: Int32Array;
}

const known = new WeakMap<LanePlayer, WeakMap<Setup, Compiled | undefined>>();
/** One serves every network. */
const encoders = new WeakMap<Setup, Routine | undefined>();

function compile(player: LanePlayer, setup: Setup): Compiled | undefined {
  if (player.network) {
    if (setup.spinners > 0 || player.network.obstacle(setup.rules)) return undefined;
    const routine = encoders.get(setup) ?? encodeFor(setup);
    encoders.set(setup, routine);
    return routine && { routine };
  }
  const { shape, weights } = wholeSum(player);
  const routine = weighFor(shape, setup);
  const words = routine?.pack(weights);
  return routine && words && { routine, words };
}

/** Nothing for the quick policies, or for a player that the kernel cannot play. */
export function compiled(player: LanePlayer, setup: Setup): Compiled | undefined {
  if (player.policy < LanePolicy.Lines) return undefined;
  if (!known.has(player)) known.set(player, new WeakMap());
  const bySetup = known.get(player)!;
  if (!bySetup.has(setup)) bySetup.set(setup, compile(player, setup));
  return bySetup.get(setup);
}
