// The few classes that a feature sorts a quantity into, for plain code and for lanes.

/** By points, a class from 0 to 7 that tells small scores apart, and then fives. */
const POINT_CLASSES = Uint8Array.from({ length: 21 }, (_, points) =>
  points < 4 ? points : points < 8 ? 4 : 3 + (points + 2) / 5,
);

export function pointClass(points: number): number {
  return POINT_CLASSES[Math.min(points, 20)];
}

/** In twentieths of the target. A score's class is how many of these it is further from the target than. */
export const DISTANCES: readonly number[] = [1, 2, 4, 7, 12];

export function distanceClass(score: number, target: number): number {
  let further = 0;
  for (let at = 0; at < DISTANCES.length; at++) further += +(20 * (target - score) > DISTANCES[at] * target);
  return further;
}

/** By `tiles that a seat may hold << 8 | its hand's size << 4 | those that fit`, its chance of having none, from 0 to 11. */
export const STUCK_CLASSES = new Uint8Array(32 << 8);

/** Fills the table at its first use, since most commands have none. */
export function stuckClasses(): Uint8Array {
  if (STUCK_CLASSES[0] > 0) return STUCK_CLASSES;
  for (let index = 0; index < STUCK_CLASSES.length; index++) {
    const [all, size, fits] = [index >> 8, (index >> 4) & 15, index & 15];
    let chance = 1;
    for (let tile = 0; tile < size && chance > 0; tile++)
      chance *= Math.max(0, all - fits - tile) / Math.max(1, all - tile);
    STUCK_CLASSES[index] = fits === 0 ? 11 : chance === 0 ? 0 : 1 + Math.floor(10 * Math.sqrt(chance));
  }
  return STUCK_CLASSES;
}
