import type { ShownLayout } from 'capicu/game';
import { choicesFor, type Room, type Table } from './choices.js';
import { around, gapBetween, nearest, type Box, type Point, type Size } from './geometry.js';
import { openingPlace, piecesOf, placeAt, placesAgainst, type Piece, type Place } from './places.js';
import { branchOf, relaid } from './relay.js';

export interface Arrangement {
  /** By tile. */
  readonly places: readonly Place[];
  /** By open end, where a tile would go. Like ends of one double share a spot, as the layout cannot tell them apart. */
  readonly spots: readonly Place[];
  /** Of the tiles. */
  readonly bounds: Box;
}

/** The felt that a tile and its share of the gaps take up. */
const AREA_PER_TILE = 25;
/** The room is for a double-six set at first, and then grows by this many tiles at a time. */
const ROOM_STEP = 14;
/** How far past the wanted room the tiles may reach. Each is tried in turn. */
const SLACKS = [1.2, 1.4, 1.7, 2.2];
/** How many tiles further back along its arm each attempt starts, before the whole table is laid again. */
const REACHES = [1, 2, 4, 8];
const ARM_TRIES = 60;
const TABLE_TRIES = 250;

function roomFor(tiles: number, aspect: number, slack: number): Room {
  const area = AREA_PER_TILE * ROOM_STEP * Math.max(2, Math.ceil(tiles / ROOM_STEP));
  const sized = (scale: number): Size => ({
    width: scale * Math.sqrt(area * aspect),
    height: scale * Math.sqrt(area / aspect),
  });
  return { wanted: sized(slack / SLACKS[0]), limit: sized(slack) };
}

/** The last resort: the nearest clear felt, not touching the parent. */
function placeApart(piece: Piece, table: Table): Place {
  const parent = table[piece.parent]!;
  const placed = (point: Point): Place => placeAt({ ...point, heading: parent.heading }, piece, parent.drift);
  const isClear = (point: Point): boolean => {
    const { box } = placed(point);
    return table.every((other) => gapBetween(box, other!.box) >= 2);
  };
  return placed(nearest(parent, 2, isClear, Infinity));
}

/** Adds the last of `pieces`, moving as few of the others as it can. */
function withLast(pieces: readonly Piece[], table: Table, aspect: number): Table {
  const last = pieces.length - 1;
  // A table that has once defeated the search would do so again, slowly.
  const isTangled = table.some((place, index) => index > 0 && !place!.from);
  for (const slack of SLACKS) {
    const room = roomFor(pieces.length, aspect, slack);
    const [place] = choicesFor(pieces[last], table, room).places;
    if (place) return [...table, place];
    let top = last;
    for (const reach of REACHES) {
      if (pieces[top].parent === 0) break;
      for (let back = 0; back < reach && pieces[top].parent > 0; back++) top = pieces[top].parent;
      const mended = relaid(pieces, table, branchOf(pieces, top), room, ARM_TRIES);
      if (mended) return mended;
    }
    if (isTangled) continue;
    const fresh = relaid(pieces, table, branchOf(pieces, 0).slice(1), room, TABLE_TRIES);
    if (fresh) return fresh;
  }
  return [...table, placeApart(pieces[last], table)];
}

/** Where a piece would go. If it has no room until others move, that is straight off a free side. */
function spotFor(piece: Piece, table: Table, room: Room): Place {
  const isFree = ({ from }: Place): boolean => table.every((other) => other!.from !== from);
  return choicesFor(piece, table, room).places[0] ?? placesAgainst(table[piece.parent]!, piece).find(isFree)!;
}

/**
 * Lays the tiles out to fill a box `aspect` times as wide as it is high.
 * It goes in the order of play, so the tiles of a growing layout keep their places until one finds no room.
 */
export function arrange(layout: ShownLayout, aspect: number): Arrangement {
  const { pieces, next } = piecesOf(layout);
  if (pieces.length === 0) return { places: [], spots: [], bounds: { left: 0, top: 0, right: 0, bottom: 0 } };
  let table: Table = [openingPlace(pieces[0])];
  for (let count = 2; count <= pieces.length; count++) table = withLast(pieces.slice(0, count), table, aspect);
  const places = table as Place[];
  const room = roomFor(pieces.length + 1, aspect, SLACKS[0]);
  const spots = next.map((piece) => spotFor(piece, table, room));
  return { places, spots, bounds: places.map(({ box }) => box).reduce(around) };
}
