// Who can learn a variant, and how: a model trains, and a playbook is refitted. Both play against themselves.
import type { Bundles, Player } from '../../core/chunks/entrant.js';
import type { Rules } from '../../core/rules/rules.js';
import { modelOf, modelPlayer } from '../../node/entrants/models.js';
import { playbookOf } from '../../node/entrants/playbooks.js';
import { SELF } from '../run/fitting.js';
import type { Training } from '../run/training.js';
import { baseUnder, namedLines } from '../tune/fitted-lines.js';
import { withValues } from '../tune/search.js';
import type { Refit } from './refits.js';

export interface Learned {
  readonly player: Player;
  readonly refit?: Refit;
}

export interface Pupil {
  /** Pupils with one key learn alike. */
  readonly key: string;
  readonly kind: 'model' | 'playbook';
  /** `effort` is in rounds for a model, and in games' worth for a playbook. */
  learn(training: Training, rules: Rules, seed: string, effort: number): Promise<Learned>;
}

function modelPupil(player: Player, bundles: Bundles): Pupil | undefined {
  const from = modelOf(player, bundles);
  return (
    from && {
      key: JSON.stringify(player),
      kind: 'model',
      learn: async (training, rules, seed, rounds) => ({
        player: modelPlayer(await training.finish({ rules, seed, rounds, from }), bundles),
      }),
    }
  );
}

/** A line that the study varies keeps the weight that it is given. */
function playbookPupil(player: Player, selves: readonly Player[], bundles: Bundles): Pupil | undefined {
  const book = playbookOf(player, bundles);
  const lines = book?.lines.filter(({ name }) => selves.every(({ params }) => params[name] === player.params[name]));
  if (!book || !lines?.length) return undefined;
  const base = baseUnder(lines, book, bundles);
  return {
    key: JSON.stringify([player, lines.map(({ name }) => name)]),
    kind: 'playbook',
    async learn({ fitting }, rules, seed, budget) {
      const fit = await fitting.fit({ rules, seed, budget, discover: 0, lines, base, rivals: [SELF], bundles });
      const named = namedLines(fit.lines, lines, book);
      return {
        player: withValues(player, Object.fromEntries(named.map(({ name, weight }) => [name, weight]))),
        refit: { lines: named, worth: base ? undefined : fit.worth },
      };
    },
  };
}

/** `selves` is one seat's player under the base and each variant. A model is always the base's. */
export function pupilOf(selves: readonly Player[], variant: number, bundles: Bundles): Pupil | undefined {
  return modelPupil(selves[0], bundles) ?? playbookPupil(selves[variant], selves, bundles);
}
