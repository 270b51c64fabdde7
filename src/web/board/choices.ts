import { around, boxAt, excess, gapBetween, isUpright, moved, turned, type Box, type Size } from './geometry.js';
import { placesAgainst, type Exit, type Piece, type Place } from './places.js';

/** By tile, its place if it has one. The opening tile always has. */
export type Table = (Place | undefined)[];

export interface Room {
  /** The line turns so as to keep within this. */
  readonly wanted: Size;
  readonly limit: Size;
}

export interface Choices {
  /** Best first. */
  readonly places: Place[];
  /** The tiles that ruled out the other places. */
  readonly blockers: number[];
}

const COST = {
  corner: 2,
  /** More than a corner, so that an arm goes back into a row when it can. */
  column: 2.5,
  againstDrift: 6,
  bentFlank: 20,
  perUnitTooLarge: 1.5,
  closeToTile: 1,
  noRunway: 5,
  takesRunway: 5,
  shortRow: 0.4,
};
/** Tiles further than this from a parent have no bearing on its child. */
const SIGHT = 14;

interface Surroundings {
  readonly bounds: Box;
  readonly neighbours: readonly Place[];
  readonly openExits: readonly Exit[];
}

function costOf(place: Place, { bounds, neighbours, openExits }: Surroundings, wanted: Size): number {
  const { box, heading, exits, from } = place;
  let cost = heading !== from!.heading ? COST.corner : isUpright(heading) ? COST.column : 0;
  if (heading !== from!.heading && from!.way === 'flank') cost += COST.bentFlank;
  if (heading === turned(place.drift, 2)) cost += COST.againstDrift;
  const withDouble = around(bounds, around(box, boxAt(moved(exits[0], 1), 2, 2)));
  cost += COST.perUnitTooLarge * (excess(withDouble, wanted) - excess(bounds, wanted));
  const row = boxAt(moved(exits[0], 6), 12, 2);
  if (excess(around(withDouble, row), wanted) > excess(withDouble, wanted)) cost += COST.shortRow;
  for (const other of neighbours) if (gapBetween(box, other.box) < 2) cost += COST.closeToTile;
  for (const { runway } of exits) {
    if (neighbours.some((other) => gapBetween(runway, other.box) < 0)) cost += COST.noRunway;
  }
  for (const exit of openExits) {
    if (exit === from) continue;
    if (gapBetween(box, exit.runway) < 0) cost += COST.takesRunway;
    else if (gapBetween(exits[0].runway, exit.runway) < 0) cost += COST.closeToTile;
  }
  return cost;
}

/** The places for a piece that touch its parent and no other tile, and keep the table within its limit. */
export function choicesFor(piece: Piece, table: Table, { wanted, limit }: Room): Choices {
  const parent = table[piece.parent]!;
  let bounds = parent.box;
  const near: number[] = [];
  table.forEach((place, index) => {
    if (!place || place === parent) return;
    bounds = around(bounds, place.box);
    if (gapBetween(parent.box, place.box) < SIGHT) near.push(index);
  });
  const blockers: number[] = [];
  const places = placesAgainst(parent, piece).filter(({ box }) => {
    if (excess(around(bounds, box), limit) > excess(bounds, limit)) return false;
    const blocker = near.find((index) => gapBetween(box, table[index]!.box) < 1);
    if (blocker !== undefined) blockers.push(blocker);
    return blocker === undefined;
  });
  if (places.length < 2) return { places, blockers };

  const neighbours = near.map((index) => table[index]!);
  const taken = neighbours.map(({ from }) => from);
  const openExits: Exit[] = [];
  for (const { exits } of neighbours) {
    for (const exit of exits) if (exit !== parent.from && !taken.includes(exit)) openExits.push(exit);
  }
  const ranked = places
    .map((place) => ({ place, cost: costOf(place, { bounds, neighbours, openExits }, wanted) }))
    .sort((a, b) => a.cost - b.cost);
  return { places: ranked.map(({ place }) => place), blockers };
}
