// What lets the solver skip work: which move to try first, and which margins are out of reach.
import { roundedAward } from '../engine/endings.js';
import { countBits, handPips, lowestBit, rowOf } from '../engine/hands.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { pipsOf, type Move } from '../engine/tiles.js';
import { pastMatters } from './position-key.js';
import { MOVE_BITS, UNBOUNDED } from './solved-table.js';

/** The weights of a move's promise. They were fitted to the work of solving two-player block games. */
const enum Rank {
  Reply = -24,
  OwnFit = 2,
  Point = 3,
  /** Points count up to this, which keeps every move below `First`. */
  MostPoints = 1000,
  First = 1 << 16,
}

/** Writes the legal moves from `top`, each under its promise: `first`, then those that leave the next seat least. */
export function rankMoves(round: Round, stack: Int32Array, top: number, first: Move): void {
  const { hands, layout, moves, moveCount, seat } = round;
  const next = seat + 1 === round.setup.players ? 0 : seat + 1;
  for (let index = 0; index < moveCount; index++) {
    const move = moves[index];
    let promise = pipsOf(move) + Rank.Point * Math.min(Rank.MostPoints, round.pointsFor(move));
    for (let numbers = layout.numbersAfter(move); numbers !== 0; numbers &= numbers - 1) {
      const number = lowestBit(numbers);
      promise += Math.imul(Rank.Reply, countBits(rowOf(hands, next, number)));
      promise += Rank.OwnFit * countBits(rowOf(hands, seat, number));
    }
    const ranked = ((move === first ? Rank.First : promise) << MOVE_BITS) | move;
    let at = top + index;
    for (; at > top && stack[at - 1] < ranked; at--) stack[at] = stack[at - 1];
    stack[at] = ranked;
  }
}

/** The most that the bonuses of a round's last turn come to, or `UNBOUNDED` if that is not all that can score. */
function mostBonuses(setup: Setup): number {
  if (pastMatters(setup)) return UNBOUNDED;
  const most = { out: 0, block: 0 };
  for (const { event, amount, mostTimes = 1, bonus } of setup.sources) {
    if (bonus && bonus.amount !== 1) return UNBOUNDED;
    if (event === 'out' || event === 'block') most[event] += amount * mostTimes;
  }
  return Math.max(most.out, most.block);
}

/** Bounds a round's margin by the pips that are left. */
export class Ceiling {
  /** By the pips awarded, the most that the winner gets beside the round bonus. */
  private readonly byPips: Int32Array;
  private readonly awardsAll: boolean;

  constructor(private readonly round: Round) {
    const { setup } = round;
    const bonuses = mostBonuses(setup);
    const length = setup.tileCount * setup.maxPip + 1;
    this.byPips = Int32Array.from({ length }, (_, pips) => roundedAward(setup, pips) + bonuses);
    this.awardsAll = setup.rules.award === 'all';
  }

  /** The most that `side` can win the round by, or else lose it by. */
  mostWon(side: number, bySide: boolean): number {
    const { hands, setup, bonus } = this.round;
    const { players, sideMask } = setup;
    const takesAll = this.awardsAll || (!bySide && setup.sides > 2);
    let pips = setup.draws ? handPips(hands, players) : 0;
    for (let seat = 0; seat < players; seat++) {
      if (takesAll || ((seat & sideMask) === side) !== bySide) pips += handPips(hands, seat);
    }
    return this.byPips[pips] + bonus;
  }
}
