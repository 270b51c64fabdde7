import { Dealer } from '../engine/deal.js';
import { Series } from '../engine/series.js';
import { Purpose, seedKey, Stream } from '../engine/random.js';
import { Setup } from '../engine/setup.js';
import type { Rules } from '../rules/rules.js';
import { Backprop } from './backprop.js';
import { Model } from './model.js';
import { marginOf, type Shard } from './self-play.js';
import { shapeFor, type Shape } from '../network/weights.js';

/** All that decides a training's result. */
export interface Course {
  readonly rules: Rules;
  readonly seed: string;
  readonly rounds: number;
  readonly from?: Model;
  /** Whether it is a course that capicu 0.3 began, which keeps its full pace however trained `from` is. */
  readonly isUnbraked?: boolean;
}

/** A step's rounds are always cut into this many shards, so that the number of threads cannot change their sum. */
export const SHARDS = 8;
/** A longer course takes larger steps, within these bounds on a shard's rounds. */
const SHARD_ROUNDS = { least: 32, most: 256, perCourseRound: 1 / 32_000 };

/** Each falls from its first value to its last over the course. A model that is already trained starts lower. */
const RATE = { fresh: 0.005, trained: 0.002, last: 0.00002 };
const ENTROPY = { fresh: 0.1, trained: 0.04, last: 0.015 };
/** A model that has had more than this many times the course's rounds starts lower still. */
const FULL_PACE_RATIO = 4;
const WARM_UP_STEPS = 20;
const ADAM = { floor: 1e-5, decay: 0.02 };

const SPREAD_ROUNDS = 1000;

/** The root mean square of a round's margin under random play. */
function spreadOf(setup: Setup): number {
  const key = seedKey('learn-spread');
  const [game, dealer, random] = [
    new Series(setup),
    new Dealer(setup, key),
    new Stream().start(key, 0, 0, Purpose.Seats),
  ];
  const { round } = game;
  let squares = 0;
  for (let played = 0; played < SPREAD_ROUNDS; played++) {
    if (played === 0 || game.winner >= 0) game.begin();
    game.beginRound(dealer.deal(played, round.number + 1));
    for (round.advance(); !round.over;) round.play(round.moves[random.int(round.moveCount)]);
    squares += marginOf(round, 0) * marginOf(round, 0);
  }
  return Math.sqrt(squares / SPREAD_ROUNDS) || 1;
}

function randomWeights(shape: Shape, seed: string): Float32Array {
  const random = new Stream().start(seedKey(`learn-weights:${seed}`), 0, 0, 0);
  const weights = new Float32Array(shape.length);
  const fill = (from: number, to: number, size: number): void => {
    for (let at = from; at < to; at++) weights[at] = size * (2 * random.float() - 1);
  };
  for (const { first, second, biases, last, end, width } of [shape.policy, shape.critic]) {
    fill(first, second, 0.05);
    fill(second, biases, Math.sqrt(6 / width));
    fill(last, end, 0.05);
  }
  return weights;
}

/** Takes a course a step at a time. Play each step's `shards` anywhere, and give `step` their gradients in order. */
export class Trainer {
  readonly steps: number;
  stepsDone = 0;
  private readonly backprop: Backprop;
  private readonly stepRounds: number;
  private readonly spread: number;

  constructor(private readonly course: Course) {
    const { rules, rounds, seed, from } = course;
    const { least, most, perCourseRound } = SHARD_ROUNDS;
    this.stepRounds = SHARDS * Math.min(most, Math.max(least, Math.round(rounds * perCourseRound)));
    this.steps = Math.ceil(rounds / this.stepRounds);
    this.spread = spreadOf(new Setup(rules));
    this.backprop = new Backprop(shapeFor(rules['max-pip']));
    this.weights.set(from?.weights() ?? randomWeights(this.backprop.shape, seed));
  }

  get weights(): Float32Array {
    return this.backprop.weights;
  }

  get roundsDone(): number {
    return Math.min(this.course.rounds, this.stepsDone * this.stepRounds);
  }

  get hasDiverged(): boolean {
    return !this.weights.every(Number.isFinite);
  }

  shards(): Shard[] {
    const { roundsDone, spread, course } = this;
    const size = this.stepRounds / SHARDS;
    // Further training must not meet the deals that the model has already seen.
    const seed = `learn:${course.from?.rounds ?? 0}:${course.seed}`;
    const entropy = this.scheduled(ENTROPY);
    return Array.from({ length: SHARDS }, (_, shard) => {
      const firstSet = roundsDone + shard * size;
      return { seed, firstSet, rounds: Math.min(size, course.rounds - firstSet), spread, entropy };
    }).filter(({ rounds }) => rounds > 0);
  }

  step(gradients: readonly Float32Array[]): void {
    const { backprop } = this;
    backprop.gradient.fill(0);
    for (const gradient of gradients) backprop.addToGradient(gradient);
    const rate = this.scheduled(RATE) * Math.min(1, (this.stepsDone + 1) / WARM_UP_STEPS);
    backprop.climb({ ...ADAM, rate, scale: 1 / this.stepRounds });
    this.stepsDone++;
  }

  model(): Model {
    const { rules, from } = this.course;
    return Model.fromWeights(rules, (from?.rounds ?? 0) + this.roundsDone, this.weights);
  }

  /** With `stepsDone`, all that must be kept to go on exactly: fill them again, and set it. */
  get state(): readonly Float32Array[] {
    return [this.backprop.weights, this.backprop.means, this.backprop.squares];
  }

  private scheduled({ fresh, trained, last }: typeof RATE): number {
    const { from, rounds, isUnbraked } = this.course;
    // A short course has no time to settle again what large steps shake loose in a long-trained model.
    const pace = from && !isUnbraked ? Math.sqrt((FULL_PACE_RATIO * rounds) / from.rounds) : 1;
    const first = !from ? fresh : pace < 1 ? last + (trained - last) * pace : trained;
    return first + ((last - first) * this.stepsDone) / this.steps;
  }
}
