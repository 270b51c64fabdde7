import type { Payouts } from '../rules/payouts.js';
import { Source } from '../rules/scoresheet.js';
import type { Setup } from './setup.js';

export { Source };

export const enum Ending {
  None,
  Out,
  Blocked,
  Target,
}

/** By `Ending`, its name in records and results. */
export const ENDING_NAMES = [null, 'out', 'blocked', 'target'] as const;

/** The game's scores, and how the current round ended. */
export class Outcome {
  /** By side, the score in the game, points of this round included. */
  readonly scores: Int32Array;
  readonly scoresBeforeRound: Int32Array;
  /** The points of the whole game, as `placeOf` lays them out. Copies of a round do not keep this up. */
  readonly bySource: Int32Array;
  ending = Ending.None;
  /** The seat that won the round, or -1. */
  winningSeat = -1;
  capicu = false;
  doubleBlank = false;
  /** The side that first had half the target, or -1. Copies of a round do not keep this up either. */
  firstToHalfway = -1;
  /** Whether the round's winner broke a streak, which has put the scores back to 0. */
  brokeStreak = false;
  /** How many turns have scored nothing for passing the target, and the sum of all that was scored. Nor these. */
  overshoots = 0;
  totalScored = 0;
  /** By side, the score that the broken streak wiped. */
  private readonly wiped: Int32Array;
  /** What this turn has earned so far: a source and its points, and so on. */
  private readonly earnings: Int32Array;
  private earningsLength = 0;
  private earned = 0;

  constructor(private readonly setup: Setup) {
    this.scores = new Int32Array(setup.sides);
    this.scoresBeforeRound = new Int32Array(setup.sides);
    this.wiped = new Int32Array(setup.sides);
    this.earnings = new Int32Array(2 * setup.sources.length);
    this.bySource = new Int32Array(setup.sides * setup.sources.length);
  }

  /** The side that won the round, or -1. */
  get winningSide(): number {
    return this.winningSeat < 0 ? -1 : this.winningSeat & this.setup.sideMask;
  }

  beginGame(): void {
    this.scores.fill(0);
    this.bySource.fill(0);
    this.firstToHalfway = -1;
    this.overshoots = this.totalScored = 0;
  }

  beginRound(): void {
    for (let side = 0; side < this.scores.length; side++) this.scoresBeforeRound[side] = this.scores[side];
    this.ending = Ending.None;
    this.winningSeat = -1;
    this.capicu = this.doubleBlank = this.brokeStreak = false;
  }

  copyFrom(other: Outcome): void {
    for (let side = 0; side < this.scores.length; side++) {
      this.scores[side] = other.scores[side];
      this.scoresBeforeRound[side] = other.scoresBeforeRound[side];
    }
    this.ending = other.ending;
    this.winningSeat = other.winningSeat;
    this.capicu = other.capicu;
    this.doubleBlank = other.doubleBlank;
    this.brokeStreak = other.brokeStreak;
    if (other.brokeStreak) this.wiped.set(other.wiped);
  }

  /** Where a side's points from a source are in `bySource`. */
  placeOf(side: number, source: Source): number {
    return side * this.setup.sources.length + source;
  }

  /** Notes points for this turn. Only one side scores in a turn, and `endTurn` says which. */
  earn(source: Source, points: number): void {
    if (points === 0) return;
    this.earnings[this.earningsLength++] = source;
    this.earnings[this.earningsLength++] = points;
    this.earned += points;
  }

  /** Notes the amount that the rules set for a source. */
  earnAmount(source: Source, times = 1): void {
    this.earn(source, times * this.setup.sources[source].amount);
  }

  /** The highest score of any side but this one. */
  bestOtherScore(side: number): number {
    const { scores } = this;
    let best = 0;
    for (let other = 0; other < scores.length; other++) if (other !== side) best = Math.max(best, scores[other]);
    return best;
  }

  /** Whether `finish=exact` would void a turn in which the side earned this much. */
  isOvershoot(side: number, points: number): boolean {
    return this.setup.finishesExactly && this.scores[side] + points > this.setup.target;
  }

  /** Gives a side what the turn has earned, if the rules let it keep that. Call it once the round's ending is known. */
  endTurn(side: number): void {
    const { earnings, earningsLength, earned, setup } = this;
    this.earningsLength = this.earned = 0;
    if (setup.resetsStreak && this.ending !== Ending.None && this.scoresBeforeRound[side ^ 1] > 0) {
      this.brokeStreak = true;
      this.wiped.set(this.scores);
      this.scores.fill(0);
    } else if (this.isOvershoot(side, earned)) {
      this.overshoots++;
    } else {
      for (let at = 0; at < earningsLength; at += 2) this.add(side, earnings[at], earnings[at + 1]);
      if (this.ending === Ending.None && this.scores[side] >= setup.target) this.ending = Ending.Target;
    }
  }

  /** Adds points at once, which is right only for a turn that no rule can void. */
  add(side: number, source: Source, points: number): void {
    this.bySource[this.placeOf(side, source)] += points;
    this.raise(side, points);
  }

  /** The same for each bonus in a row of `payouts`. */
  addRow(side: number, { rows, sources }: Payouts, row: number): void {
    const first = this.placeOf(side, 0);
    for (let at = 0; at < sources.length; at++) this.bySource[first + sources[at]] += rows[row + 1 + at];
    this.raise(side, rows[row]);
  }

  private raise(side: number, points: number): void {
    this.totalScored += points;
    const score = (this.scores[side] += points);
    if (this.firstToHalfway < 0 && 2 * score >= this.setup.target) this.firstToHalfway = side;
  }

  /** All that a side has scored in this round, whether or not it was then wiped. */
  points(side: number): number {
    return (this.brokeStreak ? this.wiped : this.scores)[side] - this.scoresBeforeRound[side];
  }
}
