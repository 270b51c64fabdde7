import { choicesFor, type Room, type Table } from './choices.js';
import type { Piece } from './places.js';

/**
 * A tile and all that hang from it. A spinner's neighbours go down together, before anything can hem it in,
 * and then its short arms before its long ones, which can bend around them.
 */
export function branchOf(pieces: readonly Piece[], top: number): number[] {
  const arms = pieces.map((): number[][] => []);
  const branch = (index: number): number[] => {
    const own = arms[index].sort((a, b) => a.length - b.length);
    return [index].concat(
      own.map((arm) => arm[0]),
      ...own.map((arm) => arm.slice(1)),
    );
  };
  for (let index = pieces.length - 1; index > top; index--) arms[pieces[index].parent].push(branch(index));
  return branch(top);
}

/**
 * The table with the tiles of `order` laid afresh, if a search finds a way in so many `tries`.
 * From a dead end it jumps back to the latest tile that had a part in it.
 */
export function relaid(
  pieces: readonly Piece[],
  before: Table,
  order: readonly number[],
  room: Room,
  tries: number,
): Table | undefined {
  const table = [...before];
  for (const index of order) table[index] = undefined;

  /** Gives the tiles to blame if it fails. */
  function layFrom(step: number): Set<number> | undefined {
    if (step === order.length) return undefined;
    if (tries-- === 0) return new Set();
    const index = order[step];
    const { places, blockers } = choicesFor(pieces[index], table, room);
    const blamed = new Set(blockers).add(pieces[index].parent);
    for (const place of places) {
      table[index] = place;
      const culprits = layFrom(step + 1);
      if (!culprits) return undefined;
      table[index] = undefined;
      if (!culprits.delete(index)) return culprits;
      for (const culprit of culprits) blamed.add(culprit);
    }
    return blamed;
  }

  return layFrom(0) ? undefined : table;
}
