// The rows of a network's features, in lanes. ../../network/encoder.ts lists them plainly, and a property test holds the
// two equal.
import type { Setup } from '../../engine/setup.js';
import type { Expression } from '../../language/expression.js';
import { Role, Row } from '../../network/assembly/rows.js';
import { Most } from '../../network/assembly/shape.js';
import { DISTANCES, pointClass } from '../../network/classes.js';
import { pointsByCount } from '../../playbook/count-points.js';
import { keptEarnings } from '../../playbook/meanings.js';
import { Encoded, Keeps, Lane, Slot } from '../assembly/memory.js';
import { generate, load, node, parameter, Parameter, store, wordOp, type Node, type Routine } from './graph.js';
import { termReader } from './move-facts.js';
import { NUMBERS, type Suit } from './scene.js';
import { TwoEndScene } from './two-end-scene.js';
import {
  bytes,
  constant,
  equal,
  every,
  flag,
  greater,
  has,
  less,
  operate,
  opposite,
  partsOf,
  sizeOf,
  sum,
  tabulated,
  unless,
  when,
  within,
  type Value,
} from './values.js';
import { all, and, without } from './vectors.js';
import { Op, Type } from './wasm.js';

const atMost = (limit: number, value: Value): Value => operate('min', value, constant(limit));
const over = (value: Value, divisor: number): Value => operate('/', value, constant(divisor));
const most = (values: Value[]): Value => values.reduce((a, b) => operate('max', a, b));

/** The row of a group that some digits pick out, each given with what a step in it is worth. */
function rowIn(group: number, ...digits: [digit: Value, step?: number][]): Value {
  return sum([...digits.map(([digit, step = 1]) => operate('*', digit, constant(step))), constant(group)]);
}

class LaneEncoder {
  private readonly scene: TwoEndScene;
  private readonly read: (value: Expression) => Value;
  /** Each neighbour that the game has, and how many seats on it sits. */
  readonly neighbours: [neighbour: number, seat: number][];

  constructor(private readonly setup: Setup) {
    const { players } = setup;
    const readTerm = termReader(setup);
    this.scene = new TwoEndScene(setup);
    this.read = (value) => readTerm({ text: '', value, eachEnd: false });
    const seats = [1, players > 3 ? players >> 1 : 0, players > 2 ? players - 1 : 0];
    this.neighbours = [...seats.entries()].filter(([, seat]) => seat > 0);
  }

  /** All but the tiles held, which the kernel lists. */
  position(): Value[] {
    const { scene, setup, read } = this;
    const size = (seat: number, limit: number): Value => less(atMost(limit, this.sizeAt(seat)), 1);
    const sizes = this.neighbours.map(([neighbour, seat]) => when(constant(+(neighbour > 0)), size(seat, 6)));
    const opens = flag(load(Lane.Opens));
    const sinceLast = sum([when(opens, constant(4)), when(opposite(opens), atMost(3, read('passes')))]);
    const sinceLead = Array.from({ length: setup.players }, (_, seat) =>
      when(flag(scene.slot(seat, Slot.Led, Keeps.Past)), constant(Math.min(3, (setup.players - seat) % setup.players))),
    );
    const meanUnseen = operate(
      '/',
      read('unseen_pips'),
      this.tilesIn((number) => scene.unseenRow(number)),
    );
    return [
      constant(Row.Always),
      ...NUMBERS.map((number) => {
        const [held, unseen] = [scene.handRow(number), scene.unseenRow(number)];
        return rowIn(Row.Suits, [has(held, all(1 << number)), 64], [sizeOf(held), 8], [sizeOf(unseen)]);
      }),
      rowIn(Row.Sizes, [size(0, 8), 6], [size(1, 6)]),
      rowIn(Row.OtherSizes, [sizes.length > 2 ? sizes[1] : constant(0), 6], [sizes.at(-1)!]),
      rowIn(Row.Pips, [atMost(15, over(bytes(scene.slot(0, Slot.Pips), setup.ceilings.handPips), 3))]),
      rowIn(Row.UnseenPips, [atMost(11, meanUnseen)]),
      rowIn(Row.Turn, [sinceLast, 4], [sum(sinceLead)]),
      rowIn(Row.Boneyard, [atMost(11, over(sum([read('boneyard'), constant(1)]), 2))]),
      rowIn(Row.RoundBonus, [sum([0, 25, 50, 75, 100].map((step) => greater(read('round_bonus'), constant(step))))]),
      rowIn(Row.ToGo, [this.distanceClass(read('own_score')), 6], [this.distanceClass(read('other_score'))]),
    ];
  }

  /** By neighbour, its place in the table of `stuckClasses`. */
  stuckOdds(): Value[] {
    const { scene } = this;
    return this.neighbours.map(([, seat]) => {
      const lacks = scene.lacks(seat);
      const mayHold = (number: number): Node =>
        unless(has(lacks, all(1 << number)), without(scene.unseenRow(number), lacks));
      return rowIn(0, [scene.fits(seat)], [atMost(15, this.sizeAt(seat)), 16], [this.tilesIn(mayHold), 256]);
    });
  }

