import { firstHalf, openingMove, tileText, type Move, type TileCode } from '../engine/tiles.js';
import type { NamedLayout } from '../engine/transcript.js';
import { RunError } from '../text/errors.js';
import { readTurn, turnText, type Laying, type StatedTurn } from './notation.js';

/** No set is larger, so any tile can be read in this one. */
const MAX_PIP = 12;

function fitsNowhere({ layout, owners }: NamedLayout, { tile, against, end }: Laying): RunError {
  const named = end !== undefined ? ` showing ${end}` : against !== undefined ? ` of ${tileText(against)}` : '';
  const ends = layout.shown().map((number, slot) => `${number} on ${tileText(owners[slot])}`);
  return new RunError(`${tileText(tile)} fits no open end${named}. The open ends are ${ends.join(', ')}.`);
}

/** A turn that cannot be read is reported when its time comes. */
function readLeniently(value: unknown): StatedTurn {
  try {
    return readTurn(value, MAX_PIP);
  } catch {
    return 'pass';
  }
}

/** Of tiles whose ends are interchangeable, the one that later turns can spare longest. */
function leastNeeded(named: NamedLayout, owners: TileCode[], move: Move, later: readonly unknown[]): TileCode {
  const turns = later.map(readLeniently);
  const shown = named.layout.shown();
  const neededAt = owners.map((owner) => {
    let open = named.owners.filter((each, slot) => each === owner && shown[slot] === firstHalf(move)).length;
    const index = turns.findIndex(
      (turn) =>
        typeof turn !== 'string' &&
        turn.against === owner &&
        firstHalf(named.moveAgainst(turn.tile, owner)) === firstHalf(move) &&
        --open === 0,
    );
    return index < 0 ? Infinity : index;
  });
  return owners[neededAt.indexOf(Math.max(...neededAt))];
}

/** The laying as a record writes it, however its end was named. `later` are the turns that follow, as typed. */
export function placeTile(named: NamedLayout, laying: Laying, later: readonly unknown[] = []): Laying {
  const { tile, against, end } = laying;
  const isBare = against === undefined && end === undefined;
  if (named.owners.length === 0) {
    if (isBare) return laying;
    throw new RunError(`The table is empty. Write the opening tile alone: "${tileText(tile)}".`);
  }
  if (against !== undefined && end === undefined && named.moveAgainst(tile, against) >= 0) return { tile, against };
  const ownersByMove = new Map<Move, TileCode[]>();
  for (const owner of new Set(named.owners)) {
    const move = named.moveAgainst(tile, owner);
    if (move < 0 || !(isBare || owner === against || firstHalf(move) === end)) continue;
    ownersByMove.set(move, [...(ownersByMove.get(move) ?? []), owner]);
  }
  if (ownersByMove.size === 0) throw fitsNowhere(named, laying);
  if (ownersByMove.size > 1) {
    const meanings = [...ownersByMove.values()].map(([owner]) => turnText({ tile, against: owner }));
    throw new RunError(`${turnText(laying)} is ambiguous: it could be ${meanings.join(' or ')}. Write which.`);
  }
  const [[move, owners]] = ownersByMove;
  return { tile, against: owners.length > 1 ? leastNeeded(named, owners, move, later) : owners[0] };
}

export function placeTurn(named: NamedLayout, turn: StatedTurn, later?: readonly unknown[]): StatedTurn {
  return typeof turn === 'string' ? turn : placeTile(named, turn, later);
}

/** Lays what `placeTile` gave, and returns it as a move. */
export function layPlaced(named: NamedLayout, { tile, against }: Laying): Move {
  const move = against === undefined ? openingMove(tile) : named.moveAgainst(tile, against);
  if (against === undefined) named.lay(move);
  else named.layAgainst(move, against);
  return move;
}
