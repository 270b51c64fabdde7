import type { ShownLayout } from 'capicu/game';
import { boxAt, EAST, isUpright, moved, NORTH, SOUTH, type Box, type Heading, type Pose } from './geometry.js';

/** The way that a tile leaves its parent. Only the opening tile has a back, and only a spinner has flanks. */
export type Way = 'ahead' | 'back' | 'flank';

/** A tile, as far as its place depends on it. */
export interface Piece {
  /** -1 for the opening tile. */
  readonly parent: number;
  readonly way: Way;
  readonly double: boolean;
  readonly spinner: boolean;
}

/** The middle of an edge that a tile can lie against, heading out. */
export interface Exit extends Pose {
  readonly way: Way;
  /** The room that the next tiles would like. */
  readonly runway: Box;
}

/** A tile's centre, heading from the half that it covers to the half that it leaves. */
export interface Place extends Pose {
  readonly double: boolean;
  readonly box: Box;
  /** North or south: the way that its arm works, row by row. */
  readonly drift: Heading;
  readonly exits: readonly Exit[];
  /** The exit that it uses. The opening tile has none, nor has one that found no room by its parent. */
  readonly from?: Exit;
}

const RUNWAY = 7;

/** The layout's tiles, and a plain tile for each of its open ends. */
export function piecesOf({ tiles }: ShownLayout): { pieces: Piece[]; next: Piece[] } {
  const children = tiles.map(() => 0);
  const wayOff = (parent: number, number: number): Way => {
    const { covers, leaves } = tiles[parent];
    if (covers !== leaves) return number === leaves ? 'ahead' : 'back';
    const longSides: Way[] = parent === 0 ? ['ahead', 'back'] : ['ahead'];
    return longSides[children[parent]] ?? 'flank';
  };
  const pieces = tiles.map(({ against, covers, leaves, spinner }): Piece => {
    const way = against === null ? 'ahead' : wayOff(against, covers);
    if (against !== null) children[against]++;
    return { parent: against ?? -1, way, double: covers === leaves, spinner };
  });
  const ends = tiles.at(-1)?.ends ?? [];
  const next = ends.map(({ on, number }) => ({ parent: on, way: wayOff(on, number), double: false, spinner: false }));
  return { pieces, next };
}

function exitAt(pose: Pose, way: Way): Exit {
  return { x: pose.x, y: pose.y, heading: pose.heading, way, runway: boxAt(moved(pose, RUNWAY / 2), RUNWAY, 6) };
}

export function placeAt(pose: Pose, { parent, double, spinner }: Piece, drift: Heading, from?: Exit): Place {
  const reach = double ? 1 : 2;
  const exits = [exitAt(moved(pose, reach), 'ahead')];
  if (parent < 0) exits.push(exitAt(moved(pose, 0, 2, reach), 'back'));
  if (spinner) exits.push(exitAt(moved(pose, 0, -1, 2), 'flank'), exitAt(moved(pose, 0, 1, 2), 'flank'));
  const box = double ? boxAt(pose, 2, 4) : boxAt(pose, 4, 2);
  return { x: pose.x, y: pose.y, heading: pose.heading, double, box, drift, exits, from };
}

export function openingPlace(piece: Piece): Place {
  return placeAt({ x: 0, y: 0, heading: EAST }, piece, SOUTH);
}

function driftFrom(parent: Place, exit: Exit): Heading {
  if (exit.way === 'back') return NORTH;
  return exit.way === 'flank' && isUpright(exit.heading) ? exit.heading : parent.drift;
}

/** Every way to lay a piece against its parent, straight on first. A corner is ahead of the outer half or beside it. */
export function placesAgainst(parent: Place, piece: Piece): Place[] {
  const places: Place[] = [];
  for (const exit of parent.exits) {
    if (exit.way !== piece.way) continue;
    const poses = [moved(exit, piece.double ? 1 : 2)];
    if (!piece.double && !parent.double) poses.push(moved(exit, -1, 1, 3), moved(exit, -1, -1, 3));
    // Spinners one tile apart can leave a flank's tile no room to go straight.
    if (!piece.double && (!parent.double || exit.way === 'flank'))
      poses.push(moved(exit, 1, 1, 1), moved(exit, 1, -1, 1));
    for (const pose of poses) places.push(placeAt(pose, piece, driftFrom(parent, exit), exit));
  }
  return places;
}
