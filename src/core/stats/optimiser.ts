import type { Random } from '../engine/random.js';
import { Cma, type Point } from './cma.js';

export type { Point } from './cma.js';

/** A point, and how many trials to score it on. A trial scores from 0 to 1. */
export interface Probe {
  readonly point: Point;
  readonly trials: number;
}

/** Yields generations, each led by the best guess so far; takes their mean scores; and returns its last guess. */
type Search = Generator<Probe[], Point, readonly number[]>;

export const FEWEST_TRIALS = 40;

const SCOUT_ROUNDS = 3;
const SCOUT_ROUND_SHARE = 0.04;
const SCOUT_TRIALS = 20;
const [FEWEST_SCOUTS, MOST_SCOUTS] = [32, 128];
/** One scout in this many goes on to the next round. */
const SCOUT_CULL = 4;

const [FEWEST_GENERATIONS, MOST_GENERATIONS] = [3, 100];
const [FEWEST_PAIRS, MOST_PAIRS] = [4, 16];
/** The guess is scored only to show progress, on this many candidates' worth of trials. */
const GUESS_SHARES = 3;
const AVERAGED_SHARE = 0.4;

const within = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, Math.floor(value)));

/** Looks all over the cube, since no slope leads to a far, narrow peak. It leaves `start` only for a clear gain. */
function* scout(start: Point, scouts: number, trialsEachRound: number, random: Random): Search {
  let field: Point[] = Array.from({ length: scouts }, () => start.map(() => random.float()));
  for (let round = 1; ; round++) {
    const trials = Math.floor(trialsEachRound / (field.length + 1));
    const [startScore, ...scores] = yield [start, ...field].map((point) => ({ point, trials }));
    const ranked = field.map((point, index) => ({ point, score: scores[index] })).sort((a, b) => b.score - a.score);
    // Twice the largest standard error that a difference of two scores can have.
    if (round === SCOUT_ROUNDS) return ranked[0].score - startScore > Math.sqrt(2 / trials) ? ranked[0].point : start;
    field = ranked.slice(0, Math.ceil(field.length / SCOUT_CULL)).map(({ point }) => point);
  }
}

/** Follows the slope. The late means wander round the peak, so the guess is their average. */
function* climb(start: Point, budget: number, random: Random): Search {
  const generations = within(Math.sqrt(budget) / 3, FEWEST_GENERATIONS, MOST_GENERATIONS);
  const pairs = within(budget / generations / 4, FEWEST_PAIRS, MOST_PAIRS);
  const shares = Math.floor(budget / (2 * pairs + GUESS_SHARES));
  const unaveraged = generations - Math.ceil(generations * AVERAGED_SHARE);
  const cma = new Cma(start, random);
  let guess = start;
  for (let generation = 0; generation < generations; generation++) {
    const trials = Math.floor((shares + generation) / generations);
    const candidates = cma.sample(pairs).map((point) => ({ point, trials }));
    const [, ...scores] = yield [{ point: guess, trials: GUESS_SHARES * trials }, ...candidates];
    cma.update(scores);
    const averaged = Math.max(1, generation + 1 - unaveraged);
    guess = guess.map((value, axis) => value + (cma.mean[axis] - value) / averaged);
  }
  return guess;
}

/** Seeks the point with the highest mean score, in at most `budget` trials, of which it needs `FEWEST_TRIALS`. */
export function* optimise(start: Point, budget: number, random: Random): Search {
  const trialsEachRound = Math.floor(budget * SCOUT_ROUND_SHARE);
  const scouts = within(trialsEachRound / SCOUT_TRIALS, 0, MOST_SCOUTS);
  if (scouts < FEWEST_SCOUTS) return yield* climb(start, budget, random);
  const base = yield* scout(start, scouts, trialsEachRound, random);
  return yield* climb(base, budget - SCOUT_ROUNDS * trialsEachRound, random);
}
