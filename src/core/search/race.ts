// A game as a race to the target, over sampled rounds.
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { total } from '../stats/total.js';
import { sampleRounds, turned, type SampledRound, type SeatPolicy } from './sampled-rounds.js';

/** In a round's mean points: the longest race that a table covers, and what a longer race is shortened to. */
const LONGEST = 24;
const SHORTENED = 4;

function commonFactor(a: number, b: number): number {
  return b === 0 ? a : commonFactor(b, a % b);
}

/**
 * Between rounds, a game is what each side needs, a *leader* and a *stage*. The leader is the side that opens, or `sides`
 * if the round is led as the first is. The stage is how many of the round bonuses are used up.
 */
export class Race {
  /** By leader, in the order of their winners, so that one random number picks a like round whoever leads. */
  readonly rounds: SampledRound[][] = [];
  readonly bonuses: readonly number[];
  /** Every score is a multiple of this. */
  readonly unit: number;
  /** The most that a table need cover, once the race is shortened. */
  readonly span: number;
  private readonly shortest: number;

  constructor(
    readonly setup: Setup,
    seatPolicy: SeatPolicy,
  ) {
    const { rules, sides, target } = setup;
    const leaders = new Set([-1, 0].map((winner) => this.nextLeader(0, winner) === sides));
    for (const asFirst of leaders) {
      const sampled = sampleRounds(setup, seatPolicy, asFirst);
      for (let side = 0; side < sides; side++) {
        (this.rounds[asFirst ? sides : side] ??= []).push(...sampled.map((round) => turned(round, side, sides)));
      }
    }
    const lastOf = ({ turns }: SampledRound): number => turns.at(-1) ?? 0;
    this.rounds.forEach((rounds) => rounds.sort((a, b) => a.winner - b.winner || lastOf(a) - lastOf(b)));
    const rounds = this.rounds.at(-1)!;
    const points = rounds.flatMap(({ turns }) => turns.map((turn) => turn >> 3));
    const [mean, bonuses] = [total(points) / rounds.length, (this.bonuses = rules['round-bonuses'])];
    this.unit = [...points, ...bonuses].reduce(commonFactor, 0) || 1;
    this.span = setup.resetsStreak ? target : Math.min(target, Math.ceil(LONGEST * mean + total(bonuses)) + 1);
    this.shortest = this.span < target ? SHORTENED * mean + total(bonuses) + 1 : target;
  }

  nextLeader(opener: number, winner: number): number {
    const { rules, sides } = this.setup;
    if (rules['next-lead'] === 'rotate') return (opener + 1) % sides;
    if (rules['next-lead'] === 'as-first') return sides;
    return winner >= 0 ? winner : rules['tie-lead'] === 'as-first' ? sides : opener;
  }

  nextStage(stage: number, blocked: boolean): number {
    const carries = blocked && this.setup.rules['blocked-round-bonus'] === 'carry';
    return Math.min(carries ? stage : stage + 1, this.bonuses.length);
  }

  /** Where bonuses are carried over, a round's number does not say which it plays for. */
  stageOf({ number, bonus }: Round): number {
    const stage = [...this.bonuses, 0].slice(0, number).lastIndexOf(bonus);
    return stage < 0 ? Math.min(number - 1, this.bonuses.length) : stage;
  }

  /** What is still needed after the round's turn `at`, by the side that scored in it. */
  needAfter(need: number, { turns, options, winner, blocked }: SampledRound, at: number, stage: number): number {
    const paid =
      winner >= 0 && at === turns.length - 1 && (!blocked || this.setup.rules['blocked-round-bonus'] === 'pay');
    const left = need - (turns[at] >> 3) - (paid && stage < this.bonuses.length ? this.bonuses[stage] : 0);
    if (left >= 0 || !this.setup.finishesExactly) return left;
    // A seat that goes for points would take the most that does not overshoot.
    return need < 30 ? need - (31 - Math.clz32((options[at] & ((2 << need) - 1)) | 1)) : need;
  }

  /** In a long race the chances depend only on the differences between the roots of the needs, so those are kept. */
  shorten(needs: Float64Array): void {
    let least = Infinity;
    for (const need of needs) least = Math.min(least, need);
    const shift = Math.sqrt(least) - Math.sqrt(this.shortest);
    for (let side = 0; side < needs.length; side++) {
      const root = Math.sqrt(needs[side]) - shift;
      needs[side] = shift > 0 ? root * root : Math.ceil(needs[side] / this.unit) * this.unit;
    }
  }
}
