import type { Move } from './tiles.js';

/** An entry of `Round.turns` is `seat << 12 | action`, the action being a move or one of these. */
export const enum Action {
  Pass = 0,
  Draw = 1,
}

export function seatOfTurn(turn: number): number {
  return turn >> 12;
}

export function actionOfTurn(turn: number): Move | Action {
  return turn & 0xfff;
}
