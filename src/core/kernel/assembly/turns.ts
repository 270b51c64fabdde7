// The turn loop, which searches and matches share.
import { draw } from './boneyard';
import { noteLaying } from './facts';
import { all, input, isZero, maskOf } from './lanes';
import { choose } from './policies';
import { Input } from './protocol';
import { scoreLaying, scoreOpeningPass } from './scoring';
import {
  handOf,
  lastToLay,
  lay,
  left,
  leftIsDouble,
  leftWeight,
  pass,
  playing,
  right,
  rightIsDouble,
  rightWeight,
  rowOf,
  seatAfter,
} from './rounds';

function movesOnLeft(seat: i32): v128 {
  return v128.and(playing, rowOf(handOf(seat), left));
}

/** None where the right end offers nothing that the left does not, as just after an opening double. */
function movesOnRight(seat: i32, followsOpening: v128): v128 {
  const differ = v128.or(v128.xor(leftWeight, rightWeight), v128.xor(leftIsDouble, rightIsDouble));
  const alike = v128.and(i8x16.eq(left, right), v128.or(isZero(differ), followsOpening));
  return v128.and(v128.andnot(playing, alike), rowOf(handOf(seat), right));
}

/** The seat makes `move` as turn number `turn`, and every lane plays on to the end of its round. */
export function playOn(seat: i32, move: v128, turn: i32, opens: bool): void {
  const scoresInPlay = (input(Input.CountScores) | input(Input.PassBonus)) !== 0;
  let mayEarnOpeningPass = opens && input(Input.OpeningPassBonus) > 0;
  let lays = playing;
  let oneTileLaid = maskOf(opens);
  while (true) {
    const laysAgain = v128.and(lays, i8x16.eq(lastToLay, all(seat)));
    if (input(Input.Named)) noteLaying(seat, lays, move);
    lay(seat, lays, move);
    if (scoresInPlay) scoreLaying(seat, lays, laysAgain);
    if (!v128.any_true(playing)) return;
    const previous = seat;
    seat = seatAfter(seat);
    let onLeft = movesOnLeft(seat);
    let onRight = movesOnRight(seat, oneTileLaid);
    if (input(Input.Draws) && draw(seat, v128.and(playing, isZero(v128.or(onLeft, onRight))))) {
      onLeft = movesOnLeft(seat);
      onRight = movesOnRight(seat, oneTileLaid);
    }
    const noMove = isZero(v128.or(onLeft, onRight));
    const passes = v128.and(playing, noMove);
    pass(seat, passes);
    if (mayEarnOpeningPass) scoreOpeningPass(previous, passes);
    mayEarnOpeningPass = false;
    lays = v128.xor(noMove, maskOf(true));
    oneTileLaid = v128.and(oneTileLaid, noMove);
    move = choose(seat, onLeft, onRight, ++turn);
  }
}
