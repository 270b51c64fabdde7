import type { Random } from '../engine/random.js';
import { total } from './total.js';

/** A place in the unit cube. */
export type Point = readonly number[];

const FIRST_REACH = 0.35;
const LEAST_FIRST_SPREAD = 0.15;
const MOST_SPREAD = 0.5;
const FIRST_STEP = 1.3;
/** The generation by which the step has halved. */
const STEP_HALVES = 30;
const SHAPE_RATE = 0.1;
const SIZE_RATE = 0.07;

const dot = (a: Point, b: Point): number => total(a.map((value, axis) => value * b[axis]));
const inCube = (value: number): number => Math.min(1, Math.max(0, value));

/** Near enough to normal, and free of the logarithms whose last bit differs between machines. */
function bell(random: Random): number {
  return (random.float() + random.float() + random.float() + random.float() - 2) * Math.sqrt(3);
}

/** Standard scores over their count. Unlike ranks, they let one outstanding point pull harder than a lucky one. */
function weightsOf(scores: Point): Point {
  if (scores.every((score) => score === scores[0])) return scores.map(() => 0);
  const mean = total(scores) / scores.length;
  const gaps = scores.map((score) => score - mean);
  const scale = Math.sqrt(dot(gaps, gaps) * scores.length);
  return gaps.map((gap) => gap / scale);
}

function withinSpread(row: Point): Point {
  const spread = Math.sqrt(dot(row, row));
  return spread > MOST_SPREAD ? row.map((value) => (value * MOST_SPREAD) / spread) : row;
}

/**
 * CMA-ES for a noisy score: mirrored samples, and the rank-μ update alone, with negative weights for the worse
 * samples. It updates a square root of the covariance, as xNES does, so that no matrix is ever decomposed.
 */
export class Cma {
  private root: readonly Point[];
  private draws: Point[] = [];
  private steps: Point[] = [];
  private generation = 0;

  constructor(
    public mean: Point,
    private readonly random: Random,
  ) {
    const spread = Math.max(LEAST_FIRST_SPREAD, FIRST_REACH / Math.sqrt(mean.length));
    this.root = mean.map((_, row) => mean.map((_, column) => (row === column ? spread : 0)));
  }

  /** The next generation: `pairs` pairs of points, on opposite sides of the mean. */
  sample(pairs: number): Point[] {
    const halves = Array.from({ length: pairs }, () => this.mean.map(() => bell(this.random)));
    this.draws = halves.flatMap((draw) => [draw, draw.map((value) => -value)]);
    this.steps = this.draws.map((draw) => this.root.map((row) => dot(row, draw)));
    return this.steps.map((step) => this.mean.map((value, axis) => inCube(value + step[axis])));
  }

  /** Learns from the scores of the last sample, higher being better. */
  update(scores: Point): void {
    const { draws, steps } = this;
    const axes = this.mean.length;
    const weights = weightsOf(scores);
    const pulls = this.mean.map((_, axis) => steps.map((step, index) => weights[index] * step[axis]));
    const stride = (FIRST_STEP * STEP_HALVES) / (STEP_HALVES + this.generation++);
    this.mean = this.mean.map((value, axis) => inCube(value + stride * total(pulls[axis])));

    const columns = this.mean.map((_, axis) => draws.map((draw) => draw[axis]));
    const growth = 1 + (SIZE_RATE / axes) * total(draws.map((draw, index) => weights[index] * dot(draw, draw)));
    this.root = this.root.map((row, axis) =>
      withinSpread(
        row.map((value, column) => value * growth + (SHAPE_RATE / (axes + 2)) * dot(pulls[axis], columns[column])),
      ),
    );
  }
}
