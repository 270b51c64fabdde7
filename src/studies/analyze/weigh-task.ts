// What a thread runs for `analyze`.
import type { Policy } from '../../core/game/appraise.js';
import { kernelFailure } from '../../core/kernel/instances.js';
import { explainError, loadPlayer } from '../../node/entrants/load.js';
import type { LoadedPolicy } from '../shared/policy.js';
import { Findings, type Method, type Stretch } from './findings.js';
import type { Entries } from './ledger.js';

export type SentPolicy = Omit<LoadedPolicy, 'strategy' | 'explain'>;

export interface Task {
  readonly method: Method;
  readonly stretches: readonly Stretch<SentPolicy>[];
}

export interface TaskResult {
  /** By entrant, in order of appearance. */
  readonly ledgers: readonly (readonly [string, Entries])[];
  readonly milliseconds: number;
  readonly failure?: string;
}

let hasPrinted = false;
for (const stream of [process.stdout, process.stderr]) stream.write = () => (hasPrinted = true);

/** It gives nothing if the policy prints, since only the main thread can print in order. */
export default async function weighTask({ method, stretches }: Task): Promise<TaskResult | undefined> {
  const policies = new Map<SentPolicy, Policy>();
  for (const sent of new Set(stretches.map(({ policy }) => policy))) {
    policies.set(sent, { ...sent, strategy: await loadPlayer(sent.player, sent.bundles), explain: explainError });
  }
  hasPrinted = false; // what a file prints as it loads has been seen once already
  const began = performance.now();
  const findings = new Findings(method);
  for (const stretch of stretches) {
    findings.weigh({ ...stretch, policy: policies.get(stretch.policy)! });
    if (hasPrinted) return undefined;
  }
  const ledgers = [...findings.ledgers].map(([entrant, { entries }]) => [entrant, entries] as const);
  return { ledgers, milliseconds: performance.now() - began, failure: kernelFailure() };
}
