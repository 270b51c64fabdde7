import { Source } from '../scoring/scoresheet.js';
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

  constructor(private readonly setup: Setup) {
    this.scores = new Int32Array(setup.sides);
    this.scoresBeforeRound = new Int32Array(setup.sides);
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
  }

  beginRound(): void {
    for (let side = 0; side < this.scores.length; side++) this.scoresBeforeRound[side] = this.scores[side];
    this.ending = Ending.None;
    this.winningSeat = -1;
    this.capicu = this.doubleBlank = false;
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
  }

  /** Where a side's points from a source are in `bySource`. */
  placeOf(side: number, source: Source): number {
    return side * this.setup.sources.length + source;
  }

  /** Gives a side the amount that the rules set for a source. */
  pay(side: number, source: Source, times = 1): void {
    this.add(side, source, times * this.setup.sources[source].amount);
  }

  add(side: number, source: Source, points: number): void {
    this.bySource[this.placeOf(side, source)] += points;
    const score = (this.scores[side] += points);
    if (this.firstToHalfway < 0 && 2 * score >= this.setup.target) this.firstToHalfway = side;
  }

  endIfAtTarget(side: number): void {
    if (this.scores[side] >= this.setup.target) this.ending = Ending.Target;
  }

  /** All that a side has scored in this round. */
  points(side: number): number {
    return this.scores[side] - this.scoresBeforeRound[side];
  }
}
