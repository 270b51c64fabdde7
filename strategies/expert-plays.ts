// Reads a round's history as the choices that the seats made.
import type { Rules, Tile, Turn } from '../src/strategy/index.js';

/** An open end: the tile that it is on, its number, and what it adds to the count. */
interface End {
  readonly on: Tile;
  readonly number: number;
  readonly worth: number;
}

/** What everyone knew as a tile was laid. A set of numbers has a bit for each. */
interface Table {
  /** Without a spinner's extra ends, which count nothing. */
  readonly counted: readonly End[];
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

function setOf(numbers: readonly number[]): number {
  let set = 0;
  for (let at = 0; at < numbers.length; at++) set |= 1 << numbers[at];
  return set;
}

/** A turn that lays a tile: `6-3@6-6`, or an opening `6-6`. */
interface Laying {
  readonly tile: Tile;
  readonly against: Tile | undefined;
  readonly covers: number;
  readonly leaves: number;
}

/** Every choice reads the whole history, so each text is parsed only once. A set has a few thousand at most. */
const layings = new Map<string, Laying>();

function layingOf(turn: string): Laying {
  let laying = layings.get(turn);
  if (laying) return laying;
  const [tile, against] = turn.split('@').map((text) => text.split('-').map(Number) as [number, number]);
  const [high, low] = tile;
  // Two tiles share at most one number.
  const [covers, leaves] = !against || against.includes(high) ? [high, low] : [low, high];
  layings.set(turn, (laying = { tile, against, covers, leaves }));
  return laying;
}

function replaced(list: readonly number[], index: number, value: number): number[] {
  const copy = list.slice();
  copy[index] = value;
  return copy;
}

function afterLaying(table: Table, { seat, ends }: Turn, { tile, against, covers, leaves }: Laying): Table {
  const isDouble = covers === leaves;
  const covered = table.counted.findIndex(
    ({ on, number }) => number === covers && on[0] === against?.[0] && on[1] === against[1],
  );
  const counted = table.counted.filter((_, index) => index !== covered);
  // An opening double counts in full until its second side is covered.
  if (!against) counted.push({ on: tile, number: covers, worth: isDouble ? 0 : covers });
  counted.push({ on: tile, number: leaves, worth: isDouble ? 2 * leaves : leaves });
  const shown = setOf(ends);
  const opened = replaced(table.opened, seat, table.opened[seat] | (against ? +!isDouble << leaves : shown));
  const laid = replaced(table.laid, covers, table.laid[covers] + 1);
  if (!isDouble) laid[leaves]++;
  return { counted, shown, opened, lacked: table.lacked, laid };
}

/** The tiles laid so far, less those that a seat had just drawn, and so did not choose. */
export function playsOf(history: readonly Turn[], rules: Rules): Play[] {
  const zeros = (length: number): number[] => new Array<number>(length).fill(0);
  const sizes = zeros(rules.players).fill(rules['hand-size']);
  const plays: Play[] = [];
  let table: Table = {
    counted: [],
    shown: 0,
    opened: zeros(rules.players),
    lacked: zeros(rules.players),
    laid: zeros(rules['max-pip'] + 1),
  };
  for (let index = 0; index < history.length; index++) {
    const entry = history[index];
    const { seat, turn } = entry;
    if (turn === 'pass' || turn === 'draw') {
      const still = rules.draw === 'none' ? table.lacked[seat] : 0;
      const { counted, shown, opened, lacked, laid } = table;
      table = { counted, shown, opened, lacked: replaced(lacked, seat, still | shown), laid };
      if (turn === 'draw') sizes[seat]++;
      continue;
    }
    const laying = layingOf(turn);
    const { covers, leaves } = laying;
    const draws = drawsBefore(history, index);
    const held = sizes[seat] - draws;
    if (draws === 0) plays.push({ seat, covers, leaves, table, handSize: held, share: 1 });
    else for (const play of plays) if (play.seat === seat) play.share *= held / (sizes[seat] - 1);
    sizes[seat]--;
    table = afterLaying(table, entry, laying);
  }
  return plays;
}

/** How many tiles a seat drew to make the turn at `index`. */
function drawsBefore(history: readonly Turn[], index: number): number {
  let first = index;
  while (first > 0 && history[first - 1].turn === 'draw' && history[first - 1].seat === history[index].seat) first--;
  return index - first;
}

/** What a tile would score on the table, on the better end if two show its number. */
export function pointsOn({ counted }: Table, covers: number, leaves: number, multiple: number): number {
  if (multiple === 0) return 0;
  let count = covers === leaves ? 2 * leaves : leaves;
  for (const { worth } of counted) count += worth;
  const scored = (total: number): number => (total % multiple === 0 ? total : 0);
  let best = -1;
  for (const { number, worth } of counted) if (number === covers) best = Math.max(best, scored(count - worth));
  return best >= 0 ? best : scored(count);
}
