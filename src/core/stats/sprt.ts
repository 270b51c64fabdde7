import { solveRising } from './normal.js';
import { scoreAt } from './ratings.js';

/** Deal sets that the first entrant lost, split and won. */
export type SetCounts = readonly [lost: number, split: number, won: number];

/** The Elo differences that the test chooses between, the lower first. */
export type Bounds = readonly [elo0: number, elo1: number];

export type Decision = 'H0' | 'H1' | 'undecided';

/** The chances of deciding H1 when the lead is `elo0`, and H0 when it is `elo1`. */
export interface ErrorRates {
  readonly alpha: number;
  readonly beta: number;
}

export const USUAL_ERROR_RATE = 0.05;

/**
 * A test stops when luck has favoured one answer, so after it a fixed match's 95% interval misses too
 * often. One that reaches z standard errors misses about exp(-z²/2) of the time at worst, and this keeps that under 5%.
 */
export const STOPPED_ALPHA = 0.01;

const SET_SCORES = [0, 0.5, 1];
const EMPTY_CELL = 0.001;
const LEAST_STEP = 4;
const STEP_DIVISOR = 40;
const NEGLIGIBLE_LOG_CHANCE = Math.log(1e-6);

/**
 * How much less likely the counts are, in logarithms, under the best distribution with this mean than under their own.
 * That distribution divides each share by `1 + tilt * (score - mean)` (Van den Bergh, on the generalised SPRT).
 */
function misfit(counts: readonly number[], mean: number): number {
  const sum = (of: (offset: number) => number): number =>
    counts.reduce((total, count, cell) => total + count * of(SET_SCORES[cell] - mean), 0);
  const excess = (tilt: number): number => sum((offset) => -offset / (1 + tilt * offset));
  const tilt = solveRising(excess, 0, -1 / (1 - mean), 1 / mean);
  return sum((offset) => Math.log1p(tilt * offset));
}

/** The generalised log-likelihood ratio of `elo1` to `elo0`, as fishtest's `LLR_logistic` has it. */
export function logLikelihoodRatio(counts: SetCounts, [elo0, elo1]: Bounds): number {
  const filled = counts.map((count) => count || EMPTY_CELL);
  return misfit(filled, scoreAt(elo0)) - misfit(filled, scoreAt(elo1));
}

/**
 * Entrants that split every set lie exactly between bounds such as -10 and 10, where the ratio stays at 0 for ever.
 * This says when so many splits have all but ruled out `elo1`.
 */
function isDeadlocked([lost, split, won]: SetCounts, [elo0, elo1]: Bounds): boolean {
  return elo0 === -elo1 && lost + won === 0 && split * Math.log(2 * scoreAt(-elo1)) < NEGLIGIBLE_LOG_CHANCE;
}

/** Wald's limits: the ratios at which the test decides H0 and H1. */
export function llrLimits({ alpha, beta }: ErrorRates): [lower: number, upper: number] {
  return [-Math.log((1 - alpha) / beta), Math.log((1 - beta) / alpha)];
}

export function decide(counts: SetCounts, bounds: Bounds, rates: ErrorRates): { llr: number; decision: Decision } {
  const llr = logLikelihoodRatio(counts, bounds);
  const [lower, upper] = llrLimits(rates);
  if (llr >= upper) return { llr, decision: 'H1' };
  return { llr, decision: llr <= lower || isDeadlocked(counts, bounds) ? 'H0' : 'undecided' };
}

/** The first count of deal sets beyond `sets` at which the test looks: every 4 at first, then every 2.5%. */
export function nextLook(sets: number): number {
  let look = 0;
  while (look <= sets) look += Math.max(LEAST_STEP, Math.floor(look / STEP_DIVISOR));
  return look;
}
