// Who sits where, and the calls to their generated routines.
import { input } from './lanes';
import { weighByNetwork } from './network';
import { Input, LanePolicy, Routine, Size } from './protocol';

/** By player, the weights that its routine takes. The host fills them in. */
export const WEIGHTS = memory.data(Size.MatchSeats * Size.WeightWords * 4, 16);

/** Two bits for each seat, which say who plays it. */
let lineUp = 0;
let weighedEnd: usize = 0;

export function seatPlayers(players: i32): void {
  lineUp = players;
}

export function playerAt(seat: i32): i32 {
  return (lineUp >> (seat * 2)) & 3;
}

export function policyAt(seat: i32): i32 {
  return input(Input.Policies + playerAt(seat));
}

/** Has the seat's routine score the moves listed from `place` up to `end`. */
export function weigh(seat: i32, place: usize, end: usize): void {
  const player = playerAt(seat);
  if (!SPINNERS && policyAt(seat) === LanePolicy.Network) weighByNetwork(player, seat, place, end);
  else call_indirect<void>(Routine.Players + player, seat, WEIGHTS + player * Size.WeightWords * 4, place, end);
  weighedEnd = end;
}

/** The end of the list that has been weighed since this was last asked, or 0. */
export function takeWeighed(): usize {
  const end = weighedEnd;
  weighedEnd = 0;
  return end;
}
