import type { Setup } from '../../engine/setup.js';
import { Keeps, Lane, Listed, Slot } from '../assembly/memory.js';
import { load, parameter, Parameter, wordOp, type Node } from './graph.js';
import { bytes, constant, equal, flag, has, less, sizeOf, some, unless, words, type Value } from './values.js';
import { all, and, lookUp, or, without } from './vectors.js';
import { Op } from './wasm.js';

export const NUMBERS: readonly number[] = [0, 1, 2, 3, 4, 5, 6];

const unlaidRow = (number: number): Node => load(Lane.Unlaid + 16 * number, undefined, Keeps.Rows);

export const listedMove = (): Node => load(Listed.Move, parameter(Parameter.Place));
export const bitOf = (number: Node): Node => lookUp((each) => (each < NUMBERS.length ? 1 << each : 0), number);

/** A number in each lane, with the rows of the tiles that carry it. */
export interface Suit {
  readonly number: Value;
  readonly bit: Node;
  /** Before the move, and after it. */
  readonly hand: Node;
  readonly held: Node;
  readonly unseen: Node;
  readonly heldCount: Value;
  readonly unseenCount: Value;
}

/** A number that may be open after the move. No two that are open are the same. */
export interface End extends Suit {
  readonly isOpen: Value;
}

/** One half of the tile that is being laid, once it has left the hand. */
export function spent(suit: Suit, otherHalf: Suit): Suit {
  return { ...suit, held: without(suit.hand, otherHalf.bit), heldCount: less(suit.heldCount, 1) };
}

/** A move, and what the seat that makes it can see. A seat is given by how many places it comes after that one. */
export abstract class Scene {
  abstract readonly cover: Suit;
  abstract readonly open: Suit;
  abstract readonly far: Suit;
  abstract readonly ends: readonly End[];

  constructor(readonly setup: Setup) {}

  /** Before the move. The rest are as it leaves the layout. */
  abstract endsShowing(number: Value): Value;
  abstract count(): Value;
  abstract hasEqualEnds(): Value;
  abstract showsDouble(): Value;
  abstract fits(seat: number): Value;
  abstract replies(): Value;

  get isDouble(): Value {
    return equal(this.cover.number, this.open.number);
  }

  slot(seat: number, slot: number, keeps = 0): Node {
    return load(Lane.Seats + slot, this.address(seat, this.setup.players, Slot.Length), keeps);
  }

  /** Of the side of that seat. */
  score(seat: number): Value {
    return words(Lane.Scores, this.address(seat, this.setup.sides, 64), Keeps.Scores, this.setup.target - 1);
  }

  hadPoints(seat: number): Value {
    return flag(load(Lane.Seats + Slot.HadPoints, this.address(seat, this.setup.sides, Slot.Length), Keeps.Scores));
  }

  handRow(number: number): Node {
    return this.slot(0, 16 * number);
  }

  unseenRow(number: number): Node {
    return without(unlaidRow(number), this.handRow(number));
  }

  left(seat: number): Value {
    return less(bytes(this.slot(seat, Slot.Size), this.setup.ceilings.hand), +(seat === 0));
  }

  lacks(seat: number): Node {
    return this.slot(seat, Slot.Lacks, Keeps.Rows);
  }

  /** Both of `Lane.Dealings`, which are kept with the rest of the past. */
  dealings(seat: number): Node[] {
    const address = this.address(seat, this.setup.players, 32);
    return [0, 16].map((at) => load(Lane.Dealings + at, address, Keeps.Past | Keeps.Dealings));
  }

  /** The row of a number's tiles that a seat may hold. */
  mayHold(seat: number, { bit, held, unseen }: Suit): Node {
    return seat === 0 ? held : unless(has(this.lacks(seat), bit), without(unseen, this.lacks(seat)));
  }

  /** As it stands before the move. */
  protected suitOf(vector: Node): Suit {
    const number = bytes(vector, 6);
    const row = (rowOf: (number: number) => Node): Node =>
      NUMBERS.map((each) => and(rowOf(each), equal(number, constant(each)).parts[0])).reduce(or);
    const hand = row((each) => this.handRow(each));
    return suitWith(number, bitOf(vector), hand, without(row(unlaidRow), hand));
  }

  /** The same of a number that every lane shares. */
  protected fixedSuit(number: number): Suit {
    return suitWith(constant(number), all(1 << number), this.handRow(number), this.unseenRow(number));
  }

  /** Any suit, once the tile has left the hand. */
  protected afterMove(suit: Suit): Suit {
    const { cover, open } = this;
    const [isCover, isOpen] = [cover, open].map(({ number }) => equal(suit.number, number));
    const laid = or(and(isCover.parts[0], open.bit), and(isOpen.parts[0], cover.bit));
    return { ...suit, held: without(suit.hand, laid), heldCount: less(suit.heldCount, some([isCover, isOpen])) };
  }

  private address(seat: number, among: number, length: number): Node {
    return wordOp(Op.Mul, wordOp(Op.Rem, wordOp(Op.Add, parameter(Parameter.Seat), seat), among), length);
  }
}

function suitWith(number: Value, bit: Node, hand: Node, unseen: Node): Suit {
  return { number, bit, hand, held: hand, unseen, heldCount: sizeOf(hand), unseenCount: sizeOf(unseen) };
}
