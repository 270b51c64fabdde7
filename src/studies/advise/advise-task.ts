// What a thread runs for `advise`.
import { adviceOn, readAdviceOptions, type Advice } from '../../core/game/advice.js';
import type { Policy } from '../../core/game/appraise.js';
import { readPosition } from '../../core/game/position-input.js';
import { playUpTo } from '../../core/game/position.js';

/** Both are as the user gave them, and have been checked. */
export interface Task {
  readonly position: unknown;
  readonly samples: unknown;
}

export function adviseTask({ position, samples }: Task, [policy]: readonly Policy[]): Advice {
  const stated = readPosition(position);
  const { round, named } = playUpTo(stated);
  return adviceOn(round, named, { ...readAdviceOptions({ samples }, round, stated.seed), policy });
}
