import { strategyByName } from '../bots/by-name.js';
import { Purpose, seedKey, Stream, type Random, type SeedKey } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { NO_WEIGHTS } from '../playbook/features.js';
import { shapeOf } from '../playbook/weighing.js';
import { chanceOfMargin } from '../search/playouts.js';
import { othersDrew, WholeDeals } from '../search/whole-deals.js';
import { gameChances } from '../strategy/game-chances.js';
import { playouts } from '../strategy/playouts.js';
import { policyBots } from '../strategy/policy.js';
import type { Prospects, Strategy } from '../strategy/types.js';
import { scoresOf } from '../strategy/view-scores.js';
import { SeatView } from '../strategy/view.js';
import { RunError } from '../text/errors.js';
import { Trial } from './trial.js';

export const USUAL_POLICY = 'playbook';

const WINS = {
  features: NO_WEIGHTS,
  lines: { shape: shapeOf([{ text: ' if wins', value: 'wins', eachEnd: false }]), weights: [1] },
};

/** Samples are drawn in this many equal batches, whose scatter gives the intervals. */
export const BATCHES = 32;

export interface Place {
  /** Counted from 0. */
  readonly game: number;
  /** Where several games of a file have that number: which of them, counted from 1. */
  readonly nth?: number;
  /** Counted from 1, as `turn` is. */
  readonly round: number;
  readonly turn: number;
}

export interface Policy {
  readonly label: string;
  /** As it would be typed. */
  readonly spec: string;
  readonly strategy: Strategy;
  /** Puts what the strategy threw into words. */
  readonly explain: (error: unknown) => string;
}

function viewOf(round: Round, random: Random): SeatView {
  return new SeatView(round, new Array<Random>(round.setup.players).fill(random), strategyByName);
}

/** What plays out a batch of fresh worlds. Every deal that fits counts alike, unless the policy appraises for itself. */
function batchPlayer(round: Round, policy: Strategy, samples: number, random: Random): () => Prospects {
  const bots = policyBots(policy, round.setup.rules, strategyByName);
  const appraised = bots[0].appraise?.(viewOf(round, random), random);
  if (appraised) {
    return () => {
      const margins = appraised(samples);
      if (!Array.isArray(margins)) return margins;
      const game = gameChances(round.setup, policy, bots, strategyByName, viewOf).from(round);
      const luck = random.int(1 << 30);
      return { margins, chances: margins.map((margin) => chanceOfMargin(round, game, margin, luck)) };
    };
  }
  const deals = othersDrew(round) ? new WholeDeals(round) : undefined;
  return () => {
    const worlds = deals?.run(samples, random);
    const margins = playouts(round, { samples, policy, value: 'game' }, random, strategyByName, viewOf, worlds);
    return { margins, chances: margins.splice(round.moveCount) };
  };
}

/**
 * Plays out the turns of one game. Whatever comes top on some samples is flattered by them, so each turn has two sets:
 * one to pick by, and one to report. Each has its own stream, so no turn's figures depend on another's.
 */
export class Appraiser {
  readonly #key: SeedKey;

  constructor(
    private readonly policy: Policy,
    private readonly samples: number,
    seed: string,
    game: number,
  ) {
    this.#key = seedKey(`analyze ${game} ${seed}`);
  }

  toPickBy(round: Round): Trial {
    return this.#trial(round, Purpose.Seats);
  }

  toReport(round: Round): Trial {
    return this.#trial(round, Purpose.Seats + 1);
  }

  #trial(round: Round, purpose: number): Trial {
    const random = new Stream().start(this.#key, round.turnCount, round.number, purpose);
    const sure = Array.from(round.moves.subarray(0, round.moveCount), scoresOf(viewOf(round, random), WINS));
    try {
      const batch = batchPlayer(round, this.policy.strategy, this.samples / BATCHES, random);
      return new Trial(Array.from({ length: BATCHES }, batch), this.samples, sure.map(Boolean));
    } catch (error) {
      throw new RunError(`${this.policy.label} failed in a playout: ${this.policy.explain(error)}`);
    }
  }
}
