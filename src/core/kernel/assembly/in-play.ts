// The points that are scored before a round's last turn: the count, the pass bonuses, and users' bonuses.
import { earnedBy, firstBonus, hasBonuses, payoutsOf, workOut } from './bonuses';
import { all, get, input, lookUp, narrowed, pick, quarterOf, set } from './lanes';
import { Event, Input } from './protocol';
import { endsAgree, endsCount, lastToLay, scoresOf, sideCount, sideOf, stop } from './rounds';

export const NOBODY = 255;

/** More than the ends can count. */
const COUNTS = SPINNERS ? 96 : 32;
const COUNT_POINTS = memory.data(96, 16);

// What a match needs to know of these points, by lane.
/** By side, how many pass bonuses it has earned. */
export const PASS_BONUSES = memory.data(8 * 16, 16);
/** How many times over the opener has earned the opening pass bonus. */
export const OPENING_PASSES = memory.data(16, 16);
/** The first side to be seen with half the target, or `NOBODY`. */
export const HALFWAY = memory.data(16, 16);

export function readCountPoints(): void {
  for (let count = 0; count < COUNTS; count++) store<u8>(COUNT_POINTS + count, input(Input.CountPoints + count));
}

export function endsPoints(): v128 {
  const count = endsCount();
  let points = v128.or(lookUp(COUNT_POINTS, count), lookUp(COUNT_POINTS + 16, i8x16.sub(count, all(16))));
  for (let from = 32; SPINNERS && from < COUNTS && v128.any_true(i8x16.ge_s(count, all(from))); from += 16) {
    points = v128.or(points, lookUp(COUNT_POINTS + from, i8x16.sub(count, all(from))));
  }
  return points;
}

/** The lanes whose score is at least `goal`. */
function reach(goal: i32, a: v128, b: v128, c: v128, d: v128): v128 {
  const below = i32x4.splat(goal - 1);
  return narrowed(i32x4.gt_s(a, below), i32x4.gt_s(b, below), i32x4.gt_s(c, below), i32x4.gt_s(d, below));
}

/** Gives a side these scores. A lane that reaches the target stops. */
function raiseTo(side: i32, a: v128, b: v128, c: v128, d: v128): void {
  const scores = scoresOf(side);
  set(scores, a);
  set(scores + 16, b);
  set(scores + 32, c);
  set(scores + 48, d);
  stop(reach(input(Input.Target), a, b, c, d));
  const halfway = get(HALFWAY);
  const isFirst = v128.and(reach((input(Input.Target) + 1) >> 1, a, b, c, d), i8x16.eq(halfway, all(NOBODY)));
  set(HALFWAY, pick(isFirst, all(side), halfway));
}

/** Four lanes of a side's score, were it given `count` and so many `times` the `points`. */
function raised(side: i32, quarter: i32, count: v128, times: v128, points: i32): v128 {
  const score = i32x4.add(get(scoresOf(side) + quarter * 16), quarterOf(count, quarter));
  return points === 0 ? score : i32x4.add(score, i32x4.mul(quarterOf(times, quarter), i32x4.splat(points)));
}

function addPayouts(to: usize, bonus: i32, lanes: v128): void {
  const payouts = payoutsOf(bonus);
  set(to, i32x4.add(get(to), v128.and(get(payouts), quarterOf(lanes, 0))));
  set(to + 16, i32x4.add(get(to + 16), v128.and(get(payouts + 16), quarterOf(lanes, 1))));
  set(to + 32, i32x4.add(get(to + 32), v128.and(get(payouts + 32), quarterOf(lanes, 2))));
  set(to + 48, i32x4.add(get(to + 48), v128.and(get(payouts + 48), quarterOf(lanes, 3))));
}

function unlessVoid(side: i32, quarter: i32, keeps: v128, score: v128): v128 {
  return pick(quarterOf(keeps, quarter), score, get(scoresOf(side) + quarter * 16));
}

/**
 * Gives a side a turn's points: `count`, `times` the `points`, and the bonuses of `event`, which have been worked out
 * for these `lanes`. Returns the lanes where it keeps them, which under finish=exact may be fewer.
 */
function scoreTurn(side: i32, event: Event, lanes: v128, count: v128, times: v128, points: i32): v128 {
  let a = raised(side, 0, count, times, points);
  let b = raised(side, 1, count, times, points);
  let c = raised(side, 2, count, times, points);
  let d = raised(side, 3, count, times, points);
  const end = firstBonus(event + 1);
  for (let bonus = firstBonus(event); bonus < end; bonus++) {
    a = i32x4.add(a, get(payoutsOf(bonus)));
    b = i32x4.add(b, get(payoutsOf(bonus) + 16));
    c = i32x4.add(c, get(payoutsOf(bonus) + 32));
    d = i32x4.add(d, get(payoutsOf(bonus) + 48));
  }
  if (input(Input.FinishesExactly)) {
    lanes = v128.andnot(lanes, reach(input(Input.Target) + 1, a, b, c, d));
    a = unlessVoid(side, 0, lanes, a);
    b = unlessVoid(side, 1, lanes, b);
    c = unlessVoid(side, 2, lanes, c);
    d = unlessVoid(side, 3, lanes, d);
  }
  for (let bonus = firstBonus(event); bonus < end; bonus++) addPayouts(earnedBy(side, bonus), bonus, lanes);
  raiseTo(side, a, b, c, d);
  return lanes;
}

/** Scores the tile that the seat has just laid in the lanes of `lays`, in none of which it was the last. */
export function scoreLaying(seat: i32, lays: v128, laysAgain: v128): void {
  const side = sideOf(seat);
  if (hasBonuses(Event.Lay)) workOut(Event.Lay, lays, all(side));
  const count = input(Input.CountScores) ? v128.and(lays, endsPoints()) : all(0);
  const kept = scoreTurn(side, Event.Lay, lays, count, i8x16.abs(laysAgain), input(Input.PassBonus));
  if (input(Input.PassBonus) === 0) return;
  set(PASS_BONUSES + side * 16, i8x16.sub(get(PASS_BONUSES + side * 16), v128.and(laysAgain, kept)));
}

/** Scores the seat's pass in the lanes of `passes`, in none of which it blocks the round. */
export function scorePass(seat: i32, passes: v128, followsOpening: bool): void {
  const lastSide = v128.and(lastToLay, all(input(Input.Teams) ? 1 : 7));
  const points = followsOpening ? input(Input.OpeningPassBonus) : 0;
  for (let side = 0; side < sideCount(); side++) {
    const paid = v128.and(passes, i8x16.eq(lastSide, all(side)));
    if (side === sideOf(seat) || !v128.any_true(paid)) continue;
    if (hasBonuses(Event.Pass)) workOut(Event.Pass, paid, all(side));
    const times = v128.and(paid, i8x16.add(all(2), endsAgree()));
    const kept = scoreTurn(side, Event.Pass, paid, all(0), times, points);
    if (followsOpening) set(OPENING_PASSES, v128.and(times, kept));
  }
}
