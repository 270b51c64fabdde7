import { Layout } from './layout.js';
import type { Round } from './round.js';
import { Action, actionOfTurn, seatOfTurn } from './turn.js';
import type { Setup } from './setup.js';
import {
  firstHalf,
  isDouble,
  isOpening,
  numberOf,
  secondHalf,
  tileOfMove,
  tileText,
  type Move,
  type TileCode,
} from './tiles.js';

/** A layout that also knows which tile each open end belongs to. Play never needs that; notation does. */
export class NamedLayout {
  readonly layout: Layout;
  /** By slot of the layout's ends, the tile that it is on. */
  readonly owners: TileCode[] = [];

  constructor(setup: Setup) {
    this.layout = new Layout(setup);
    this.layout.clear();
  }

  /** A legal move as a record writes it: `6-6`, or `6-3@6-6`. */
  notation(move: Move): string {
    const tile = tileText(tileOfMove(move));
    return isOpening(move) ? tile : `${tile}@${tileText(this.owners[this.layout.slotOf(move)])}`;
  }

  /** The move that lays `tile` against the layout's tile `against`, or -1 if that has no open end that it fits. */
  moveAgainst(tile: TileCode, against: TileCode): Move {
    for (const [slot, owner] of this.owners.entries()) {
      const end = this.layout.ends[slot];
      if (owner !== against) continue;
      if (numberOf(end) === firstHalf(tile)) return (end << 4) | secondHalf(tile);
      if (numberOf(end) === secondHalf(tile)) return (end << 4) | firstHalf(tile);
    }
    return -1;
  }

  /** Lays what `moveAgainst` gave. The layout covers the first of interchangeable ends, so their owners trade places. */
  layAgainst(move: Move, against: TileCode): void {
    const { layout, owners } = this;
    const meant = owners.findIndex((owner, slot) => owner === against && layout.ends[slot] === move >> 4);
    const first = layout.slotOf(move);
    owners[meant] = owners[first];
    owners[first] = against;
    this.lay(move);
  }

  lay(move: Move): void {
    const { layout, owners } = this;
    const tile = tileOfMove(move);
    if (isOpening(move)) {
      owners.push(tile, tile);
      return layout.lay(move);
    }
    const slot = layout.slotOf(move);
    const covered = owners[slot];
    owners[slot] = tile;
    layout.lay(move);
    while (owners.length < layout.endCount) owners.push(covered);
  }
}

/** One turn of a round, as everyone at the table saw it. */
export interface Turn {
  readonly seat: number;
  /** As in a game record: `6-6`, `6-3@6-6`, `draw` or `pass`. */
  readonly turn: string;
  /** The numbers on the open ends once the turn was made. */
  readonly ends: readonly number[];
}

/** Spells out a round's turns, reading only those that are new since it was last asked. */
export class Transcript {
  #named: NamedLayout;
  #read: number[] = [];
  #spelled: Turn[] = [];

  constructor(private readonly round: Round) {
    this.#named = new NamedLayout(round.setup);
  }

  turns(): Turn[] {
    this.#catchUp();
    return [...this.#spelled];
  }

  notation(move: Move): string {
    this.#catchUp();
    return this.#named.notation(move);
  }

  /** What the two ends of a layout without spinners add up to. */
  lineCount(): number {
    this.#catchUp();
    const { layout, owners } = this.#named;
    if (owners.length === 0) return 0;
    const isLone = owners[0] === owners[1];
    const counts = (slot: number): number => numberOf(layout.ends[slot]) * (!isLone && isDouble(owners[slot]) ? 2 : 1);
    return counts(0) + counts(1);
  }

  #catchUp(): void {
    const { turns, turnCount, setup } = this.round;
    if (this.#read.length > turnCount || this.#read.some((turn, index) => turn !== turns[index])) {
      this.#named = new NamedLayout(setup);
      this.#read = [];
      this.#spelled = [];
    }
    for (let index = this.#read.length; index < turnCount; index++) {
      const turn = this.#spell(actionOfTurn(turns[index]), this.round.against?.[index]);
      const ends = Object.freeze(this.#named.layout.shown());
      this.#read.push(turns[index]);
      this.#spelled.push(Object.freeze({ seat: seatOfTurn(turns[index]), turn, ends }));
    }
  }

  #spell(action: Move | Action, against: TileCode | undefined): string {
    if (action === Action.Pass) return 'pass';
    if (action === Action.Draw) return 'draw';
    if (against !== undefined && !isOpening(action)) {
      this.#named.layAgainst(action, against);
      return `${tileText(tileOfMove(action))}@${tileText(against)}`;
    }
    const notation = this.#named.notation(action);
    this.#named.lay(action);
    return notation;
  }
}
