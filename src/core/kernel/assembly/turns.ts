// The turn loop, which searches and matches share.
import { draw } from './boneyard';
import { hasBonuses } from './bonuses';
import { offerBranch } from './branches';
import { scoreLaying, scorePass } from './in-play';
import { all, get, input, isZero, keeps, maskOf } from './lanes';
import { restartLuck } from './luck';
import { Keeps, Lane } from './memory';
import { endPasses, noteLaying, notePass } from './notes';
import { choose } from './policies';
import { Event, Input } from './protocol';
import { endsAgree, handOf, lastToLay, lay, pass, playing, rowOf, seatAfter } from './rounds';
import { noteRepeats } from './scoring';
import { chooseAmongSpinners, holdsNoFit } from './spinner-policies';

function movesOnLeft(seat: i32): v128 {
  return v128.and(playing, rowOf(handOf(seat), get(Lane.Left)));
}

/** None where the right end offers nothing that the left does not, as just after an opening double. */
function movesOnRight(seat: i32, followsOpening: v128): v128 {
  let alike = endsAgree();
  if (input(Input.TellsCounts) | input(Input.TellsDoubles)) {
    const counts = v128.and(v128.xor(get(Lane.LeftWeight), get(Lane.RightWeight)), all(input(Input.TellsCounts)));
    const kinds = v128.and(v128.xor(get(Lane.LeftIsDouble), get(Lane.RightIsDouble)), all(input(Input.TellsDoubles)));
    alike = v128.and(alike, v128.or(isZero(v128.or(counts, kinds)), followsOpening));
  }
  return v128.and(v128.andnot(playing, alike), rowOf(handOf(seat), get(Lane.Right)));
}

/** Among spinners the two rows go unread, and the compiler drops them. */
function hasNoMove(seat: i32, onLeft: v128, onRight: v128): v128 {
  return SPINNERS ? holdsNoFit(seat) : isZero(v128.or(onLeft, onRight));
}

/** The seat's move in each lane, where all have one. */
export function chooseAt(seat: i32, followsOpening: v128): v128 {
  if (SPINNERS) return chooseAmongSpinners(seat, followsOpening, 0);
  return choose(seat, movesOnLeft(seat), movesOnRight(seat, followsOpening), 0);
}

/** What `playOn` comes to where seats only lay and pass. With fewer vectors to keep, it is much quicker. */
function layAndPass(seat: i32, move: v128, turn: i32): void {
  let lays = playing;
  while (true) {
    lay(seat, lays, move);
    if (!v128.any_true(playing)) return;
    seat = seatAfter(seat);
    const onLeft = movesOnLeft(seat);
    const onRight = v128.and(v128.andnot(playing, endsAgree()), rowOf(handOf(seat), get(Lane.Right)));
    const noMove = isZero(v128.or(onLeft, onRight));
    lays = v128.andnot(playing, noMove);
    pass(seat, v128.and(playing, noMove));
    move = choose(seat, onLeft, onRight, ++turn);
  }
}

/** The seat makes `move` as turn number `turn`, and every lane plays on to the end of its round. */
export function playOn(seat: i32, move: v128, turn: i32, opens: bool, branches: bool): void {
  const scoresLaying = (input(Input.CountScores) | input(Input.PassBonus)) !== 0 || hasBonuses(Event.Lay);
  const scoresPasses = hasBonuses(Event.Pass);
  const doesMore = scoresLaying || scoresPasses || (input(Input.Draws) | input(Input.OpeningPassBonus)) !== 0;
  if (!SPINNERS && !doesMore && !branches && !keeps(~(Keeps.Rows | Keeps.Scores | Keeps.Round))) {
    return layAndPass(seat, move, turn);
  }
  if (SPINNERS) restartLuck();
  let lays = playing;
  let oneTileLaid = maskOf(opens);
  while (true) {
    if (branches) offerBranch(seat, move, turn, opens);
    const laysAgain = v128.and(lays, i8x16.eq(lastToLay, all(seat)));
    if (keeps(Keeps.LastTile | Keeps.Past)) noteLaying(seat, lays, move, opens);
    lay(seat, lays, move);
    const laysOn = v128.and(lays, playing);
    if (scoresLaying) {
      noteRepeats(v128.andnot(laysAgain, playing));
      scoreLaying(seat, laysOn, v128.and(laysAgain, playing));
    }
    if (!v128.any_true(playing)) return;
    if (keeps(Keeps.Passes)) endPasses(seat, laysOn);
    seat = seatAfter(seat);
    let onLeft = movesOnLeft(seat);
    let onRight = movesOnRight(seat, oneTileLaid);
    if (input(Input.Draws) && draw(seat, v128.and(playing, hasNoMove(seat, onLeft, onRight)))) {
      onLeft = movesOnLeft(seat);
      onRight = movesOnRight(seat, oneTileLaid);
    }
    const noMove = hasNoMove(seat, onLeft, onRight);
    const passes = v128.and(playing, noMove);
    pass(seat, passes);
    if (keeps(Keeps.Passes | Keeps.Past)) notePass(seat, passes);
    if (scoresPasses || (opens && input(Input.OpeningPassBonus) > 0)) scorePass(seat, v128.and(passes, playing), opens);
    opens = false;
    lays = v128.xor(noMove, maskOf(true));
    turn++;
    move = SPINNERS ? chooseAmongSpinners(seat, oneTileLaid, turn) : choose(seat, onLeft, onRight, turn);
    oneTileLaid = v128.and(oneTileLaid, noMove);
  }
}
