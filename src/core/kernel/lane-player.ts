import { WEIGHABLE } from '../playbook/features.js';
import type { Weighing } from '../playbook/weighing.js';
import type { Rules } from '../rules/rules.js';
import { LanePolicy } from './assembly/protocol.js';

/** What the kernel needs of a trained model. */
export interface Network {
  obstacle(rules: Rules): string | undefined;
  image(): Int16Array;
}

/** What the kernel plays for a bot that goes by a score: weights and lines, or else a network. */
export interface LanePlayer extends Weighing {
  readonly policy: LanePolicy;
  readonly network?: Network;
}

function weightsOf({ features, lines }: Weighing): number[] {
  return [...WEIGHABLE.map((name) => features[name]), ...lines.weights];
}

export function lanePlayer(weighing: Weighing): LanePlayer {
  const weighed = weightsOf(weighing).filter((weight) => weight !== 0).length;
  const isPipDump = weighed === 1 && weighing.features.pips > 0;
  return { ...weighing, policy: weighed === 0 ? LanePolicy.Random : isPipDump ? LanePolicy.PipDump : LanePolicy.Lines };
}

export function playAlike(a: LanePlayer, b: LanePlayer): boolean {
  if (a.network ?? b.network) return a.network === b.network;
  return a === b || (a.lines.shape.key === b.lines.shape.key && String(weightsOf(a)) === String(weightsOf(b)));
}
