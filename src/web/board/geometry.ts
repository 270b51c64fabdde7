/** Lengths are in quarters of a tile's length, so a tile is 4 by 2 and every edge is whole. y grows downwards. */
export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Quarter turns clockwise from east, 0 to 3. */
export type Heading = number;

/** A point, and the way that the line runs through it. */
export interface Pose extends Point {
  readonly heading: Heading;
}

export const [EAST, SOUTH, WEST, NORTH] = [0, 1, 2, 3];
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];

export function turned(heading: Heading, quarters: number): Heading {
  return (heading + quarters) & 3;
}

export function isUpright(heading: Heading): boolean {
  return heading % 2 === 1;
}

/** Goes `ahead`, turns by `quarters`, and goes `onward`. */
export function moved({ x, y, heading }: Pose, ahead: number, quarters = 0, onward = 0): Pose {
  const next = turned(heading, quarters);
  return {
    x: x + ahead * STEP_X[heading] + onward * STEP_X[next],
    y: y + ahead * STEP_Y[heading] + onward * STEP_Y[next],
    heading: next,
  };
}

/** The box centred on a pose, `along` its heading and `across` it. */
export function boxAt({ x, y, heading }: Pose, along: number, across: number): Box {
  const reachX = (isUpright(heading) ? across : along) / 2;
  const reachY = (isUpright(heading) ? along : across) / 2;
  return { left: x - reachX, top: y - reachY, right: x + reachX, bottom: y + reachY };
}

/** The clear distance between two boxes: 0 if they touch, and less if they overlap. */
export function gapBetween(a: Box, b: Box): number {
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
}

export function around(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

/** How much wider than `size` a box is, plus how much taller. */
export function excess({ left, top, right, bottom }: Box, { width, height }: Size): number {
  return Math.max(0, right - left - width) + Math.max(0, bottom - top - height);
}

/** The first acceptable point of a grid, in widening square rings about `centre`. */
export function nearest(centre: Point, step: number, accepts: (point: Point) => boolean, rings: number): Point {
  for (let ring = 0; ring <= rings; ring++) {
    for (let aside = 0; aside <= ring; aside++) {
      for (const heading of [EAST, SOUTH, WEST, NORTH]) {
        for (const side of [1, -1]) {
          const point = moved({ ...centre, heading }, ring * step, side, aside * step);
          if (accepts(point)) return point;
        }
      }
    }
  }
  return centre;
}
