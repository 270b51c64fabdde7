import type { Policy } from '../../core/game/appraise.js';
import type { Rules } from '../../core/rules/rules.js';
import { InputError, shown } from '../../core/text/errors.js';
import { explainError, loadPlayer } from '../../node/entrants/load.js';
import { resolveEntrants } from '../../node/entrants/resolve.js';
import { auditionsWithin } from '../../node/threads/auditions.js';
import type { Controls } from './study.js';

/** Loads the policy anew only when the rules change, since its defaults may depend on them. */
export function policyLoader(
  input: unknown,
  { baseDir = '.', onWarning }: Controls,
): (rules: Rules) => Promise<Policy> {
  let last: { rules: string; policy: Policy } | undefined;
  return async (rules) => {
    if (last?.rules === JSON.stringify(rules)) return last.policy;
    const { entrants, bundles, warnings } = await resolveEntrants([input], {
      rules,
      baseDir,
      auditions: auditionsWithin(),
    });
    const [{ label, spec, players }] = entrants;
    if (players.length > 1) {
      throw new InputError(`${shown(spec)} names partners, and one strategy plays every seat. Give --with only one.`);
    }
    if (!last) for (const warning of warnings) onWarning?.(warning);
    const strategy = await loadPlayer(players[0], bundles);
    last = { rules: JSON.stringify(rules), policy: { label, spec, strategy, explain: explainError } };
    return last.policy;
  };
}
