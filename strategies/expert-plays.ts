// Reads a round's history as the choices that the seats made.
import type { LaidTile, OpenEnd, Rules, Turn, View } from '../src/core/strategy/index.js';

/** What everyone knew as a tile was laid. A set of numbers has a bit for each. */
interface Table {
  readonly ends: readonly OpenEnd[];
  /** The set of numbers on all the open ends. */
  readonly shown: number;
  /** By seat, the numbers that it has left open. */
  readonly opened: readonly number[];
  /** By seat, the numbers on which it last passed or drew. */
  readonly lacked: readonly number[];
  /** By number, the tiles laid that carry it. */
  readonly laid: readonly number[];
}

export interface Play {
  readonly seat: number;
  /** The number that the tile covered, and the one that it left open. For an opening tile, its halves. */
  readonly covers: number;
  readonly leaves: number;
  readonly table: Table;
  readonly handSize: number;
  /** The share of the seat's present hand that it already held then. */
  share: number;
}

function replaced(list: readonly number[], index: number, value: number): number[] {
  const copy = list.slice();
  copy[index] = value;
  return copy;
}

function afterLaying(table: Table, { seat, against, covers, leaves, ends }: LaidTile): Table {
  const isDouble = covers === leaves;
  let shown = 0;
  for (let at = 0; at < ends.length; at++) shown |= 1 << ends[at].number;
  const opened = replaced(table.opened, seat, table.opened[seat] | (against === null ? shown : +!isDouble << leaves));
  const laid = replaced(table.laid, covers, table.laid[covers] + 1);
  if (!isDouble) laid[leaves]++;
  return { ends, shown, opened, lacked: table.lacked, laid };
}

/** The tiles laid so far, less those that a seat had just drawn, and so did not choose. */
export function playsOf({ history, layout }: Pick<View, 'history' | 'layout'>, rules: Rules): Play[] {
  const zeros = (length: number): number[] => new Array<number>(length).fill(0);
  const sizes = zeros(rules.players).fill(rules['hand-size']);
  const plays: Play[] = [];
  let table: Table = {
    ends: [],
    shown: 0,
    opened: zeros(rules.players),
    lacked: zeros(rules.players),
    laid: zeros(rules['max-pip'] + 1),
  };
  for (let index = 0, tiles = 0; index < history.length; index++) {
    const { seat, turn } = history[index];
    if (turn === 'pass' || turn === 'draw') {
      const still = rules.draw === 'none' ? table.lacked[seat] : 0;
      const { ends, shown, opened, lacked, laid } = table;
      table = { ends, shown, opened, lacked: replaced(lacked, seat, still | shown), laid };
      if (turn === 'draw') sizes[seat]++;
      continue;
    }
    const laying = layout.tiles[tiles++];
    const { covers, leaves } = laying;
    const draws = drawsBefore(history, index);
    const held = sizes[seat] - draws;
    if (draws === 0) plays.push({ seat, covers, leaves, table, handSize: held, share: 1 });
    else for (const play of plays) if (play.seat === seat) play.share *= held / (sizes[seat] - 1);
    sizes[seat]--;
    table = afterLaying(table, laying);
  }
  return plays;
}

/** How many tiles a seat drew to make the turn at `index`. */
function drawsBefore(history: readonly Turn[], index: number): number {
  let first = index;
  while (first > 0 && history[first - 1].turn === 'draw' && history[first - 1].seat === history[index].seat) first--;
  return index - first;
}

/** What a tile would score on the table, on the better end if two show its number; a spinner's extra end is the last resort. */
export function pointsOn({ ends }: Table, covers: number, leaves: number, multiple: number): number {
  if (multiple === 0) return 0;
  let count = covers === leaves ? 2 * leaves : leaves;
  for (let at = 0; at < ends.length; at++) count += ends[at].counts;
  const scored = (total: number): number => (total % multiple === 0 ? total : 0);
  let best = -1;
  for (let at = 0; at < ends.length; at++) {
    const { number, counts, extra } = ends[at];
    if (number === covers && !extra) best = Math.max(best, scored(count - counts));
  }
  return best >= 0 ? best : scored(count);
}
