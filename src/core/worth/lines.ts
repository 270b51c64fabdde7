import type { Definition } from '../bots/definition.js';
import type { Declared } from '../bots/params.js';
import type { Fixture } from '../chunks/batch.js';
import type { Entrant, Player } from '../chunks/entrant.js';

/** A playbook's line, or any other strategy's parameter that may be 0. */
export interface WorthLine {
  readonly name: string;
  readonly weight: number;
}

function mayBeZero({ type, min = 0, max = 0, choices }: Declared): boolean {
  return choices ? choices.includes(0) : (type === 'number' || type === 'integer') && min <= 0 && max >= 0;
}

export function linesOf(definition: Definition, { params }: Player): WorthLine[] {
  return Object.entries(definition.params).flatMap(([name, declared]) => {
    const weight = params[name];
    return typeof weight === 'number' && mayBeZero(declared) ? [{ name, weight }] : [];
  });
}

/** A line that is at 0 already has nothing to take away, so it plays no games. */
export function liveLines(lines: readonly WorthLine[]): WorthLine[] {
  return lines.filter(({ weight }) => weight !== 0);
}

/** `whole`, and then the same with its first entrant short of each live line. `spell` gives a player as it is typed. */
export function worthFixtures(
  whole: Fixture,
  lines: readonly WorthLine[],
  spell: (player: Player) => string,
): Fixture[] {
  const [{ label, players }, ...opponents] = whole.entrants;
  const lacking = liveLines(lines).map(({ name }): Fixture => {
    const player = { ...players[0], params: { ...players[0].params, [name]: 0 } };
    const entrant: Entrant = { label: `${label} without ${name}`, spec: spell(player), players: [player] };
    return { ...whole, name, entrants: [entrant, ...opponents] };
  });
  return [whole, ...lacking];
}
