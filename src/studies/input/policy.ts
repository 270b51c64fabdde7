import type { Policy } from '../../core/game/appraise.js';
import type { Rules } from '../../core/rules/rules.js';
import { InputError, shown } from '../../core/text/errors.js';
import type { Bundles, Player } from '../../core/chunks/entrant.js';
import { explainError, loadPlayer } from '../../node/entrants/load.js';
import { resolveEntrants } from '../../node/entrants/resolve.js';
import { auditionsWithin } from '../../node/threads/auditions.js';
import type { Controls } from './study.js';

/** With what another thread needs to load it. */
export interface LoadedPolicy extends Policy {
  readonly player: Player;
  readonly bundles: Bundles;
}

/** Loads the policy anew only when the rules change, since its defaults may depend on them. */
export function policyLoader(
  input: unknown,
  { baseDir = '.', onWarning }: Controls,
  moveTimeout: number,
): (rules: Rules) => Promise<LoadedPolicy> {
  let last: { rules: string; policy: LoadedPolicy } | undefined;
  const warned = new Set<string>();
  return async (rules) => {
    if (last?.rules === JSON.stringify(rules)) return last.policy;
    const { entrants, bundles, warnings } = await resolveEntrants([input], {
      rules,
      baseDir,
      auditions: auditionsWithin(moveTimeout),
    });
    const [{ label, spec, players }] = entrants;
    if (players.length > 1) {
      throw new InputError(`${shown(spec)} names partners, and one strategy plays every seat. Give --with only one.`);
    }
    for (const warning of warnings) if (!warned.has(warning)) onWarning?.(warning);
    for (const warning of warnings) warned.add(warning);
    const strategy = await loadPlayer(players[0], bundles);
    last = {
      rules: JSON.stringify(rules),
      policy: { label, spec, strategy, explain: explainError, player: players[0], bundles },
    };
    return last.policy;
  };
}
