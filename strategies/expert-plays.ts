// Reads a round's history as the choices that the seats made.
import type { Rules, Tile, Turn } from '../src/strategy/index.js';

/** An open end: the tile that it is on, its number, and what it adds to the count. */
interface End {
  readonly on: string;
  readonly number: number;
  readonly worth: number;
}

/** What everyone knew as a tile was laid. A set of numbers has a bit for each. */
interface Table {
  /** Without a spinner's extra ends, which count nothing. */
  readonly counted: readonly End[];
  readonly ends: readonly number[];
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

function setOf(numbers: readonly number[]): number {
  return numbers.reduce((set, number) => set | (1 << number), 0);
}

function halvesOf(tile: string): Tile {
  const [high, low] = tile.split('-');
  return [Number(high), Number(low)];
}

function afterLaying(table: Table, { seat, turn, ends }: Turn, covers: number, leaves: number): Table {
  const [on, against] = turn.split('@');
  const isDouble = covers === leaves;
  const covered = table.counted.findIndex((end) => end.on === against && end.number === covers);
  const counted = table.counted.filter((_, index) => index !== covered);
  // An opening double counts in full until its second side is covered.
  if (!against) counted.push({ on, number: covers, worth: isDouble ? 0 : covers });
  counted.push({ on, number: leaves, worth: isDouble ? 2 * leaves : leaves });
  return {
    counted,
    ends,
    opened: table.opened.with(seat, table.opened[seat] | (against ? +!isDouble << leaves : setOf(ends))),
    lacked: table.lacked,
    laid: table.laid.map((count, number) => count + +(number === covers || number === leaves)),
  };
}

/** The tiles laid so far, less those that a seat had just drawn, and so did not choose. */
export function playsOf(history: readonly Turn[], rules: Rules): Play[] {
  const zeros = (length: number): number[] => new Array<number>(length).fill(0);
  const sizes = zeros(rules.players).fill(rules['hand-size']);
  const plays: Play[] = [];
  let table: Table = {
    counted: [],
    ends: [],
    opened: zeros(rules.players),
    lacked: zeros(rules.players),
    laid: zeros(rules['max-pip'] + 1),
  };
  for (const [index, entry] of history.entries()) {
    const { seat, turn } = entry;
    if (turn === 'pass' || turn === 'draw') {
      const still = rules.draw === 'none' ? table.lacked[seat] : 0;
      table = { ...table, lacked: table.lacked.with(seat, still | setOf(table.ends)) };
      if (turn === 'draw') sizes[seat]++;
      continue;
    }
    const [tile, against] = turn.split('@');
    const [high, low] = halvesOf(tile);
    // Two tiles share at most one number.
    const [covers, leaves] = !against || halvesOf(against).includes(high) ? [high, low] : [low, high];
    const draws = drawsBefore(history, index);
    const held = sizes[seat] - draws;
    if (draws === 0) plays.push({ seat, covers, leaves, table, handSize: held, share: 1 });
    else for (const play of plays) if (play.seat === seat) play.share *= held / (sizes[seat] - 1);
    sizes[seat]--;
    table = afterLaying(table, entry, covers, leaves);
  }
  return plays;
}

/** How many tiles a seat drew to make the turn at `index`. */
function drawsBefore(history: readonly Turn[], index: number): number {
  let first = index;
  while (history[first - 1]?.turn === 'draw' && history[first - 1].seat === history[index].seat) first--;
  return index - first;
}

/** What a tile would score on the table, on the better end if two show its number. */
export function pointsOn({ counted }: Table, covers: number, leaves: number, multiple: number): number {
  if (multiple === 0) return 0;
  const count = counted.reduce((sum, { worth }) => sum + worth, covers === leaves ? 2 * leaves : leaves);
  const scored = (total: number): number => (total % multiple === 0 ? total : 0);
  const options = counted.filter(({ number }) => number === covers).map(({ worth }) => scored(count - worth));
  return options.length > 0 ? Math.max(...options) : scored(count);
}
