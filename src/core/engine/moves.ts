import { lowestBit, rowOf, type Hands } from './hands.js';
import type { Layout } from './layout.js';
import { numberOf, type End, type Move } from './tiles.js';

/** By row: how many bits it has, then the places of its lowest three, four bits each. */
const ROW_HEADS = new Uint16Array(1 << 13);
for (let row = 1; row < ROW_HEADS.length; row++) {
  const rest = ROW_HEADS[row & (row - 1)];
  ROW_HEADS[row] = ((rest >> 4) << 8) | (lowestBit(row) << 4) | ((rest & 15) + 1);
}

/** Appends a row's moves. The first three are written whether or not they exist, as a loop's exit would mispredict. */
function listRow(moves: Int32Array, listed: number, end: End, row: number): number {
  const head = ROW_HEADS[row];
  const onEnd: Move = end << 4;
  moves[listed] = onEnd | ((head >> 4) & 15);
  moves[listed + 1] = onEnd | ((head >> 8) & 15);
  moves[listed + 2] = onEnd | (head >> 12);
  if ((head & 15) > 3) listLongRow(moves, listed, onEnd, row);
  return listed + (head & 15);
}

function listLongRow(moves: Int32Array, listed: number, onEnd: Move, row: number): void {
  for (; row !== 0; row &= row - 1) moves[listed++] = onEnd | lowestBit(row);
}

/** Two calls of `listRow`, from place `at`, spelled out so that V8 inlines it all. Returns how many moves there are. */
export function listTwoRows(
  moves: Int32Array,
  at: number,
  left: End,
  onLeft: number,
  right: End,
  onRight: number,
): number {
  const leftHead = ROW_HEADS[onLeft];
  const rightHead = ROW_HEADS[onRight];
  const next = (at + (leftHead & 15)) | 0;
  if (((leftHead | rightHead) & 12) !== 0) {
    listLongRow(moves, at, left << 4, onLeft);
    listLongRow(moves, next, right << 4, onRight);
  } else {
    moves[at] = (left << 4) | ((leftHead >> 4) & 15);
    moves[at + 1] = (left << 4) | ((leftHead >> 8) & 15);
    moves[at + 2] = (left << 4) | (leftHead >> 12);
    moves[next] = (right << 4) | ((rightHead >> 4) & 15);
    moves[next + 1] = (right << 4) | ((rightHead >> 8) & 15);
    moves[next + 2] = (right << 4) | (rightHead >> 12);
  }
  return (leftHead & 15) + (rightHead & 15);
}

/** Lists the moves on the layout's first `endCount` ends, end by end, and returns how many there are. */
export function listMoves(moves: Int32Array, hands: Hands, seat: number, { ends }: Layout, endCount: number): number {
  let listed = 0;
  for (let slot = 0; slot < endCount; slot++) {
    const end = ends[slot];
    let first = 0;
    while (ends[first] !== end) first++;
    if (first === slot) listed = listRow(moves, listed, end, rowOf(hands, seat, numberOf(end)));
  }
  return listed;
}
