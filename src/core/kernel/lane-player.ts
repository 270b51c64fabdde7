import type { Setup } from '../engine/setup.js';
import { added, featureSum, type Sum, type Weighing } from '../playbook/weighing.js';
import { LanePolicy } from './assembly/protocol.js';
import { weighFor, type Weigh } from './generator/weigh.js';

/** A player's routine under some rules, and the words of its weights. */
export interface Compiled {
  readonly routine: Weigh;
  readonly words: Int32Array;
}

/** What the kernel plays for a bot that goes by a score. */
export class LanePlayer {
  readonly policy: LanePolicy;
  private readonly sum: Sum;
  private readonly bySetup = new WeakMap<Setup, Compiled | undefined>();

  constructor({ features, lines }: Weighing) {
    this.sum = added(featureSum(features), lines);
    const weighed = this.sum.weights.filter((weight) => weight !== 0).length;
    const isPipDump = weighed === 1 && features.pips > 0;
    this.policy = weighed === 0 ? LanePolicy.Random : isPipDump ? LanePolicy.PipDump : LanePolicy.Lines;
  }

  /** Nothing for the quick policies, or where the kernel cannot hold the sums. */
  compiled(setup: Setup): Compiled | undefined {
    if (this.policy === LanePolicy.Lines && !this.bySetup.has(setup)) {
      const routine = weighFor(this.sum.shape, setup);
      const words = routine?.pack(this.sum.weights);
      this.bySetup.set(setup, routine && words && { routine, words });
    }
    return this.bySetup.get(setup);
  }

  fitsLanes(setup: Setup): boolean {
    return this.policy !== LanePolicy.Lines || this.compiled(setup) !== undefined;
  }

  playsLike(other: LanePlayer | undefined): boolean {
    const { shape, weights } = this.sum;
    return (
      this === other ||
      (shape.key === other?.sum.shape.key && weights.every((each, at) => each === other.sum.weights[at]))
    );
  }
}
