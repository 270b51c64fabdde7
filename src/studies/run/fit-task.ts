// A shard of a fit, as its thread plays it.
import { setupFor } from '../../core/chunks/play-sets.js';
import { addEvidence, type Evidence } from '../../core/fitting/evidence.js';
import { playShard, type Shard } from '../../core/fitting/shard.js';
import type { Policy } from '../../core/game/appraise.js';
import type { Rules } from '../../core/rules/rules.js';
import { weighingOf } from '../../core/strategy/weighing-bot.js';
import { RunError } from '../../core/text/errors.js';

/** The errand's players are the base, if there is one, and then each rival's. */
export interface FitTask {
  readonly rules: Rules;
  readonly shard: Shard;
  readonly hasBase: boolean;
  /** One with no players is the learner itself. */
  readonly rivals: readonly { readonly label: string; readonly players: number }[];
  /** Decides which rivals get the games that are left over, so that over many shards all get as many. */
  readonly turn: number;
}

export function fitTask({ rules, shard, hasBase, rivals, turn }: FitTask, policies: readonly Policy[]): Evidence {
  const setup = setupFor(rules);
  const waiting = [...policies];
  const base = hasBase ? weighingOf(waiting.shift()!.strategy.create({}, setup.rules)) : undefined;
  const edge = (place: number): number => Math.floor((shard.sets * place + (turn % rivals.length)) / rivals.length);
  let evidence: Evidence | undefined;
  for (const [place, { label, players }] of rivals.entries()) {
    const own = waiting.splice(0, players);
    const share = { ...shard, firstSet: shard.firstSet + edge(place), sets: edge(place + 1) - edge(place) };
    if (share.sets === 0) continue;
    try {
      const strategies = own.map(({ strategy }) => strategy);
      evidence = addEvidence(evidence, playShard(share, setup, base, strategies));
    } catch (error) {
      if (own.length === 0 || error instanceof RunError) throw error;
      throw new RunError(`${label} failed in a game of the fit: ${own[0].explain(error)}`);
    }
  }
  return evidence!;
}
