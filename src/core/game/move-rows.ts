import type { Round } from '../engine/round.js';
import type { NamedLayout } from '../engine/transcript.js';
import type { CheckedTurn } from '../records/referee.js';
import { USUAL_POLICY, type Appraiser } from './appraise.js';
import type { ChanceFigures, MoveFigures } from './trial.js';

export const ANALYSIS_DEFAULTS = { with: USUAL_POLICY, samples: 2048, seed: '1' };

/** A legal move. `margin` is in the round's points, and `win_chance` is of the game. Losses are against the picked move. */
export interface MoveRow extends MoveFigures, ChanceFigures {
  readonly move: string;
  readonly played: boolean;
  /** The picked move, unless these figures show another to be clearly better: then the one with the highest chance. */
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
  const picked = round.moveCount === 1 ? 0 : appraiser.toPickBy(round).best(played);
  const trial = appraiser.toReport(round);
  const best = trial.confirm(picked);
  return [best, ...trial.order.filter((index) => index !== best)].map((index) => ({
    move: index === played ? turn!.text : named.notation(round.moves[index]),
    played: index === played,
    best: index === best,
    ...trial.figures(index, picked),
    picked: index === picked,
    ...trial.chanceFigures(index, picked),
  }));
}
