import { handPips, type Hands } from './hands.js';
import type { Layout } from './layout.js';
import { Ending, Source, type Outcome } from './outcome.js';
import type { Setup } from './setup.js';
import { firstHalf, secondHalf, type Move } from './tiles.js';

/** What scoring needs to know of a round. */
interface Finish {
  readonly setup: Setup;
  readonly hands: Hands;
  readonly layout: Layout;
  readonly outcome: Outcome;
  readonly seat: number;
  readonly lastToLay: number;
  readonly bonus: number;
}

export function sidePips({ rules }: Setup, hands: Hands, side: number): number {
  return handPips(hands, side) + (rules.teams ? handPips(hands, side + 2) : 0);
}

/** The pips that the round's winner is awarded, before rounding. */
export function awardedPips(setup: Setup, hands: Hands, winner: number): number {
  if (setup.rules.award === 'none') return 0;
  let all = 0;
  for (let seat = 0; seat < setup.players; seat++) all += handPips(hands, seat);
  const own = sidePips(setup, hands, winner);
  const { award } = setup.rules;
  if (award === 'opponents') return all - own;
  return award === 'all' ? all : Math.max(0, all - 2 * own);
}

export function roundedAward({ rules, multiple }: Setup, pips: number): number {
  if (rules.rounding === 'none') return pips;
  const step = multiple || 5;
  const nudged = rules.rounding === 'nearest' ? pips + (step >> 1) : pips;
  return nudged - (nudged % step);
}

function win({ setup, hands, outcome }: Finish, seat: number): void {
  const side = seat & setup.sideMask;
  outcome.winningSeat = seat;
  outcome.earn(Source.Award, roundedAward(setup, awardedPips(setup, hands, side)));
}

/** Scores the round for the seat to move, whose last tile has left its hand and is not yet on the layout. */
export function scoreGoingOut(round: Finish, move: Move): void {
  const { layout, outcome } = round;
  const { rules } = round.setup;
  const touching = layout.endsShowing(firstHalf(move));
  if (firstHalf(move) !== secondHalf(move)) {
    outcome.capicu = layout.endsShowing(secondHalf(move)) > 0 || (touching > 1 && rules['capicu-ends'] === 'any');
  } else if (secondHalf(move) === 0) {
    outcome.doubleBlank = touching === 1 || rules['double-blank-ends'] === 'any';
  }
  outcome.ending = Ending.Out;
  win(round, round.seat);
  outcome.earn(Source.RoundBonus, round.bonus);
  if (outcome.capicu) outcome.earnAmount(Source.CapicuBonus);
  if (outcome.doubleBlank) outcome.earnAmount(Source.DoubleBlankBonus);
}

/** The first seat with the lowest figure, counting from the blocker, or -1 if a tie leaves the round unwon. */
function blockWinner({ setup, hands, lastToLay: blocker }: Finish): number {
  const { players, sideMask, rules } = setup;
  const bySide = rules['block-winner'] === 'lightest-side';
  const seats = rules['block-winner'] === 'blocker-or-next' ? 2 : players;
  let lowest = 1 << 16;
  let winner = -1;
  let tied = false;
  let blockersSeat = -1;
  for (let step = 0, seat = blocker; step < seats; step++, seat = seat + 1 === players ? 0 : seat + 1) {
    const side = seat & sideMask;
    const pips = bySide ? sidePips(setup, hands, side) : handPips(hands, seat);
    if (pips > lowest) continue;
    if (pips < lowest) {
      lowest = pips;
      winner = seat;
      tied = false;
      blockersSeat = -1;
    }
    if (side !== (winner & sideMask)) tied = true;
    if (side === (blocker & sideMask) && blockersSeat < 0) blockersSeat = seat;
  }
  if (!tied) return winner;
  return rules['block-tie'] === 'blocker' ? blockersSeat : -1;
}

export function scoreBlock(round: Finish): void {
  const { outcome } = round;
  const { rules } = round.setup;
  outcome.ending = Ending.Blocked;
  const seat = blockWinner(round);
  if (seat < 0) return;
  win(round, seat);
  if (rules['blocked-round-bonus'] === 'pay') outcome.earn(Source.RoundBonus, round.bonus);
  outcome.earnAmount(Source.BlockBonus);
}
