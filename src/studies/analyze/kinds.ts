// How choices are sorted, so that a habit shows where no single move stands out.
import { handSize } from '../../core/engine/hands.js';
import type { Round } from '../../core/engine/round.js';
import { isDouble, isOpening, pipsOf, tileOfMove, type Move } from '../../core/engine/tiles.js';

export const STAGES = ['lead', 'early', 'middle', 'late'] as const;

export const MISTAKES = [
  'missed points',
  'took points',
  'wrong end',
  'laid a double',
  'kept a double',
  'too heavy',
  'too light',
  'other tile',
] as const;

export type Stage = (typeof STAGES)[number];
export type Mistake = (typeof MISTAKES)[number];

export function stageOf({ moves, hands, seat }: Round): Stage {
  if (isOpening(moves[0])) return 'lead';
  const tiles = handSize(hands, seat);
  return tiles >= 5 ? 'early' : tiles >= 3 ? 'middle' : 'late';
}

/** The first way, in the order of `MISTAKES`, in which the move played differs from the best. */
export function mistakeOf(round: Round, played: Move, best: Move): Mistake {
  const points = round.pointsFor(played) - round.pointsFor(best);
  if (points !== 0) return points < 0 ? 'missed points' : 'took points';
  if (tileOfMove(played) === tileOfMove(best)) return 'wrong end';
  if (isDouble(played) !== isDouble(best)) return isDouble(played) ? 'laid a double' : 'kept a double';
  const pips = pipsOf(played) - pipsOf(best);
  return pips > 0 ? 'too heavy' : pips < 0 ? 'too light' : 'other tile';
}
