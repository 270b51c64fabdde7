import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';

/** A CSV file's rows, its header first, cut to `width` columns: a later release adds its own at the end. */
export function cellsOf(path, width = Infinity) {
  return parse(readFileSync(path)).map((row) => row.slice(0, width));
}

/** Without the intervals, whose method may improve while the games stay the same. */
export function withoutIntervals(cells) {
  return cells.map((row) => row.filter((_, column) => !/_(low|high)$/.test(cells[0][column])));
}

export function hashOfCells(cells) {
  return createHash('sha256').update(JSON.stringify(cells)).digest('hex').slice(0, 16);
}
