// The plain code lists the left end's moves and then the right's, lowest first. Ties are broken in that same order.
import {
  all,
  countBits,
  dropLowestBit,
  get,
  highestBit,
  highNibble,
  input,
  isZero,
  lowestBit,
  lowNibble,
  maskOf,
  narrowed,
  pick,
  set,
} from './lanes';
import { chooseAmong, choosesFirst } from './luck';
import { Address, Lane, Listed } from './memory';
import { Input, LanePolicy, Routine, Size } from './protocol';
import { prepareOpening } from './rounds';

/** By player, the weights that its routine takes. The host fills them in. */
export const WEIGHTS = memory.data(Size.MatchSeats * Size.WeightWords * 4, 16);

/** Two bits for each seat, which say who plays it. */
let lineUp = 0;

export function seatPlayers(players: i32): void {
  lineUp = players;
}

function playerAt(seat: i32): i32 {
  return (lineUp >> (seat * 2)) & 3;
}

function policyAt(seat: i32): i32 {
  return input(Input.Policies + playerAt(seat));
}

function moveOf(coversLeft: v128, opened: v128): v128 {
  return v128.or(opened, v128.andnot(all(Listed.OnRight), coversLeft));
}

function random(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftCount = countBits(onLeft);
  const chosen = chooseAmong(i8x16.add(leftCount, countBits(onRight)), seat, turn);
  const coversLeft = i8x16.lt_s(chosen, leftCount);
  const skipped = i8x16.sub(chosen, v128.andnot(leftCount, coversLeft));
  let row = pick(coversLeft, onLeft, onRight);
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(0))), i8x16.gt_s(skipped, all(1)));
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(2))), i8x16.gt_s(skipped, all(3)));
  row = dropLowestBit(dropLowestBit(row, i8x16.gt_s(skipped, all(4))), i8x16.gt_s(skipped, all(5)));
  return moveOf(coversLeft, lowestBit(row));
}

function pipDump(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const leftBest = highestBit(onLeft);
  const rightBest = highestBit(onRight);
  // An end with no move weighs -1.
  const leftPips = v128.or(i8x16.add(get(Lane.Left), leftBest), isZero(onLeft));
  const rightPips = v128.or(i8x16.add(get(Lane.Right), rightBest), isZero(onRight));
  const tied = v128.andnot(i8x16.eq(leftPips, rightPips), isZero(onLeft));
  const coversLeft = i8x16.gt_s(i8x16.sub(leftPips, choosesFirst(tied, seat, turn)), rightPips);
  return moveOf(coversLeft, pick(coversLeft, leftBest, rightBest));
}

/** Has the seat's routine score the moves listed from `place` up to `end`. */
function weigh(seat: i32, place: usize, end: usize): void {
  const player = playerAt(seat);
  call_indirect<void>(Routine.Players + player, seat, WEIGHTS + player * Size.WeightWords * 4, place, end);
}

/** Of the moves listed before `end`, leaves live only those with the top score. */
function keepBest(end: usize): void {
  let a = get(Address.Moves + Listed.Scores);
  let b = get(Address.Moves + Listed.Scores + 16);
  let c = get(Address.Moves + Listed.Scores + 32);
  let d = get(Address.Moves + Listed.Scores + 48);
  for (let place: usize = Address.Moves + Listed.Length; place < end; place += Listed.Length) {
    a = i32x4.max_s(a, load<v128>(place, Listed.Scores));
    b = i32x4.max_s(b, load<v128>(place, Listed.Scores + 16));
    c = i32x4.max_s(c, load<v128>(place, Listed.Scores + 32));
    d = i32x4.max_s(d, load<v128>(place, Listed.Scores + 48));
  }
  for (let place: usize = Address.Moves; place < end; place += Listed.Length) {
    const isTop = narrowed(
      i32x4.eq(a, load<v128>(place, Listed.Scores)),
      i32x4.eq(b, load<v128>(place, Listed.Scores + 16)),
      i32x4.eq(c, load<v128>(place, Listed.Scores + 32)),
      i32x4.eq(d, load<v128>(place, Listed.Scores + 48)),
    );
    store<v128>(place, v128.and(isTop, load<v128>(place, Listed.IsLive)), Listed.IsLive);
  }
}

