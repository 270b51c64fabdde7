import { Layout } from './layout.js';
import type { Round } from './round.js';
import { Action, actionOfTurn, seatOfTurn } from './turn.js';
import { firstHalf, isDouble, isOpening, secondHalf, tileOf, tileOfMove, type Move, type TileCode } from './tiles.js';

/** A place where a tile can be laid. */
export interface OpenEnd {
  readonly number: number;
  /** What it adds to the count. */
  readonly counts: number;
  /** The index of the tile that it is on. */
  readonly on: number;
  /** Whether it is one of the two that a spinner opens once its long sides are covered. */
  readonly extra: boolean;
}

export interface LaidTile {
  readonly seat: number;
  readonly tile: readonly [high: number, low: number];
  /** The index of the tile that it lies against, or null for the opening tile. */
  readonly against: number | null;
  /** The half that touches that tile, and the other. For the opening tile, the higher half and the lower. */
  readonly covers: number;
  readonly leaves: number;
  readonly spinner: boolean;
  /** The open ends once it was laid. */
  readonly ends: readonly OpenEnd[];
}

/** The layout, as everyone sees it. */
export interface ShownLayout {
  /** In the order that they were laid. */
  readonly tiles: readonly LaidTile[];
  readonly ends: readonly OpenEnd[];
}

export function countOf({ ends }: ShownLayout): number {
  return ends.reduce((count, { counts }) => count + counts, 0);
}

export const EMPTY: ShownLayout = Object.freeze({ tiles: Object.freeze([]), ends: Object.freeze([]) });

function openEnd(number: number, counts: number, on: number, extra = false): OpenEnd {
  return Object.freeze({ number, counts, on, extra });
}

/** `shown` with one more tile. `layout` is the engine's for the same tiles, and takes the tile too. */
export function withTile(shown: ShownLayout, layout: Layout, seat: number, move: Move, meant?: TileCode): ShownLayout {
  const covers = firstHalf(move);
  const leaves = secondHalf(move);
  const index = shown.tiles.length;
  const ends = isOpening(move) ? [openEnd(covers, isDouble(move) ? 0 : covers, 0)] : [...shown.ends];
  const slot = isOpening(move) ? 1 : layout.slotOf(move);
  if (meant !== undefined && !isOpening(move)) {
    // The engine covers the first of interchangeable ends, so that one and the one meant trade places.
    const at = ends.findIndex(
      ({ on }, at) => layout.ends[at] === move >> 4 && tileOf(...shown.tiles[on].tile) === meant,
    );
    [ends[slot], ends[at]] = [ends[at], ends[slot]];
  }
  const against = isOpening(move) ? null : ends[slot].on;
  const spinner = isDouble(move) && layout.spinnersLeft > 0;
  ends[slot] = openEnd(leaves, isDouble(move) ? 2 * leaves : leaves, index);
  layout.lay(move);
  while (ends.length < layout.endCount) ends.push(openEnd(covers, 0, against!, true));
  Object.freeze(ends);
  const tile = Object.freeze([firstHalf(tileOfMove(move)), secondHalf(tileOfMove(move))] as const);
  const laid = Object.freeze({ seat, tile, against, covers, leaves, spinner, ends });
  return Object.freeze({ tiles: Object.freeze([...shown.tiles, laid]), ends });
}

/** Pictures a round's layout, reading only the turns that are new since it was last asked. */
export class LayoutReader {
  readonly #layout: Layout;
  #read: number[] = [];
  private shown = EMPTY;

  constructor(private readonly round: Round) {
    this.#layout = new Layout(round.setup);
    this.#layout.clear();
  }

  now(): ShownLayout {
    const { turns, turnCount, against } = this.round;
    if (this.#read.length > turnCount || this.#read.some((turn, index) => turn !== turns[index])) {
      this.#layout.clear();
      this.#read = [];
      this.shown = EMPTY;
    }
    for (let index = this.#read.length; index < turnCount; index++) {
      const turn = turns[index];
      const action = actionOfTurn(turn);
      if (action > Action.Draw) {
        this.shown = withTile(this.shown, this.#layout, seatOfTurn(turn), action, against?.[index]);
      }
      this.#read.push(turn);
    }
    return this.shown;
  }

  after(move: Move): ShownLayout {
    const shown = this.now();
    const layout = new Layout(this.round.setup);
    layout.copyFrom(this.#layout);
    return withTile(shown, layout, this.round.seat, move);
  }
}
