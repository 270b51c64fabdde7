import { Purpose, seedKey, Stream, type SeedKey } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { RunError } from '../text/errors.js';
import { padded, type Estimate } from '../stats/intervals.js';
import { criticalValue } from '../stats/normal.js';
import { total } from '../stats/ratings.js';
import { policyBots } from '../strategy/policy.js';
import type { Bot, Strategy } from '../strategy/types.js';
import { strategyByName } from '../bots/by-name.js';
import { SeatView } from '../strategy/view.js';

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

export function botOf(strategy: Strategy, { setup }: Round): Bot {
  return policyBots(strategy, setup.rules, strategyByName)[0];
}

function scatterOf(values: readonly number[]): number {
  const mean = total(values) / values.length;
  return total(values.map((each) => (each - mean) * (each - mean)));
}

/** `step` is how far one rare sample would move a value. */
export function meanOf(values: readonly number[], step = 0): Estimate {
  const value = total(values) / values.length;
  const variance = padded(scatterOf(values), step) / (values.length - 1);
  const reach = criticalValue(values.length - 1) * Math.sqrt(variance / values.length);
  return { value, low: value - reach, high: value + reach };
}

/** The legal moves, by index, played out on the same worlds. */
export class Trial {
  private readonly batchSize: number;

  constructor(
    private readonly batches: readonly (readonly number[])[],
    samples: number,
  ) {
    this.batchSize = samples / batches.length;
  }

  margin(move: number): Estimate {
    return meanOf(this.marginsOf(move), this.step(move));
  }

  loss(move: number, best: number): Estimate {
    const losses = this.batches.map((margins) => margins[best] - margins[move]);
    return meanOf(losses, move === best ? 0 : Math.max(this.step(move), this.step(best)));
  }

  /** How far the highest margin lies above the lowest. */
  get stake(): number {
    const totals = this.totals();
    return (Math.max(...totals) - Math.min(...totals)) / this.batches.length;
  }

  /** The move with the highest margin. A tie goes to the one that was played. */
  best(played: number): number {
    const totals = this.totals();
    const highest = Math.max(...totals);
    // Equal totals may have been rounded differently.
    return highest - totals[played] < 1e-8 ? played : totals.indexOf(highest);
  }

  /** The move to call best: the one `picked` on other worlds, unless these show another to be clearly better. */
  confirm(picked: number): number {
    const isBeaten = this.batches[0].some((_, move) => this.loss(move, picked).high! < -1e-8);
    return isBeaten ? this.best(picked) : picked;
  }

  private marginsOf(move: number): number[] {
    return this.batches.map((margins) => margins[move]);
  }

  private totals(): number[] {
    return this.batches[0].map((_, move) => total(this.marginsOf(move)));
  }

  /** How far a batch's mean would move if one playout of the usual size went the other way. */
  private step(move: number): number {
    const margins = this.marginsOf(move);
    const mean = total(margins) / margins.length;
    const variance = (this.batchSize * scatterOf(margins)) / margins.length;
    return (2 * Math.sqrt(mean * mean + variance)) / this.batchSize;
  }
}

/**
 * Plays out the turns of one game. Whatever comes top on some samples is flattered by them, so each turn has two sets:
 * one to pick by, and one to report. Each has its own stream, so no turn's figures depend on another's.
 */
export class Appraiser {
  private readonly key: SeedKey;

  constructor(
    private readonly policy: Policy,
    private readonly samples: number,
    seed: string,
    game: number,
  ) {
    this.key = seedKey(`analyze ${game} ${seed}`);
  }

  toPickBy(round: Round): Trial {
    return this.trial(round, Purpose.Seats);
  }

  toReport(round: Round): Trial {
    return this.trial(round, Purpose.Seats + 1);
  }

  private trial(round: Round, purpose: number): Trial {
    const random = new Stream().start(this.key, round.turnCount, round.number, purpose);
    const view = new SeatView(round, new Array<Stream>(round.setup.players).fill(random), strategyByName);
    const { strategy: policy } = this.policy;
    try {
      const margins =
        botOf(policy, round).appraise?.(view, random) ??
        ((samples: number) => view.playouts({ samples, policy }, random));
      return new Trial(
        Array.from({ length: BATCHES }, () => margins(this.samples / BATCHES)),
        this.samples,
      );
    } catch (error) {
      throw new RunError(`${this.policy.label} failed in a playout: ${this.policy.explain(error)}`);
    }
  }
}
