// Users' bonuses. A generated routine for each event writes what its bonuses pay, in the lanes that it is told of.
import { input, set } from './lanes';
import { Address, Lane } from './memory';
import { Event, Input, Routine, Size } from './protocol';

/** By side and bonus, a word for each lane: what it has paid in this round, before the last turn. */
const EARNED = memory.data(8 * Size.OwnBonuses * 64, 16);

/** The bonuses of an event are those from its first up to the next event's. */
export function firstBonus(event: i32): i32 {
  return input(Input.FirstBonuses + event);
}

export function hasBonuses(event: Event): bool {
  return firstBonus(event) !== firstBonus(event + 1);
}

export function payoutsOf(bonus: i32): usize {
  return Address.Payouts + bonus * 64;
}

export function earnedBy(side: i32, bonus: i32): usize {
  return EARNED + (side * Size.OwnBonuses + bonus) * 64;
}

export function workOut(event: Event, lanes: v128, side: v128): void {
  set(Lane.Paid, lanes);
  set(Lane.PaidSide, side);
  call_indirect<void>(Routine.Events + event, 0, 0, 0, 0);
}

export function payoutIn(lane: i32, bonus: i32): i32 {
  return load<i32>(payoutsOf(bonus) + lane * 4);
}
