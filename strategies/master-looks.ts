// The ways in which master looks at a choice. Each errs in its own way, so their mean is truer than any one of them.
import { modelBot, type Model, type PlayoutOptions, type Rules, type View } from '../src/core/strategy/index.js';

export type Look = readonly [
  options: Omit<PlayoutOptions, 'samples' | 'value'>,
  /** Its share of the budget. */
  share: number,
  /** The cost of a move on a world, in playouts by `heuristic`. */
  cost: number,
  /** Its policy's errors leave it no surer than this many worlds would be without them. */
  worth: number,
];

/** With more tiles than this still to play, luck hides more than the policies' errors do, so many cheap worlds serve best. */
const ENDING = 18;

/** The cheapest comes first. */
export function looksAt(view: View, rules: Rules, model: Model | undefined): Look[] {
  const held = view.hand.length + view.unseen.length - view.boneyardSize;
  const drawable = rules.draw === 'none' ? 0 : Math.max(0, view.boneyardSize - rules.reserve);
  // The fewer the tiles, the more alike are a policy's errors from world to world.
  const worth = (held * held * held) / 20;
  if (held + drawable > ENDING) {
    return [
      [{ policy: 'heuristic' }, 0.15, 1, worth / 3],
      [{ policy: 'playbook', readBy: 'playbook' }, 0.45, 3, worth],
    ];
  }
  const close = { readBy: 'playbook', sift: 4, lookAhead: true };
  const looks: Look[] = [
    [{ ...close, policy: 'heuristic' }, 0.2, 5, worth / 3],
    [{ ...close, policy: 'playbook' }, 0.4, 8, worth],
  ];
  // A model plays for the round's points, so where the ends score it would pass up wins.
  if (model && rules['score-multiple'] === 0)
    looks.push([{ ...close, policy: { create: () => modelBot(model) } }, 0.4, 18, worth]);
  return looks;
}