/** One of the live moves listed before `end`, by lot. */
function drawLive(end: usize, seat: i32, turn: i32): v128 {
  let ties = all(0);
  for (let place: usize = Address.Moves; place < end; place += Listed.Length) {
    ties = i8x16.sub(ties, load<v128>(place, Listed.IsLive));
  }
  let move = all(0);
  let skip = v128.any_true(i8x16.gt_s(ties, all(1))) ? chooseAmong(ties, seat, turn) : all(0);
  for (let place: usize = Address.Moves; place < end; place += Listed.Length) {
    const isLive = load<v128>(place, Listed.IsLive);
    move = v128.or(move, v128.and(v128.and(isLive, isZero(skip)), load<v128>(place, Listed.Move)));
    skip = i8x16.add(skip, isLive);
  }
  return move;
}

/** Lists each lane's moves, and returns the list's end. A lane with no more repeats its last, which changes no top score. */
function listMoves(onLeft: v128, onRight: v128): usize {
  let end: usize = Address.Moves;
  let move = all(0);
  for (let unlisted = v128.or(onLeft, onRight); v128.any_true(unlisted); end += Listed.Length) {
    const coversLeft = i8x16.gt_s(onLeft, all(0));
    const isLive = i8x16.gt_s(unlisted, all(0));
    move = pick(isLive, moveOf(coversLeft, lowestBit(pick(coversLeft, onLeft, onRight))), move);
    store<v128>(end, move, Listed.Move);
    store<v128>(end, isLive, Listed.IsLive);
    onRight = dropLowestBit(onRight, v128.not(coversLeft));
    onLeft = dropLowestBit(onLeft, coversLeft);
    unlisted = v128.or(onLeft, onRight);
  }
  return end;
}

function byLines(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  const end = listMoves(onLeft, onRight);
  if (end <= <usize>(Address.Moves + Listed.Length)) return get(Address.Moves + Listed.Move);
  weigh(seat, Address.Moves, end);
  keepBest(end);
  return drawLive(end, seat, turn);
}

/** The seat's move in each lane, from the rows of its tiles that fit each end. */
export function choose(seat: i32, onLeft: v128, onRight: v128, turn: i32): v128 {
  if (policyAt(seat) === LanePolicy.PipDump) return pipDump(seat, onLeft, onRight, turn);
  if (policyAt(seat) === LanePolicy.Random) return random(seat, onLeft, onRight, turn);
  return byLines(seat, onLeft, onRight, turn);
}

function pipsOf(tile: v128): v128 {
  return i8x16.add(highNibble(tile), lowNibble(tile));
}

/** The tile that seat 0 opens with. `dealt` has a vector for each of its tiles, in the order of the deal. */
export function chooseOpening(dealt: usize): v128 {
  const policy = policyAt(0);
  const tiles = input(Input.HandSize);
  let most = all(0);
  for (let held = 0; held < tiles && policy === LanePolicy.PipDump; held++) {
    most = i8x16.max_s(most, pipsOf(get(dealt + held * 16)));
  }
  set(Lane.Opens, maskOf(true));
  let end: usize = Address.Moves;
  for (let held = 0; held < tiles; held++, end += Listed.Length) {
    const tile = get(dealt + held * 16);
    if (policy === LanePolicy.Lines) {
      // Each opening tile brings its own ends, so each is weighed alone.
      store<v128>(end, prepareOpening(highNibble(tile), lowNibble(tile)), Listed.Move);
      weigh(0, end, end + Listed.Length);
    }
    store<v128>(end, tile, Listed.Move);
    store<v128>(end, policy === LanePolicy.PipDump ? i8x16.eq(pipsOf(tile), most) : maskOf(true), Listed.IsLive);
  }
  set(Lane.Opens, maskOf(false));
  if (policy === LanePolicy.Lines) keepBest(end);
  return drawLive(end, 0, 0);
}
