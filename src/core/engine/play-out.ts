import { Fact } from '../rules/payouts.js';
import { rowForLaying } from './bonuses.js';
import { countBits, nthBit, Word } from './hands.js';
import { weightOf } from './layout.js';
import { listTwoRows } from './moves.js';
import { Source } from './outcome.js';
import { Beat } from './pulse.js';
import type { Random } from './random.js';
import { Part, type Round } from './round.js';
import { Action } from './turn.js';
import { EndKind, type End, type Move } from './tiles.js';

/** Who makes the choices of a round. */
export interface Choosers<View = unknown> {
  /** By seat. Each is asked only when it has several moves. */
  readonly bots: readonly { choose(view: View, random: Random): Move }[];
  readonly streams: readonly Random[];
  readonly view: View;
  /** A bit for each seat whose bot plays move `random.int(moveCount)` and does no more, and so need not be asked. */
  readonly randomSeats?: number;
  /** Throws, since the seat to move chose this, which is not a legal move. */
  refuse(move: unknown): never;
}

/** All ones when two small whole numbers are equal, and otherwise 0. */
const maskIfEqual = (a: number, b: number): number => ((a ^ b) - 1) >> 31;

/** The move that a bit of two rows stands for, the right end's row being 16 bits up. */
const moveOfBit = (bit: number, left: End, right: End): Move =>
  ((left ^ ((left ^ right) & ((15 - bit) >> 31))) << 4) | (bit & 15);

function writeBack(round: Round, seat: number, lastToLay: number, turnCount: number): void {
  round.seat = seat;
  round.lastToLay = lastToLay;
  round.turnCount = turnCount;
}

/**
 * The player plays on a layout that will only ever have two ends, up to the first turn that may earn a bonus or end the
 * round, and returns that turn unplayed. The turns before it do what `Round` would, in local variables and with as few
 * calls and unpredictable branches as can be: nearly every turn of the plain engine is played here.
 */
function twoEndsPlayer(round: Round): <View>(choosers: Choosers<View>) => Move | Action {
  return (choosers) => {
    const { words, setup } = round;
    const { players, draws, scoresPasses, scoresInPlay, onLay, passBonus, multiple, keepsCount, keepsDoubles } = setup;
    const { bots, streams, view, randomSeats = 0 } = choosers;
    let { seat, lastToLay, turnCount } = round;
    let left = words[Part.Ends];
    let right = words[Part.Ends + 1];
    let action: Move | Action;
    for (;;) {
      const hand = seat << 4;
      const onLeft = words[hand | (left & 15)];
      const onRight = words[hand | (right & 15)] & ~maskIfEqual(left, right);
      const fitting = onLeft | (onRight << 16);
      if (fitting === 0) {
        const numbers = (1 << (left & 15)) | (1 << (right & 15));
        if (draws && round.canDraw) {
          round.takeTile(seat, numbers);
          words[Part.Turns + turnCount++] = (seat << 12) | Action.Draw;
          continue;
        }
        action = Action.Pass;
        if (scoresPasses || seat === lastToLay) break;
        words[hand | Word.Lacks] |= numbers;
        round.idleTurns++;
      } else {
        if ((fitting & (fitting - 1)) === 0) {
          action = moveOfBit(31 - Math.clz32(fitting), left, right);
        } else if (((randomSeats >> seat) & 1) !== 0) {
          action = moveOfBit(nthBit(fitting, streams[seat].int(countBits(onLeft) + countBits(onRight))), left, right);
        } else {
          writeBack(round, seat, lastToLay, turnCount);
          round.moveCount = listTwoRows(words, Part.Moves, left, onLeft, right, onRight);
          round.pulse[Beat.Call] = (turnCount << 3) | seat;
          const move = bots[seat].choose(view, streams[seat]);
          action = typeof move === 'number' ? move | 0 : 0;
          const end = action >>> 4;
          const onEnd = (onLeft & maskIfEqual(end, left)) | (onRight & maskIfEqual(end, right));
          if (move !== action || ((onEnd >> (action & 15)) & 1) === 0) choosers.refuse(move);
        }

        const covered = (action >> 4) & 15;
        const opened = action & 15;
        const load = (words[hand | Word.Load] - (((covered + opened) << 8) | 1)) | 0;
        if (load === 0) break;
        const leaves = keepsCount || keepsDoubles ? setup.endLeftBy[action & 255] : (EndKind.Plain << 4) | opened;
        if (scoresInPlay) {
          const count = weightOf(leaves) + weightOf(left ^ right ^ (action >> 4));
          const side = seat & setup.sideMask;
          let row = 0;
          if (onLay?.named === 1 << Fact.count) {
            row = onLay.rowForCount(count);
          } else if (onLay) {
            writeBack(round, seat, lastToLay, turnCount);
            row = rowForLaying(round, onLay, action);
          }
          const points = setup.countPoints[count] + (onLay ? onLay.rows[row] : 0);
          if ((passBonus > 0 && seat === lastToLay) || round.outcome.scores[side] + points >= setup.target) break;
          if (multiple > 0) round.outcome.add(side, Source.Count, setup.countPoints[count]);
          if (onLay) round.outcome.addRow(side, onLay, row);
        }
        words[hand | covered] &= ~(1 << opened);
        words[hand | opened] &= ~(1 << covered);
        words[hand | Word.Load] = load;
        words[hand | Word.Opened] |= 1 << opened;
        const coversLeft = maskIfEqual(action >> 4, left);
        left ^= (left ^ leaves) & coversLeft;
        right ^= (right ^ leaves) & ~coversLeft;
        words[Part.Ends] = left;
        words[Part.Ends + 1] = right;
        lastToLay = seat;
      }
      words[(Part.Turns + turnCount) | 0] = (seat << 12) | action;
      turnCount = (turnCount + 1) | 0;
      seat = (seat + 1) & ((seat + 1 - players) >> 31);
    }
    writeBack(round, seat, lastToLay, turnCount);
    return action;
  };
}

let latest: { readonly round: Round; readonly play: ReturnType<typeof twoEndsPlayer> } | undefined;

/** While a thread has made only one player, V8 compiles its round, words and rules into it as constants. */
function playTwoEnds<View>(round: Round, choosers: Choosers<View>): Move | Action {
  if (latest?.round !== round) latest = { round, play: twoEndsPlayer(round) };
  return latest.play(choosers);
}

/** The move of the seat to move, or `Pass` when it has none. */
function nextAction<View>(round: Round, choosers: Choosers<View>): Move | Action {
  const moveCount = round.findMoves();
  if (moveCount < 2) return moveCount === 0 ? Action.Pass : round.moves[0];
  round.pulse[Beat.Call] = (round.turnCount << 3) | round.seat;
  const move = choosers.bots[round.seat].choose(choosers.view, choosers.streams[round.seat]);
  return round.isLegal(move) ? move : choosers.refuse(move);
}

/** Plays a round to its end, from between any two turns. */
export function playOut<View>(round: Round, choosers: Choosers<View>): void {
  const { spinners, keepsCount, keepsDoubles, tileCount } = round.setup;
  // Where ends have kinds, an opening double's two sides differ until one is covered.
  const twoEndsFrom = spinners > 0 ? tileCount : keepsCount || keepsDoubles ? 2 : 1;
  while (!round.over) {
    const action = round.tilesLaid >= twoEndsFrom ? playTwoEnds(round, choosers) : nextAction(round, choosers);
    if (action === Action.Pass) round.drawOrPass();
    else round.lay(action);
  }
  round.moveCount = 0;
}
