import { Dealer } from '../engine/deal.js';
import { Series } from '../engine/series.js';
import { Purpose, seedKey, Stream } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { bestOtherPoints } from '../search/playouts.js';
import { Most } from '../network/assembly/shape.js';
import { Backprop } from './backprop.js';
import { Encoder } from '../network/encoder.js';
import { Secrets } from './secrets.js';
import { softmax } from './softmax.js';
import { shapeFor } from '../network/weights.js';

/** Some rounds of self-play, and all that decides their gradient beside the rules and the weights. It is plain JSON. */
export interface Shard {
  readonly seed: string;
  /** Its games take the deal sets from this one on. No two shards share one. */
  readonly firstSet: number;
  readonly rounds: number;
  /** The usual size of a round's margin, which is the unit of reward. */
  readonly spread: number;
  /** The reward for each unit of the policy's entropy, which keeps it trying other moves. */
  readonly entropy: number;
}

/** Sums over a shard's choices, for the learning curve. */
export interface ShardTotals {
  choices: number;
  entropy: number;
  /** The square of the critic's error. */
  error: number;
}

/** How much of the next choice's surprise is put down to this one. */
const LAMBDA = 0.6;
/** How far the policy goes by the returns, which are noisy, and not by the critic alone, which is biased. */
const CORRECTION = 0.3;
/** The share of the policy's lesson that is spread evenly over the moves. */
const EVEN_HEED = 0.2;
/** What winning the game adds to the reward of its last round. */
const GAME_REWARD = 1;
/**
 * Only the differences between scores matter, so their level can drift. Past this it is pushed back, well before it
 * would overflow a stored model's whole numbers.
 */
const MOST_SCORE = 2000;
const PUSH_BACK = 0.05;
/** A slope this small is not worth a pass back. */
const LEAST_SLOPE = 3e-3;

interface Choice {
  shared: number;
  moves: number;
  chosen: number;
  side: number;
  /** The critic's value of the position: its values of the moves, weighed by their chances. */
  value: number;
  /** The policy's score of the first move. */
  level: number;
}

/** By its chance alone, a move that had fallen far behind would teach nothing, and so could never come back. */
function heedOf(chance: number, moves: number): number {
  return (1 - EVEN_HEED) * chance + EVEN_HEED / moves;
}

export function marginOf(round: Round, side: number): number {
  return round.outcome.points(side) - bestOtherPoints(round, side);
}

/**
 * Plays the policy against itself, and works out the gradient of its reward. A critic that sees every hand values each
 * legal move, so every move teaches, and the luck of which one was drawn cancels out of the returns (as in Q(λ) with
 * expected values). Those returns correct the critic's bias, and train it.
 */
export class SelfPlay {
  readonly backprop: Backprop;
  private readonly game: Series;
  private readonly encoder: Encoder;
  private readonly secrets: Secrets;
  private readonly random = new Stream();
  private readonly choices: Choice[] = [];
  // By list of the round.
  private readonly chances = new Float64Array(Most.RoundLists);
  private readonly logs = new Float64Array(Most.RoundLists);
  private readonly values = new Float64Array(Most.RoundLists);
  /** By side: the reward that is expected from the next choice on, with its share of the surprises after it. */
  private readonly ahead: Float64Array;

  constructor(private readonly setup: Setup) {
    this.backprop = new Backprop(shapeFor(setup.maxPip));
    this.game = new Series(setup);
    this.encoder = new Encoder(setup);
    this.secrets = new Secrets(this.encoder, this.backprop.lists);
    this.ahead = new Float64Array(setup.sides);
  }

  /** Leaves the shard's gradient, summed over its rounds, in `backprop.gradient`. */
  play(shard: Shard, weights: Float32Array): ShardTotals {
    const { game, backprop } = this;
    const key = seedKey(shard.seed);
    const dealer = new Dealer(this.setup, key);
    const totals = { choices: 0, entropy: 0, error: 0 };
    backprop.weights.set(weights);
    backprop.gradient.fill(0);
    game.begin();
    for (let played = 0, dealSet = shard.firstSet; played < shard.rounds; played++) {
      game.beginRound(dealer.deal(dealSet, game.round.number + 1));
      this.random.start(key, dealSet, game.round.number, Purpose.Seats);
      this.playRound(shard.spread);
      this.learn(shard, totals);
      if (game.winner < 0) continue;
      game.begin();
      dealSet++;
    }
    return totals;
  }

