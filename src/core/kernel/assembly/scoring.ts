// The engine's scoring, for 16 rounds at once. What the rules pay comes in the host's tables.
import { all, input, lookUp, maskOf, pick } from './lanes';
import { Award, BlockWinner, Finish, Input } from './protocol';
import {
  finish,
  handOf,
  lastMove,
  lastToLay,
  left,
  leftWeight,
  ON_RIGHT,
  right,
  rightWeight,
  playing,
  scoresOf,
  seatAfter,
  sideCount,
  sideOf,
  Slot,
  stop,
} from './rounds';

export const NOBODY = 255;

const COUNT_POINTS = memory.data(32, 16);

// What a match needs to know of the points scored in play, by lane.
/** By side, how many pass bonuses it has earned. */
export const PASS_BONUSES = memory.data(8 * 16, 16);
/** How many times over the opener has earned the opening pass bonus. */
export const OPENING_PASSES = memory.data(16, 16);
/** The first side to be seen with half the target, or `NOBODY`. */
export const HALFWAY = memory.data(16, 16);

// What `judgeRounds` found, by lane. A round without a winner has side 0, and no pips.
// These two are also read eight bytes at a time, from any fourth lane.
export const FINISHES = memory.data(32, 16);
export const WINNERS = memory.data(32, 16);
const AWARDED_PIPS = memory.data(16, 16);
/** What a last tile's count scores, and 1 if it earns the pass bonus. They are paid with the round, or not at all. */
export const LAST_COUNTS = memory.data(16, 16);
export const LAST_REPEATS = memory.data(16, 16);

let wentOutAgain = i8x16.splat(0);

export function readCountPoints(): void {
  for (let count = 0; count < 32; count++) store<u8>(COUNT_POINTS + count, input(Input.CountPoints + count));
}

export function countPoints(count: v128): v128 {
  return v128.or(lookUp(COUNT_POINTS, count), lookUp(COUNT_POINTS + 16, i8x16.sub(count, all(16))));
}

function endsPoints(): v128 {
  return countPoints(i8x16.add(leftWeight, rightWeight));
}

function addToFour(address: usize, times: v128, points: v128): v128 {
  const total = i32x4.add(load<v128>(address), i32x4.mul(times, points));
  store<v128>(address, total);
  return total;
}

/** The lanes whose score, given four at a time, is at least `goal`. */
function reach(goal: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  const below = i32x4.splat(goal - 1);
  return i8x16.narrow_i16x8_s(
    i16x8.narrow_i32x4_s(i32x4.gt_s(a, below), i32x4.gt_s(b, below)),
    i16x8.narrow_i32x4_s(i32x4.gt_s(c, below), i32x4.gt_s(d, below)),
  );
}

/** Gives a side `points`, as many `times` as each lane says. A lane that reaches the target stops. */
function scoreInPlay(side: i32, times: v128, points: i32): void {
  const scores = scoresOf(side);
  const each = i32x4.splat(points);
  const first = i16x8.extend_low_i8x16_u(times);
  const second = i16x8.extend_high_i8x16_u(times);
  const a = addToFour(scores, i32x4.extend_low_i16x8_u(first), each);
  const b = addToFour(scores + 16, i32x4.extend_high_i16x8_u(first), each);
  const c = addToFour(scores + 32, i32x4.extend_low_i16x8_u(second), each);
  const d = addToFour(scores + 48, i32x4.extend_high_i16x8_u(second), each);
  stop(reach(input(Input.Target), a, b, c, d));
  const halfway = load<v128>(HALFWAY);
  const isFirst = v128.and(reach((input(Input.Target) + 1) >> 1, a, b, c, d), i8x16.eq(halfway, all(NOBODY)));
  store<v128>(HALFWAY, pick(isFirst, all(side), halfway));
}

/** Scores the tile that the seat has just laid in the lanes of `lays`, unless it was the last. */
export function scoreLaying(seat: i32, lays: v128, laysAgain: v128): void {
  const side = sideOf(seat);
  wentOutAgain = v128.or(wentOutAgain, v128.andnot(laysAgain, playing));
  laysAgain = v128.and(laysAgain, playing);
  if (input(Input.CountScores)) scoreInPlay(side, v128.and(v128.and(lays, playing), endsPoints()), 1);
  if (input(Input.PassBonus) === 0) return;
  scoreInPlay(side, i8x16.abs(laysAgain), input(Input.PassBonus));
  store<v128>(PASS_BONUSES + side * 16, i8x16.sub(load<v128>(PASS_BONUSES + side * 16), laysAgain));
}

export function scoreOpeningPass(opener: i32, passes: v128): void {
  const times = v128.and(passes, i8x16.add(all(2), i8x16.eq(left, right)));
  scoreInPlay(sideOf(opener), times, input(Input.OpeningPassBonus));
  store<v128>(OPENING_PASSES, times);
}

function pipsOf(seat: i32): v128 {
  return load<v128>(handOf(seat) + Slot.Pips);
}

function sidePips(side: i32): v128 {
  return input(Input.Teams) ? i8x16.add(pipsOf(side), pipsOf(side + 2)) : pipsOf(side);
}

