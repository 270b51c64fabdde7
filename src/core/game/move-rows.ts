import type { Round } from '../engine/round.js';
import type { NamedLayout } from '../engine/transcript.js';
import type { CheckedTurn } from '../records/referee.js';
import { withInterval, type WithInterval } from '../stats/columns.js';
import type { Appraiser } from './appraise.js';

export const ANALYSIS_DEFAULTS = { with: 'heuristic', samples: 2048, seed: '1' };

/** A legal move. `margin` is in the round's points, and `loss` is how far it falls short of the picked move's. */
export interface MoveRow extends WithInterval<'margin'>, WithInterval<'loss'> {
  readonly move: string;
  readonly played: boolean;
  /** The picked move, unless these figures show another to be clearly better: then the one with the highest margin. */
  readonly best: boolean;
  /** It came top on other worlds than those behind the figures, so a loss against it is not flattered by luck. */
  readonly picked: boolean;
}

/** Weighs the moves of a seat that can lay a tile, the best first. `turn` is the one that it made. */
export function moveRows(
  round: Round,
  named: NamedLayout,
  appraiser: Appraiser,
  turn?: Pick<CheckedTurn, 'action' | 'text'>,
): MoveRow[] {
  const played = turn && round.moves.indexOf(turn.action);
  const picked = round.moveCount === 1 ? 0 : appraiser.toPickBy(round).best(played ?? 0);
  const trial = appraiser.toReport(round);
  const best = trial.confirm(picked);
  return Array.from(round.moves.subarray(0, round.moveCount), (move, index) => ({
    move: index === played ? turn!.text : named.notation(move),
    played: index === played,
    best: index === best,
    ...withInterval('margin', trial.margin(index)),
    ...withInterval('loss', trial.loss(index, picked)),
    picked: index === picked,
  })).sort((a, b) => +b.best - +a.best || a.loss! - b.loss!);
}
