// What a thread runs for `analyze`.
import type { Policy } from '../../core/game/appraise.js';
import { Findings, type Method, type Stretch } from './findings.js';
import type { Entries } from './ledger.js';
import type { TurnAnalysis } from './turn.js';

export interface Task {
  readonly method: Method;
  /** Each names its policy by its index. */
  readonly stretches: readonly Stretch<number>[];
}

export interface TaskResult {
  /** By entrant, in order of appearance. */
  readonly ledgers: readonly (readonly [string, Entries])[];
  readonly turns: readonly TurnAnalysis[];
}

export function weighTask({ method, stretches }: Task, policies: readonly Policy[]): TaskResult {
  const findings = new Findings(method);
  for (const stretch of stretches) findings.weigh({ ...stretch, policy: policies[stretch.policy] });
  const ledgers = [...findings.ledgers].map(([entrant, { entries }]) => [entrant, entries] as const);
  return { ledgers, turns: findings.turns };
}
