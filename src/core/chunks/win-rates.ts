import { estimateRate, type Estimate, type Sums } from '../stats/intervals.js';
import { estimateRateChange } from '../stats/paired.js';
import { EntrantCount, type Tally } from './tally.js';

const wins = (tally: Tally, entrant = 0): Sums => tally.ofEntrant(entrant, EntrantCount.Wins);

export function entrantWinRate(tally: Tally, entrant: number, alpha?: number): Estimate {
  return estimateRate(wins(tally, entrant), alpha);
}

/** The first entrant's win rate in `other`, less its rate in `base`, the first fixture of their batch. */
export function pairedWinRateChange(base: Tally, other: Tally, alpha?: number): Estimate {
  return estimateRateChange(wins(base), wins(other), other.winsWithBase, alpha);
}
