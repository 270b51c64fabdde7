// All that a strategy file may import.
import type { Params, ProgramStrategy, Strategy } from './types.js';

export type { Random } from '../engine/random.js';
export type { LaidTile, OpenEnd, ShownLayout } from '../engine/shown-layout.js';
export type { Turn } from '../engine/transcript.js';
export type { Model } from '../learning/model.js';
export type { Rules } from '../rules/rules.js';
export type { Weights } from '../playbook/features.js';
export type {
  Bot,
  Move,
  Odds,
  Param,
  Params,
  PlayoutOptions,
  ProgramStrategy,
  Prospects,
  RoundResult,
  Strategy,
  Tile,
  View,
  World,
} from './types.js';
export { exp } from '../learning/softmax.js';
export { modelBot, weighingBot } from './weighing-bot.js';

/** Returns its argument, and types the declaration of a program. */
export function defineStrategy<const P extends Params>(strategy: ProgramStrategy<P>): ProgramStrategy<P>;
/** Returns its argument, and gives `create` the types of the declared parameters. */
// The usual form comes last, since that is the one whose faults the compiler reports.
export function defineStrategy<const P extends Params>(strategy: Strategy<P>): Strategy<P>;
export function defineStrategy(strategy: unknown): unknown {
  return strategy;
}
