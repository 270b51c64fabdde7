import { added, featureSum, type Sum, type Weighing } from '../playbook/weighing.js';
import { LanePolicy } from './assembly/protocol.js';

/** What the kernel plays for a bot that goes by a score. */
export interface LanePlayer extends Sum {
  readonly policy: LanePolicy;
}

export function lanePlayer({ features, lines }: Weighing): LanePlayer {
  const sum = added(featureSum(features), lines);
  const weighed = sum.weights.filter((weight) => weight !== 0).length;
  const isPipDump = weighed === 1 && features.pips > 0;
  return { ...sum, policy: weighed === 0 ? LanePolicy.Random : isPipDump ? LanePolicy.PipDump : LanePolicy.Lines };
}

export function playAlike(a: LanePlayer, b: LanePlayer): boolean {
  return a === b || (a.shape.key === b.shape.key && a.weights.every((weight, term) => weight === b.weights[term]));
}
