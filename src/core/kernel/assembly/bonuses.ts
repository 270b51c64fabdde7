// Works out users' bonuses for 16 finished rounds, by a program that ../bonus-program.ts has written.
import { Limit } from '../../language/facts';
import { widened, writeFact } from './facts';
import { all, input } from './lanes';
import { Finish, Input, Size, Step } from './protocol';
import { FINISHES } from './scoring';

/** A value has a word for each lane. */
const VALUE_BYTES = 64;

export const PROGRAM = memory.data(Size.OwnBonuses * Size.ProgramWords * 4, 16);
/** By bonus that can pay, its `Source`. */
export const BONUS_SOURCES = memory.data(Size.OwnBonuses * 4, 16);
const STACK = memory.data((Size.ProgramWords / 2) * VALUE_BYTES, 16);
const PAYOUTS = memory.data(Size.OwnBonuses * VALUE_BYTES, 16);

/** A double holds any step of two words exactly enough to round it down and to tell whether it is too large. */
function calculateTwo(step: i32, first: v128, second: v128): v128 {
  const a = f64x2.convert_low_i32x4_s(first);
  const b = f64x2.convert_low_i32x4_s(second);
  let result = f64x2.add(a, b);
  if (step === Step.Subtract) result = f64x2.sub(a, b);
  else if (step === Step.Multiply) result = f64x2.mul(a, b);
  else if (step !== Step.Add) result = f64x2.floor(f64x2.div(a, b));
  return i32x4.trunc_sat_f64x2_s_zero(result);
}

function calculate(step: i32, a: v128, b: v128): v128 {
  const high = calculateTwo(step, i64x2.shuffle(a, a, 1, 1), i64x2.shuffle(b, b, 1, 1));
  const result = i32x4.max_s(i64x2.shuffle(calculateTwo(step, a, b), high, 0, 2), i32x4.splat(-Limit.Step));
  if (step !== Step.Divide && step !== Step.Remainder) return result;
  return v128.andnot(step === Step.Divide ? result : i32x4.sub(a, i32x4.mul(b, result)), i32x4.eq(b, all(0)));
}

/** A mask of the lanes where a comparison, `and` or `or` holds. */
function test(step: i32, a: v128, b: v128): v128 {
  switch (step) {
    case Step.Equal:
      return i32x4.eq(a, b);
    case Step.Unequal:
      return i32x4.ne(a, b);
    case Step.Below:
      return i32x4.lt_s(a, b);
    case Step.AtMost:
      return i32x4.le_s(a, b);
    case Step.Above:
      return i32x4.gt_s(a, b);
    case Step.AtLeast:
      return i32x4.ge_s(a, b);
    case Step.And:
      return v128.and(i32x4.ne(a, all(0)), i32x4.ne(b, all(0)));
  }
  return i32x4.ne(v128.or(a, b), all(0));
}

/** Puts the result in place of the first of two values. */
function combine(step: i32, values: usize): void {
  for (let at = values; at < values + VALUE_BYTES; at += 16) {
    const a = load<v128>(at);
    const b = load<v128>(at, VALUE_BYTES);
    store<v128>(at, step < Step.Equal ? calculate(step, a, b) : i32x4.abs(test(step, a, b)));
  }
}

function pay(bonus: i32, onOut: bool, points: i32): void {
  const mostTimes = i32x4.splat(Limit.Payout / points + 1);
  for (let lane = 0; lane < Size.Lanes; lane += 4) {
    const finish = widened(FINISHES + lane);
    const isBlock = i32x4.eq(finish, i32x4.splat(Finish.Block));
    const happened = onOut ? v128.andnot(i32x4.gt_s(finish, i32x4.splat(Finish.Tied)), isBlock) : isBlock;
    const applies = v128.andnot(happened, i32x4.eq(load<v128>(STACK + lane * 4), all(0)));
    const times = i32x4.min_s(i32x4.max_s(load<v128>(STACK + lane * 4, VALUE_BYTES), all(0)), mostTimes);
    const payout = i32x4.min_s(i32x4.mul(times, i32x4.splat(points)), i32x4.splat(Limit.Payout));
    store<v128>(PAYOUTS + bonus * VALUE_BYTES + lane * 4, v128.and(payout, applies));
  }
}

function fill(value: usize, number: i32): void {
  const words = i32x4.splat(number);
  store<v128>(value, words);
  store<v128>(value, words, 16);
  store<v128>(value, words, 32);
  store<v128>(value, words, 48);
}

/** Call it after `judgeRounds`. */
export function workOutBonuses(): void {
  let top = STACK;
  for (let at = PROGRAM, bonus = 0; bonus < input(Input.OwnBonuses); at += 4) {
    const step = load<i32>(at);
    if (step > Step.PayOnBlock) {
      top -= VALUE_BYTES;
      combine(step, top - VALUE_BYTES);
      continue;
    }
    at += 4;
    if (step === Step.Number) fill(top, load<i32>(at));
    else if (step === Step.Fact) writeFact(load<i32>(at), top);
    else pay(bonus++, step === Step.PayOnOut, load<i32>(at));
    top = step <= Step.Fact ? top + VALUE_BYTES : STACK;
  }
}

export function payoutIn(lane: i32, bonus: i32): i32 {
  return load<i32>(PAYOUTS + bonus * VALUE_BYTES + lane * 4);
}
