// A strategy keeps the base's model under every variant, so that a change of bot never passes for a rule's effect.
import type { Rules } from '../../core/rules/rules.js';
import { InputError } from '../../core/text/errors.js';
import { isModel, type Bundles, type Entrant, type Player } from '../../core/chunks/entrant.js';
import { loadModel } from '../../node/entrants/models.js';

function partsOf(player: Player): Player[] {
  return Object.values(player.params).flatMap((value) => (typeof value !== 'object' ? [] : [value, ...partsOf(value)]));
}

function withModelsOf(base: Player, player: Player): Player {
  const params = Object.entries(player.params).map(([name, value]) => {
    const usual = base.params[name];
    if (usual !== undefined && (isModel(usual) || isModel(value))) return [name, usual];
    return [name, typeof value === 'object' && typeof usual === 'object' ? withModelsOf(usual, value) : value];
  });
  return { ...player, params: Object.fromEntries(params) };
}

export function usesModel({ players }: Entrant): boolean {
  return players.flatMap(partsOf).some(isModel);
}

/** `entrant`, as read under a variant's `rules`, with the models that it has under the base's. */
export function withBaseModels(entrant: Entrant, base: Entrant, rules: Rules, bundles: Bundles): Entrant {
  const players = entrant.players.map((player, seat) => withModelsOf(base.players[seat], player));
  for (const { source } of players.flatMap(partsOf).filter(isModel)) {
    const obstacle = loadModel(source, bundles).obstacle(rules);
    if (!obstacle) continue;
    throw new InputError(
      `${entrant.label} keeps the base's model for every variant, and ${obstacle}. ` +
        'Leave this variant out, or name a strategy that plays any rules, such as heuristic.',
    );
  }
  return { ...entrant, players };
}

/** `playbook` has a file for each kind of game. Refits can be compared only line for line, so all start from the base's. */
export function withBaseLines(entrant: Entrant, base: Entrant): Entrant {
  const fileOf = ({ source }: Player): string | false => 'playbook' in source && source.hash;
  const players = entrant.players.map((player, seat) =>
    fileOf(player) === fileOf(base.players[seat]) ? player : base.players[seat],
  );
  return { ...entrant, players };
}
