// What the two ways of tuning have in common: a fit for playbooks, and a search for all else.
import type { Rules } from '../../core/rules/rules.js';
import type { LogPlan } from '../../core/chunks/batch.js';
import type { Bundles, Entrant, Player } from '../../core/chunks/entrant.js';
import type { StudyResult } from '../input/study.js';
import type { Findings, Plan } from '../run/conduct.js';
import type { Session } from '../run/session.js';
import type { Training } from '../run/training.js';
import type { TraceRow } from './search.js';
import type { Values } from './space.js';
import type { ValidationRow } from './validation.js';
import type { WeightRow } from './weights.js';

/** The start and the tuned values each play one part in this many of the budget. */
export const VALIDATION_PARTS = 10;

export interface TuneResult extends StudyResult {
  /** The searched parameters, as they began. */
  readonly start: Values;
  /** The searched parameters to use: the search's if the validation shows a gain, and otherwise the start's. */
  readonly params: Values;
  /** What the search ended with, which is the validation's `tuned`. */
  readonly candidate: Values;
  /**
   * The strategy with `params`, as an entrant, with paths that start from the working directory. It is empty for a
   * playbook that has gained lines, which only `playbook` holds.
   */
  readonly entrant: string;
  /** Whether the validation shows a gain: the 95% interval of the change lies above 0. */
  readonly improved: boolean;
  readonly validation: ValidationRow[];
  readonly trace: TraceRow[];
  /** For any other strategy than a playbook, the parameters that made no measurable difference in the search. */
  readonly noDifference?: string[];
  /** For a playbook, each line as it was fitted, whether or not the fit was kept. */
  readonly weights?: WeightRow[];
  /** For a playbook, the points of lead that a fitted weight of 1 stands for. */
  readonly pointsPerWeight?: number;
  /** For a playbook, the text of best.playbook, with a base whose path starts from the working directory. */
  readonly playbook?: string;
}

export interface Request {
  readonly rules: Rules;
  readonly seed: string;
  readonly start: Player;
  readonly rivals: readonly Entrant[];
  readonly bundles: Bundles;
  readonly budget: number;
  readonly discover: number;
  /** As they were typed. */
  readonly params?: readonly string[];
  /** Where the files will lie. */
  readonly folder: string;
  readonly logs?: LogPlan;
}

export interface Method extends Pick<Plan<TuneResult>, 'files' | 'exhibits'> {
  /** Those that it may change. */
  readonly params: readonly string[];
  totalGames(): number;
  play(session: Session, training: Training): Promise<Omit<Findings<TuneResult>, 'heading'>>;
}
