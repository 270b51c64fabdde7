import { Word } from './hands.js';
import { listRow } from './moves.js';
import { Action, Part, type Round } from './round.js';
import { EndKind, type Move } from './tiles.js';

/** Makes the choices of a round. */
export interface Chooser {
  /** The move of the seat to move, which has several. */
  choose(): Move;
  /** Throws, since `choose` gave this, which is not a legal move. */
  refuse(move: unknown): never;
}

/** All ones or all zeros. Negating would give -0, and V8 would then work in floating point. */
const maskIf = (condition: boolean): number => (+condition << 31) >> 31;

/**
 * Plays on a layout that will only ever have two ends, up to and including the first turn that draws, scores or ends
 * the round. The turns before it do what `Round` would, with as few calls and unpredictable branches as can be:
 * nearly every turn of a study is played here.
 */
function playTwoEnds(round: Round, chooser: Chooser): void {
  const { words, setup } = round;
  const { players } = setup;
  let { seat, turnCount } = round;
  let left = words[Part.Ends];
  let right = words[Part.Ends + 1];
  for (;;) {
    const hand = seat << 4;
    const onLeft = words[hand | (left & 15)];
    const onRight = words[hand | (right & 15)] & maskIf(left !== right);
    const fitting = onLeft | (onRight << 16);
    let action: Move | Action = Action.Pass;
    if (fitting === 0) {
      if (!setup.passesQuietly || seat === round.lastToLay) return round.drawOrPass();
      words[hand | Word.Lacks] |= (1 << (left & 15)) | (1 << (right & 15));
      round.idleTurns++;
    } else {
      const bit = 31 - Math.clz32(fitting);
      action = ((left ^ ((left ^ right) & maskIf(bit > 15))) << 4) | (bit & 15);
      if (fitting !== 1 << bit) {
        round.moveCount = listRow(words, listRow(words, Part.Moves, left, onLeft), right, onRight) - Part.Moves;
        const move = chooser.choose();
        action = move | 0;
        const onEnd = (onLeft & maskIf(action >> 4 === left)) | (onRight & maskIf(action >> 4 === right));
        if (move !== action || ((onEnd >> (action & 15)) & 1) === 0) chooser.refuse(move);
      }

      const covered = (action >> 4) & 15;
      const opened = action & 15;
      const load = (words[hand | Word.Load] - (((covered + opened) << 8) | 1)) | 0;
      if (load === 0) return round.lay(action);
      let end = (EndKind.Plain << 4) | opened;
      if (setup.scoresInPlay) {
        if (round.pointsFor(action) > 0) return round.lay(action);
        end = setup.endLeftBy[action & 255];
      }
      words[hand | covered] &= ~(1 << opened);
      words[hand | opened] &= ~(1 << covered);
      words[hand | Word.Load] = load;
      words[hand | Word.Opened] |= 1 << opened;
      const coversLeft = maskIf(action >> 4 === left);
      words[Part.Ends] = left = left ^ ((left ^ end) & coversLeft);
      words[Part.Ends + 1] = right = right ^ ((right ^ end) & ~coversLeft);
      round.lastToLay = seat;
    }
    words[(Part.Turns + turnCount) | 0] = (seat << 12) | action;
    round.turnCount = turnCount = (turnCount + 1) | 0;
    round.seat = seat = (seat + 1) & ((seat + 1 - players) >> 31);
  }
}

/** Plays a round to its end, from between any two turns. */
export function playOut(round: Round, chooser: Chooser): void {
  const { spinners, multiple } = round.setup;
  // Where the ends score, an opening double's two sides differ until one is covered.
  const twoEndsFrom = spinners > 0 ? round.setup.tileCount : multiple > 0 ? 2 : 1;
  while (!round.over) {
    if (round.tilesLaid >= twoEndsFrom) {
      playTwoEnds(round, chooser);
    } else if (round.findMoves() === 0) {
      round.drawOrPass();
    } else {
      const move = round.moveCount === 1 ? round.moves[0] : chooser.choose();
      if (!round.isLegal(move)) chooser.refuse(move);
      round.lay(move);
    }
  }
  round.moveCount = 0;
}
