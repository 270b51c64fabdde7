import { LanePolicy } from '../kernel/assembly/protocol.js';
import type { Weights } from '../playbook/features.js';
import { lanePlayer, policyOf, type LanePlayer } from '../kernel/lane-player.js';
import type { Bot } from './types.js';
import { readWeights } from './weights.js';

type Choose = Bot['choose'];

const choosers = new WeakMap<Weights, Choose>();
/** Kept by `choose` itself, so that a bot made from another's parts is never taken for it. */
const declared = new WeakMap<Choose, LanePlayer | undefined>();

/** The last is the definition. The others choose as it would, from the same random numbers, with less work. */
function chooserFor(weights: Required<Weights>): Choose {
  const { pips, points, playable } = weights;
  switch (policyOf(weights)) {
    case LanePolicy.Random:
      return (view, random) => view.move(random.int(view.moveCount));
    case LanePolicy.PipDump:
      return (view) => view.best((move) => view.pips(move));
    case LanePolicy.Greedy:
      return (view) =>
        view.best((move) => pips * view.pips(move) + points * view.points(move) + playable * view.playableAfter(move));
    case LanePolicy.Heuristic:
      return (view) => view.best((move) => view.weigh(move, weights));
  }
}

/**
 * A bot that plays the move with the highest `view.weigh(move, weights)`, ties broken at random. Its weights say all
 * that it does, so the kernel can play in its stead.
 */
export function weighingBot(given: Partial<Weights>): Bot {
  const weights = readWeights(given, 'weighingBot');
  let choose = choosers.get(weights);
  if (!choose) {
    choosers.set(weights, (choose = chooserFor(weights)));
    declared.set(choose, lanePlayer(weights));
  }
  return { choose };
}

/** What the kernel may play for a bot, if anything. */
export function lanePlayerOf(bot: Bot): LanePlayer | undefined {
  return bot.onRoundEnd === undefined ? declared.get(bot.choose) : undefined;
}

/** For a bot that the kernel may not play: why, as the end of a sentence that begins with its name. */
export function whyNotInLanes(bot: Bot): string {
  if (!declared.has(bot.choose)) return 'chooses in code of its own';
  return bot.onRoundEnd === undefined ? "has weights too large for the kernel's sums" : 'has an onRoundEnd';
}
