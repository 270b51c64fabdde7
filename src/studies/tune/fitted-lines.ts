// Between a playbook as a player has it, and the lines of a fit.
import type { FittedLine } from '../../core/fitting/fit.js';
import { lineText, type WeightedLine } from '../../core/playbook/line.js';
import { nameOf } from '../../core/playbook/words/words.js';
import type { Bundles, Player } from '../../core/chunks/entrant.js';
import { playbookPlayer, type PlayedPlaybook } from '../../node/entrants/playbooks.js';

export interface NamedLine extends WeightedLine, Pick<FittedLine, 'interval'> {
  readonly origin: 'fitted' | 'fixed' | 'found';
}

/** A player of `lines`, on the base that `book` has. */
export function playerOfLines(lines: readonly WeightedLine[], book: PlayedPlaybook, bundles: Bundles): Player {
  const text = [...(book.base ? ['base random'] : []), ...lines.map(lineText), ''].join('\n');
  return playbookPlayer(text, book.path, bundles, book.basePlayer);
}

/** What the `free` lines are added to: the playbook's base, and its other lines. */
export function baseUnder(free: readonly WeightedLine[], book: PlayedPlaybook, bundles: Bundles): Player | undefined {
  const fixed = book.lines.filter((line) => !free.includes(line) && line.weight !== 0);
  return fixed.length > 0 ? playerOfLines(fixed, book, bundles) : book.basePlayer;
}

/** All the playbook's lines in their order, and then those that a fit of the `free` ones found. */
export function namedLines(
  fitted: readonly FittedLine[],
  free: readonly WeightedLine[],
  book: PlayedPlaybook,
): NamedLine[] {
  const own = book.lines.map((line): NamedLine => {
    const match = fitted.find(({ own }) => own !== undefined && free[own] === line);
    return { ...line, ...match, origin: free.includes(line) ? 'fitted' : 'fixed' };
  });
  const taken = new Set(own.map(({ name }) => name));
  const found = fitted
    .filter((line) => line.own === undefined && line.weight !== 0)
    .map((line): NamedLine => {
      const name = nameOf(line, taken);
      taken.add(name);
      return { ...line, name, origin: 'found' };
    });
  return [...own, ...found];
}
