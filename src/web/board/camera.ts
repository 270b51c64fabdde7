import { nearest, type Box, type Point, type Size } from './geometry.js';

/** A point of the table is drawn at `scale` times its place, plus `x` and `y`, in pixels. */
export interface Camera extends Point {
  readonly scale: number;
}

/** A half is two units, so at most 40 px. */
const MAX_SCALE = 20;
const MARGIN = 10;
export const TARGET_SIZE = 44;

export function cameraOn({ left, top, right, bottom }: Box, { width, height }: Size): Camera {
  const fits = Math.min((width - 2 * MARGIN) / (right - left), (height - 2 * MARGIN) / (bottom - top));
  const scale = fits > 0 ? Math.min(fits, MAX_SCALE) : 0;
  return { scale, x: (width - scale * (left + right)) / 2, y: (height - scale * (top + bottom)) / 2 };
}

/** In pixels, the centres of buttons as near to `spots` as they can be while on the board and clear of each other. */
export function targetCentres(spots: readonly Point[], camera: Camera, { width, height }: Size): Point[] {
  const centres: Point[] = [];
  const isWithin = (at: number, length: number): boolean => Math.abs(2 * at - length) <= length - TARGET_SIZE;
  const isClear = ({ x, y }: Point): boolean =>
    isWithin(x, width) &&
    isWithin(y, height) &&
    centres.every((other) => Math.max(Math.abs(x - other.x), Math.abs(y - other.y)) >= TARGET_SIZE);
  for (const { x, y } of spots) {
    centres.push(nearest({ x: camera.x + camera.scale * x, y: camera.y + camera.scale * y }, 4, isClear, 80));
  }
  return centres;
}