  /** The neighbours' groups of `Row.Stuck` come first, and the kernel adds their classes. */
  move(): Value[] {
    const { scene, neighbours } = this;
    const { open, far, cover } = scene;
    const alike = (a: Suit, b: Suit): Value => equal(a.number, b.number);
    return [
      ...neighbours.map(([neighbour]) => constant(Row.Stuck + 12 * neighbour)),
      ...this.role(Row.Opened, open),
      ...this.role(Row.Kept, far),
      ...this.role(Row.Covered, cover),
      rowIn(
        Row.Kind,
        [has(open.unseen, far.bit), 16],
        [has(open.held, far.bit), 8],
        [alike(cover, open), 4],
        [alike(open, far), 2],
        [alike(cover, far)],
      ),
      rowIn(Row.Playable - 1, [atMost(5, scene.fits(0)), 6], [atMost(6, this.sizeAt(0))]),
      ...neighbours.map(([neighbour, seat]) =>
        rowIn(Row.Fits + 32 * neighbour - 1, [atMost(7, scene.fits(seat)), 4], [atMost(4, this.sizeAt(seat))]),
      ),
      ...(this.setup.scoresInPlay ? this.points() : []),
    ];
  }

  private role(role: Row, suit: Suit): Value[] {
    const { scene } = this;
    const { number, bit, held, unseen } = suit;
    const opened = (seat: number): Value => has(scene.slot(seat, Slot.Opened, Keeps.Rows), bit);
    return [
      rowIn(role + Role.Suit, [suit.heldCount, 8], [suit.unseenCount]),
      rowIn(role + Role.Double, [number, 6], [has(held, bit), 2], [has(unseen, bit), 4], [opened(0)]),
      ...this.neighbours.map(([neighbour, seat]) => {
        const [covered, left] = scene.dealings(seat).map((numbers) => has(numbers, bit));
        const mayHold = atMost(4, sizeOf(scene.mayHold(seat, suit)));
        return rowIn(role + Role.Neighbour + 40 * neighbour, [opened(seat), 5], [covered, 10], [left, 20], [mayHold]);
      }),
    ];
  }

  private points(): Value[] {
    const { scene, setup, read } = this;
    const points = read(keptEarnings(setup));
    const wins = operate('>=', sum([read('own_score'), points]), constant(setup.target));
    const scored = most([when(wins, constant(8)), tabulated(within(atMost(20, points), 0, 20), pointClass)]);
    if (!pointsByCount(setup).some((each) => each > 0)) return [rowIn(Row.Points, [scored])];
    const replies = this.replyClasses(1);
    const scoring = atMost(4, sum(replies.map((reply) => greater(reply, constant(0)))));
    return [
      rowIn(Row.Points, [scored]),
      rowIn(Row.Count, [scene.count(), 2], [greater(scene.weights()[1], scene.far.number)]),
      rowIn(Row.Replies, [scoring, 4], [most([less(most(replies), 4), constant(0)])]),
      rowIn(Row.FollowUp, [most(this.replyClasses(0))]),
    ];
  }

  /** For each end and each tile that would fit it after the move: its points' class if the seat may hold it, or 0. */
  private replyClasses(seat: number): Value[] {
    const { scene } = this;
    const points = pointsByCount(this.setup);
    const [weight, farWeight] = scene.weights();
    const on = (suit: Suit, rest: Value): Value[] => {
      const row = scene.mayHold(seat, suit);
      const classAt = (count: Value, more = 0): Value => tabulated(count, (each) => pointClass(points[each + more]));
      return [
        ...NUMBERS.map((number) => when(has(without(row, suit.bit), all(1 << number)), classAt(rest, number))),
        when(has(row, suit.bit), classAt(sum([rest, suit.number, suit.number]))),
      ];
    };
    const isLone = every([scene.isDouble, flag(load(Lane.Opens))]);
    return [...on(scene.open, farWeight).map((reply) => when(opposite(isLone), reply)), ...on(scene.far, weight)];
  }

  /** Before the move. */
  private sizeAt(seat: number): Value {
    return bytes(this.scene.slot(seat, Slot.Size), this.setup.ceilings.hand);
  }

  private tilesIn(rowOf: (number: number) => Node): Value {
    return within(sum(NUMBERS.map((number) => sizeOf(and(rowOf(number), all((2 << number) - 1))))), 0, 28);
  }

  private distanceClass(score: Value): Value {
    const { target } = this.setup;
    return sum(DISTANCES.map((far) => greater(constant(target - Math.floor((far * target) / 20)), score)));
  }
}

/** Rows are added several at a time, so blank ones fill out a list. */
function filledOut(rows: Value[]): Value[] {
  return rows.length % Most.RowsAtOnce === 0 ? rows : filledOut([...rows, constant(Most.BlankRow)]);
}

/** A routine that writes what `Encoded` lays out for each listed move, where others find their weights. */
export function encodeFor(setup: Setup): Routine | undefined {
  const storesOf = ([encoder]: LaneEncoder[]): Node[] => {
    const offset = wordOp(Op.Mul, parameter(Parameter.Place), Encoded.PerListedByte);
    const encoded = node([Op.Add], [parameter(Parameter.Weights), offset], { type: Type.Word });
    const listAt = (first: number, rows: Value[]): Node[] =>
      rows.flatMap((row, at) =>
        partsOf(row, 2).map((half, part) => store(first + Encoded.Feature * at + 16 * part, encoded, half)),
      );
    const move = filledOut(encoder.move());
    return [
      ...listAt(Encoded.Neighbours, [constant(encoder.neighbours.length)]),
      ...listAt(Encoded.MoveFeatures, [constant(move.length)]),
      ...listAt(Encoded.StuckOdds, encoder.stuckOdds()),
      ...listAt(Encoded.Position, filledOut(encoder.position())),
      ...listAt(Encoded.Move, move),
    ];
  };
  return generate([setup], () => () => new LaneEncoder(setup), storesOf);
}