/** The figure that decides a blocked round. */
function blockPips(side: i32): v128 {
  return input(Input.Teams) && input(Input.BlockWinner) === BlockWinner.LightestPlayer
    ? i8x16.min_u(pipsOf(side), pipsOf(side + 2))
    : sidePips(side);
}

function blockerOrNext(blocker: v128, ifTied: v128): v128 {
  let own = all(0);
  let next = all(0);
  let nextSide = all(0);
  for (let seat = 0; seat < input(Input.Players); seat++) {
    const isBlocker = i8x16.eq(lastToLay, all(seat));
    own = pick(isBlocker, pipsOf(seat), own);
    next = pick(isBlocker, pipsOf(seatAfter(seat)), next);
    nextSide = pick(isBlocker, all(sideOf(seatAfter(seat))), nextSide);
  }
  return pick(i8x16.eq(own, next), ifTied, pick(i8x16.lt_u(own, next), blocker, nextSide));
}

function blockWinner(blocker: v128): v128 {
  const onATie = input(Input.BlockerWinsTies) ? blocker : all(NOBODY);
  if (input(Input.BlockWinner) === BlockWinner.BlockerOrNext) return blockerOrNext(blocker, onATie);
  let lowest = all(255);
  for (let side = 0; side < sideCount(); side++) lowest = i8x16.min_u(lowest, blockPips(side));
  let winner = all(0);
  let lightSides = all(0);
  let blockerIsLight = maskOf(false);
  for (let side = 0; side < sideCount(); side++) {
    const isLight = i8x16.eq(blockPips(side), lowest);
    winner = pick(isLight, all(side), winner);
    lightSides = i8x16.sub(lightSides, isLight);
    blockerIsLight = v128.or(blockerIsLight, v128.and(isLight, i8x16.eq(blocker, all(side))));
  }
  return pick(i8x16.eq(lightSides, all(1)), winner, pick(blockerIsLight, onATie, all(NOBODY)));
}

export function ownPips(winner: v128): v128 {
  let own = all(0);
  for (let side = 0; side < sideCount(); side++) own = pick(i8x16.eq(winner, all(side)), sidePips(side), own);
  return own;
}

export function totalPips(): v128 {
  let total = all(0);
  for (let seat = 0; seat < input(Input.Players); seat++) total = i8x16.add(total, pipsOf(seat));
  return total;
}

function awardedPips(winner: v128): v128 {
  if (input(Input.Award) === Award.None) return all(0);
  if (input(Input.Award) === Award.All) return totalPips();
  const own = ownPips(winner);
  const others = i8x16.sub(totalPips(), own);
  return input(Input.Award) === Award.Opponents ? others : i8x16.sub_sat_u(others, own);
}

/** `Out`, `Capicu` or `DoubleBlank`, for the lanes that went out. */
function wayOut(): v128 {
  const coversLeft = i8x16.lt_s(lastMove, all(ON_RIGHT));
  const opened = v128.and(lastMove, all(ON_RIGHT - 1));
  const covered = pick(coversLeft, left, right);
  const equalEnds = i8x16.eq(left, right);
  const onEqualEnds = v128.and(equalEnds, maskOf(input(Input.CapicuOnEqualEnds) !== 0));
  const fitsBoth = v128.or(i8x16.eq(pick(coversLeft, right, left), opened), onEqualEnds);
  const capicu = v128.andnot(fitsBoth, i8x16.eq(covered, opened));
  const spoilt = v128.andnot(equalEnds, maskOf(input(Input.DoubleBlankOnBothEnds) !== 0));
  const doubleBlank = v128.andnot(i8x16.eq(v128.or(covered, opened), all(0)), spoilt);
  return pick(capicu, all(Finish.Capicu), pick(doubleBlank, all(Finish.DoubleBlank), all(Finish.Out)));
}

/** Works out how each lane's round ended, who won it, and for which pips. */
export function judgeRounds(): void {
  const lastSide = v128.and(lastToLay, all(input(Input.Teams) ? 1 : 7));
  const winner = pick(i8x16.eq(finish, all(Finish.Block)), blockWinner(lastSide), lastSide);
  const tied = v128.and(i8x16.eq(finish, all(Finish.Block)), i8x16.eq(winner, all(NOBODY)));
  const unwon = v128.or(i8x16.eq(finish, all(Finish.Target)), tied);
  store<v128>(WINNERS, v128.andnot(winner, unwon));
  store<v128>(AWARDED_PIPS, v128.andnot(awardedPips(winner), unwon));
  store<v128>(LAST_COUNTS, v128.and(i8x16.eq(finish, all(Finish.Out)), endsPoints()));
  store<v128>(LAST_REPEATS, i8x16.abs(wentOutAgain));
  wentOutAgain = all(0);
  store<v128>(FINISHES, pick(i8x16.eq(finish, all(Finish.Out)), wayOut(), pick(tied, all(Finish.Tied), finish)));
}

export function awardIn(lane: i32): i32 {
  return input(Input.Awards + load<u8>(AWARDED_PIPS + lane));
}

/** The bonus for the way that the lane's round ended. */
export function bonusIn(lane: i32): i32 {
  return input(Input.Bonuses + load<u8>(FINISHES + lane));
}
