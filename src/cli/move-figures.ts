// A move's figures, as both advise and analyze print them.
import type { MoveAdvice } from '../core/game/advice.js';
import { estimateIn } from '../core/stats/columns.js';
import { estimateText, PERCENT, PLAIN, SIGNED } from '../output/figures.js';

export const FIGURE_TITLES = ['win chance', 'chance lost', 'margin', 'points lost'];

/** It goes on to say who plays. */
export const FIGURES_NOTE =
  "A win chance is the side's chance of winning the game, and a margin is its points for\n" +
  "this round less the best other side's. Each has its 95% interval,";

export function isSureWin({ win_chance_low }: MoveAdvice): boolean {
  return win_chance_low === 1;
}

/** Whether its chance is that of the move that it is measured against, so that points decide. */
export function areTied({ win_chance_loss }: MoveAdvice): boolean {
  return win_chance_loss === 0;
}

/** Whether it is not shown to be worse than that move. */
export function isClose(row: MoveAdvice): boolean {
  return (areTied(row) ? row.loss_low! : row.win_chance_loss_low!) <= 0;
}

export function figureCells(row: MoveAdvice, isPicked: boolean): string[] {
  return [
    isSureWin(row) ? '100% (sure)' : estimateText(estimateIn(row, 'win_chance'), PERCENT),
    isPicked ? '' : estimateText(estimateIn(row, 'win_chance_loss'), PERCENT),
    estimateText(estimateIn(row, 'margin'), SIGNED),
    isPicked ? '' : estimateText(estimateIn(row, 'loss'), PLAIN),
  ];
}
