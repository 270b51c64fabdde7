// A variant's entrants play with the base's models, or with those that --adapt made, which their own text does not say.
import { isAuto, shippedName } from '../../core/learning/shipped.js';
import type { Rules } from '../../core/rules/rules.js';
import { FaultError } from '../../node/chunks/commands.js';
import type { Player } from '../../core/chunks/entrant.js';
import { respelled } from '../run/rescue.js';
import type { Training } from '../run/training.js';
import type { Adaptation } from './adapt.js';
import { usesModel } from './base-models.js';

/** Whether it plays without a model, as under the base, where a match under `rules` would find it one. */
function forgoesModel({ params }: Player, rules: Rules): boolean {
  return Object.values(params).some((value) =>
    typeof value === 'object'
      ? forgoesModel(value, rules)
      : typeof value === 'string' && isAuto(value) && shippedName(value, rules) !== undefined,
  );
}

/** `error`, with a command that seats the very bots that met it. `study` is the words of the whole run. */
export function withModelsNamed(error: unknown, study: string[], training: Training, adaptation?: Adaptation): unknown {
  if (!(error instanceof FaultError)) return error;
  const { entrants, rules } = error.fixture;
  const players = entrants.flatMap((entrant) => entrant.players);
  const saved = adaptation ? adaptation.save(players, training) : new Map<Player, string>();
  if (!saved || players.some((player) => forgoesModel(player, rules))) return error.reproducedBy(study);
  return error.between(entrants.map((entrant) => (usesModel(entrant) ? respelled(entrant, saved) : entrant)));
}
