import { NO_WEIGHTS } from '../playbook/features.js';
import type { Sight } from '../playbook/sight.js';
import { scorerFor, type Weighing } from '../playbook/weighing.js';
import type { Move, View } from './types.js';

/** A sight holds the round, hidden tiles and all, so a view does not give it out. It leaves it here. */
const sights = new WeakMap<View, () => Sight>();

export function lendSight(view: View, sight: () => Sight): void {
  sights.set(view, sight);
}

/** What scores each move of the view's present choice. */
export function scoresOf(view: View, { features, lines }: Weighing): (move: Move) => number {
  const sight = sights.get(view)?.();
  if (!sight) throw new TypeError("A playbook's choose needs the very view that capicu gave.");
  const scorer = scorerFor(lines.shape, sight.round.setup);
  const hasFeatures = features !== NO_WEIGHTS;
  sight.look();
  return (move) => scorer.score(sight, move, lines.weights) + (hasFeatures ? sight.weigher.weigh(move, features) : 0);
}
