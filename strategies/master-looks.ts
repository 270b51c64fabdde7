// The ways in which master looks at a choice. Each errs in its own way, so their mean is truer than any one of them.
import { exp, type Model, type PlayoutOptions, type Rules, type View } from '../src/core/strategy/index.js';
import learned from './learned.js';

export interface Look {
  readonly options: Pick<PlayoutOptions, 'policy' | 'readBy' | 'solveWithin'>;
  /** Its share of the budget. */
  readonly share: number;
  /** What it counts for, given many worlds. */
  readonly weight: number;
  /** The cost of a world, and of a move on it, in playouts by `heuristic` in the kernel. */
  readonly perWorld: number;
  readonly perMove: number;
}

/** With more tiles than this in the hands, the dearer looks say too little for their cost. */
const ENDING = 18;
const MODEL_ENDING = 14;
/** In tiles laid, for one world. */
const SOLVE_WITHIN = 20_000;

const PLAIN: Look = { options: { policy: 'heuristic' }, share: 0.05, weight: 1, perWorld: 0, perMove: 1 };
const LONG: Look = { ...PLAIN, share: 0.15, weight: 3 };

export function playerOf(model: Model | undefined, rules: Rules): PlayoutOptions['policy'] {
  return model ? { create: () => learned.create({ model }, rules) } : 'heuristic';
}

/** The cheapest comes first. The weights are fitted to how rounds turn out when `expert` plays them on. */
export function looksAt(view: View, rules: Rules, model: Model | undefined): Look[] {
  const unlaid = view.hand.length + view.unseen.length;
  const held = unlaid - view.boneyardSize;
  const drawable = rules.draw === 'none' ? 0 : Math.max(0, view.boneyardSize - rules.reserve);
  const laid = ((rules['max-pip'] + 1) * (rules['max-pip'] + 2)) / 2 - unlaid;
  const options = { policy: 'heuristic', readBy: model };
  const read: Look = { options, share: 0.25, weight: 1, perWorld: model ? 2 * laid : 0, perMove: 1 };
  const byModel: Look = {
    ...read,
    options: { ...options, policy: playerOf(model, rules) },
    weight: 0.8,
    perMove: 2 * held + drawable,
  };
  // The solver would foresee every draw.
  if (drawable > 0) return model ? [PLAIN, read, { ...byModel, share: 0.7, weight: 2.5 }] : [PLAIN, LONG];
  if (held > ENDING) return [PLAIN, LONG];
  const solving: Look = {
    ...read,
    options: { ...options, solveWithin: SOLVE_WITHIN },
    share: 0.45,
    weight: 1.3,
    perMove: 5 + 0.7 * exp(0.325 * held),
  };
  // With three sides or more, it would take all the others for allies.
  const solves = view.scores.length === 2;
  return [PLAIN, read, ...(model && held <= MODEL_ENDING ? [byModel] : []), ...(solves ? [solving] : [])];
}