  private playRound(spread: number): void {
    const { round } = this.game;
    let shared = 0;
    this.choices.length = 0;
    for (round.advance(); !round.over;) {
      if (round.moveCount === 1) {
        round.play(round.moves[0]);
        continue;
      }
      const choice = this.choose(round, shared, spread);
      // In a huge round the last choices share one place, and teach nothing.
      if (shared + round.moveCount + Most.ChoiceLists < Most.RoundLists) {
        this.choices.push(choice);
        shared += 1 + round.moveCount;
      }
      round.play(round.moves[choice.chosen]);
    }
  }

  private choose(round: Round, shared: number, spread: number): Choice {
    const { backprop, chances, values } = this;
    const { outputs, shape } = backprop;
    const moves = round.moveCount;
    const side = round.seat & this.setup.sideMask;
    const first = shared + 1;
    this.encoder.write(round, backprop.lists, shared);
    this.secrets.write(round, shared);
    backprop.forward(shape.policy, shared, moves);
    softmax(outputs, first, first + moves, chances, this.logs);
    const level = outputs[first];
    backprop.forward(shape.critic, shared, moves);
    // The critic need only learn what is still to come.
    const soFar = marginOf(round, side);
    let value = 0;
    let chosen = 0;
    let luck = this.random.float();
    for (let move = 0; move < moves; move++) {
      values[first + move] = outputs[first + move] + (soFar + round.pointsFor(round.moves[move])) / spread;
      value += chances[first + move] * values[first + move];
      luck -= chances[first + move];
      if (luck >= 0 && move + 1 < moves) chosen = move + 1;
    }
    return { shared, moves, chosen, side, value, level };
  }

  private learn({ spread, entropy }: Shard, totals: ShardTotals): void {
    const { ahead, game, setup } = this;
    for (let side = 0; side < setup.sides; side++) {
      const ending = game.winner < 0 ? 0 : game.winner === side ? GAME_REWARD : -GAME_REWARD;
      ahead[side] = marginOf(game.round, side) / spread + ending;
    }
    for (let index = this.choices.length - 1; index >= 0; index--) {
      const choice = this.choices[index];
      const surprise = ahead[choice.side] - this.values[choice.shared + 1 + choice.chosen];
      totals.choices++;
      totals.error += surprise * surprise;
      totals.entropy += this.teachPolicy(choice, surprise, entropy);
      this.teachCritic(choice, surprise);
      ahead[choice.side] = choice.value + LAMBDA * surprise;
      // Between two sides, what one expects to win the other expects to lose.
      if (setup.sides === 2) ahead[choice.side ^ 1] = -ahead[choice.side];
    }
  }

  /** Returns the choice's entropy. */
  private teachPolicy({ shared, moves, chosen, level }: Choice, surprise: number, entropyReward: number): number {
    const { backprop, chances, logs, values } = this;
    const first = shared + 1;
    let entropy = 0;
    let usual = 0;
    const push = Math.abs(level) > MOST_SCORE ? PUSH_BACK * Math.sign(level) : 0;
    for (let at = first; at < first + moves; at++) {
      entropy -= chances[at] * logs[at];
      usual += heedOf(chances[at], moves) * (values[at] - entropyReward * logs[at]);
    }
    for (let at = first; at < first + moves; at++) {
      const gain = values[at] - entropyReward * logs[at] - usual;
      const slope =
        heedOf(chances[at], moves) * gain + CORRECTION * (+(at === first + chosen) - chances[at]) * surprise;
      backprop.outputs[at] = (Math.abs(slope) < LEAST_SLOPE ? 0 : slope) - push;
    }
    backprop.backward(backprop.shape.policy, shared, moves);
    return entropy;
  }

  private teachCritic({ shared, moves, chosen }: Choice, surprise: number): void {
    const { backprop } = this;
    for (let move = 0; move < moves; move++) backprop.outputs[shared + 1 + move] = move === chosen ? surprise : 0;
    backprop.backward(backprop.shape.critic, shared, moves);
  }
}
