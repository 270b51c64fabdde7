import { LanePolicy } from './assembly/protocol.js';
import { FEATURES, type Weights } from '../playbook/features.js';

/** What the kernel plays for a bot that goes by weights. */
export interface LanePlayer {
  readonly policy: LanePolicy;
  /** In the order of `LANE_FEATURES`. */
  readonly weights: Int32Array;
}

const QUICK_FEATURES = ['playable', 'points', 'pips'] as const;
const LANE_FEATURES = [...new Set([...QUICK_FEATURES, ...FEATURES])];

/** No less than a feature can be in a double-six game with two ends. The others are 2 at most. */
const HIGHEST: Partial<Weights> = {
  playable: 14,
  points: 24,
  pips: 12,
  suit: 12,
  doubleUnseen: 6,
  held: 14,
  nextFits: 14,
  urgentFits: 14,
  replies: 255,
};
const LANE_LIMIT = 0x7fff;

export function policyOf(weights: Required<Weights>): LanePolicy {
  const weighed = LANE_FEATURES.findLastIndex((name) => weights[name] !== 0) + 1;
  if (weighed === 0) return LanePolicy.Random;
  if (weighed > QUICK_FEATURES.length) return LanePolicy.Heuristic;
  return weights.pips > 0 && weights.playable === 0 && weights.points === 0 ? LanePolicy.PipDump : LanePolicy.Greedy;
}

/** Nothing, if a move's sum might not fit a lane's 16 bits. */
export function lanePlayer(weights: Required<Weights>): LanePlayer | undefined {
  const reach = LANE_FEATURES.reduce((sum, name) => sum + Math.abs(weights[name]) * (HIGHEST[name] ?? 2), 0);
  if (reach > LANE_LIMIT) return undefined;
  return { policy: policyOf(weights), weights: Int32Array.from(LANE_FEATURES, (name) => weights[name]) };
}

export function playAlike(a: LanePlayer | undefined, b: LanePlayer | undefined): boolean {
  return a === b || (!!a && !!b && a.weights.every((weight, feature) => weight === b.weights[feature]));
}
