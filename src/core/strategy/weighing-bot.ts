import { LanePolicy } from '../kernel/assembly/protocol.js';
import { lanePlayer, type LanePlayer } from '../kernel/lane-player.js';
import type { Model } from '../learning/model.js';
import { NO_WEIGHTS, type Weights } from '../playbook/features.js';
import { isQuick, NO_LINES, type Weighing } from '../playbook/weighing.js';
import { checkedModel } from './checks.js';
import type { Bot } from './types.js';
import { scoresOf } from './view-scores.js';
import { readWeights } from './weights.js';

type Choose = Bot['choose'];

const choosers = new WeakMap<Weights | Model, Choose>();
/** Kept by `choose` itself, so that a bot made from another's parts is never taken for it. */
const declared = new WeakMap<Choose, LanePlayer>();

/** Each chooses as `view.best` of the whole score would, from the same random numbers. */
function chooserFor(player: LanePlayer): Choose {
  const { features, lines, policy } = player;
  const { pips, points, playable } = features;
  if (policy === LanePolicy.Random) return (view, random) => view.move(random.int(view.moveCount));
  if (policy === LanePolicy.PipDump) return (view) => view.best((move) => view.pips(move));
  if (lines.weights.length > 0) return (view) => view.best(scoresOf(view, player));
  if (!isQuick(features)) return (view) => view.best((move) => view.weigh(move, features));
  return (view) =>
    view.best((move) => pips * view.pips(move) + points * view.points(move) + playable * view.playableAfter(move));
}

/** The `choose` of a bot that goes by this score and nothing else, so that the kernel can play in its stead. */
export function chooserBy(weighing: Weighing): Choose {
  const player = lanePlayer(weighing);
  const choose = chooserFor(player);
  declared.set(choose, player);
  return choose;
}

/**
 * A bot that plays the move with the highest `view.weigh(move, weights)`, ties broken at random. Its weights say all
 * that it does, so the kernel can play in its stead.
 */
export function weighingBot(given: Partial<Weights>): Bot {
  const features = readWeights(given, 'weighingBot');
  if (!choosers.has(features)) choosers.set(features, chooserBy({ features, lines: NO_LINES }));
  return { choose: choosers.get(features)! };
}

/** A bot that plays the move with the highest `view.judge(model)`, ties broken at random. The kernel can play it too. */
export function modelBot(model: Model): Bot {
  if (!choosers.has(model)) {
    const choose: Choose = (view) => {
      const scores = view.judge(model);
      return view.best((_, index) => scores[index]);
    };
    choosers.set(checkedModel(model, 'modelBot'), choose);
    declared.set(choose, { policy: LanePolicy.Network, network: model, features: NO_WEIGHTS, lines: NO_LINES });
  }
  return { choose: choosers.get(model)! };
}

/** The weights and lines that a bot goes by, if that is all that it does. */
export function weighingOf(bot: Bot): Weighing | undefined {
  const player = lanePlayerOf(bot);
  return typeof player === 'string' || player.network ? undefined : player;
}

export function playsAtRandom(bot: Bot): boolean {
  return declared.get(bot.choose)?.policy === LanePolicy.Random;
}

/** What the kernel may play for a bot, or why it may not, to follow the bot's name. */
export function lanePlayerOf(bot: Bot): LanePlayer | string {
  const player = declared.get(bot.choose);
  if (!player) return 'chooses in code of its own';
  return bot.onRoundEnd === undefined ? player : 'has an onRoundEnd';
}
