// The ways in which master looks at a choice. Each errs in its own way, so their mean is truer than any one of them.
import { exp, type Model, type PlayoutOptions, type Rules, type View } from '../src/core/strategy/index.js';
import learned from './learned.js';

export type Look = readonly [
  options: Pick<PlayoutOptions, 'policy' | 'readBy' | 'solveWithin'>,
  /** Its share of the budget. */
  share: number,
  /** What it counts for, given many worlds. */
  weight: number,
  /** The cost of a move on a world, and of the world, in playouts by `heuristic`. */
  perMove: number,
  perWorld?: number,
];

/** With more tiles than this in the hands, reading and solving say too little for their cost. */
const ENDING = 18;
/** In tiles laid, for one world. */
const SOLVE_WITHIN = 20_000;

export function playerOf(model: Model | undefined, rules: Rules): PlayoutOptions['policy'] {
  return model ? { create: () => learned.create({ model }, rules) } : 'playbook';
}

/** The cheapest comes first. */
export function looksAt(view: View, rules: Rules, model: Model | undefined): Look[] {
  const { boneyardSize } = view;
  const maxPip = rules['max-pip'];
  const unlaid = view.hand.length + view.unseen.length;
  const held = unlaid - boneyardSize;
  const drawable = rules.draw === 'none' ? 0 : boneyardSize - rules.reserve;
  const reading = model ? (maxPip + 1) * (maxPip + 2) - 2 * unlaid : 0;
  // The kernel plays only the double-six set, and plain code is slower at lines.
  const byLines = maxPip === 6 ? 2 : 5;
  const plain = { policy: 'playbook' };
  const read = { ...plain, readBy: model };
  const glance: Look = [{ policy: 'heuristic' }, drawable > 0 ? 0.05 : 0.025, 0.7, 1];
  const usual: Look = [read, 0.2, 2.2, byLines, reading];
  // The solver would foresee every draw. So the time goes to the model, which plays better than `playbook`.
  if (drawable > 0) {
    const byModel: Look = [{ ...read, policy: playerOf(model, rules) }, 0.65, 3, 2 * held + drawable, reading];
    return model ? [glance, [read, 0.3, 1.8, byLines, reading], byModel] : [glance, usual];
  }
  if (held > ENDING) return [glance, [plain, 0.04, 1.2, byLines], [plain, 0.1, 3, byLines]];
  // With three sides or more, the solver would take all the others for allies.
  if (view.scores.length > 2) return [glance, usual];
  return [glance, usual, [{ ...read, solveWithin: SOLVE_WITHIN }, 0.35, 1.8, 5 + 0.7 * exp(0.325 * held), reading]];
}
