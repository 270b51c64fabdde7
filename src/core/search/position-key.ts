// What tells positions apart, for a world's key and for the solver's table.
import { passesBefore, passesOf } from '../engine/bonuses.js';
import { handSize, tilesOf } from '../engine/hands.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { Fact, names } from '../rules/payouts.js';

/** Whether `listPast` can list anything that changes within a round. */
export function pastMatters({ scoresInPlay, scoresPasses, named }: Setup): boolean {
  return scoresInPlay || scoresPasses || names(named, Fact.passes);
}

/** The longest list that `listPast` makes. */
export const MAX_PAST = 26;

/**
 * Lists all that bears on the rest of the round, with a seat about to lay, besides the tiles, the ends and that seat.
 * Returns how long the list is. A rule that reads anything else of the past must be added here.
 */
export function listPast(round: Round, past: Int32Array): number {
  const { setup, outcome } = round;
  if (!pastMatters(setup)) return 0;
  let length = 0;
  past[length++] = +(setup.passBonus > 0 && round.lastToLay === round.seat);
  if (names(setup.named, Fact.passes)) past[length++] = passesBefore(round);
  const reach = readsScores(setup) ? setup.target : mostBeforeTheEnd(round);
  for (let side = 0; side < setup.sides; side++) {
    past[length++] = Math.min(setup.target - outcome.scores[side], reach + 1);
    if (names(setup.named, Fact.side_passes)) past[length++] = passesOf(round, side);
    // Between two sides, points so far only shift the margin. Among more, they decide who the best other is.
    if (setup.sides > 2) past[length++] = outcome.points(side);
  }
  return length;
}

/** Whether a score can matter however far it is from the target. */
function readsScores({ finishesExactly, named, onLay, onPass }: Setup): boolean {
  return finishesExactly || names(named, Fact.own_score) || names(named, Fact.other_score) || !!(onLay ?? onPass);
}

/** No side scores more than this before the round's last turn, so a target that is further off cannot end it. */
function mostBeforeTheEnd({ setup, tilesLaid, hands }: Round): number {
  const inHands = setup.tileCount - tilesLaid - (setup.draws ? 0 : handSize(hands, setup.players));
  const count = setup.multiple > 0 ? (2 + 2 * setup.spinners) * 2 * setup.maxPip : 0;
  return tilesLaid === 0 ? setup.target : inHands * (count + setup.passBonus);
}

const PAST = new Int32Array(MAX_PAST);

/** The same for two rounds under the same rules only if they have the same points so far, and the same futures. */
export function positionKey(round: Round): string {
  const { setup, hands, layout, outcome, order } = round;
  const points = Array.from(outcome.scores, (_, side) => outcome.points(side)).join();
  if (round.over) return `over ${points}`;
  const parts = [`${round.seat},${round.bonus},${layout.spinnersLeft}`, points];
  for (let seat = 0; seat < setup.players; seat++) parts.push(String.fromCharCode(...tilesOf(hands, seat)));
  const boneyard = order.subarray(order.length - round.boneyardSize);
  parts.push(
    round.canDraw ? String.fromCharCode(...boneyard) : '',
    round.tilesLaid === 0 ? `lead ${round.forcedOpening}` : layout.ends.slice(0, layout.endCount).sort().join(),
    // These stand still within a round, so the solver can do without them.
    names(setup.named, Fact.round) ? String(round.number) : '',
    readsScores(setup) || setup.resetsStreak ? outcome.scoresBeforeRound.join() : '',
    // On a lone double, only one of the two ends may be covered.
    String(+(round.tilesLaid === 1)),
    PAST.subarray(0, listPast(round, PAST)).join(),
  );
  // No tile has this code.
  return parts.join('\xff');
}
