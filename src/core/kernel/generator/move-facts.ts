// The facts of a listed move, in lanes. ../../playbook/sight.ts is their plain reading, and a property test holds the
// two equal. Whatever does not depend on the move is worked out once a turn, and whatever is not named, never.
import type { Setup } from '../../engine/setup.js';
import { MAX_STEP, reader, type Expression } from '../../language/expression.js';
import { ceilingOf, factNamed, SEATS, type Fact } from '../../language/facts.js';
import { pointsByCount } from '../../playbook/count-points.js';
import type { Term } from '../../playbook/line.js';
import { spellingOut, type SeenKey } from '../../playbook/meanings.js';
import { Keeps, Lane, Listed, Slot } from '../assembly/memory.js';
import { load, parameter, Parameter, wordOp, type Node } from './graph.js';
import {
  bytes,
  bytesOf,
  constant,
  equal,
  every,
  flag,
  greater,
  has,
  less,
  operate,
  opposite,
  sizeOf,
  some,
  sum,
  tabulated,
  unless,
  when,
  within,
  words,
  type Value,
} from './values.js';
import { all, and, lookUp, or, pick, without } from './vectors.js';
import { Op } from './wasm.js';

const NUMBERS = [0, 1, 2, 3, 4, 5, 6];

const unlaidRow = (number: number): Node => load(Lane.Unlaid + 16 * number, undefined, Keeps.Rows);

/** A number in each lane, with the rows of the tiles that carry it. */
interface Suit {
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
interface End extends Suit {
  readonly isOpen: Value;
}

/** A move, and what the seat that makes it can see. A seat is given by how many places it comes after that one. */
class Scene {
  readonly cover: Suit;
  readonly open: Suit;
  readonly far: Suit;
  readonly ends: readonly End[];
  readonly isDouble: Value;
  private readonly coversLeft: Node;

  constructor(readonly setup: Setup) {
    const move = load(Listed.Move, parameter(Parameter.Place));
    this.coversLeft = greater(constant(Listed.OnRight), bytes(move, 15)).parts[0];
    const [left, right] = [Lane.Left, Lane.Right].map((end) => this.suitOf(load(end)));
    const [cover, open, far] = [this.either(left, right), this.suitOf(and(move, all(7))), this.either(right, left)];
    const [isFarCover, isFarOpen] = [cover, open].map(({ number }) => equal(far.number, number));
    const laidFar = or(and(isFarCover.parts[0], open.bit), and(isFarOpen.parts[0], cover.bit));
    this.cover = { ...cover, held: without(cover.hand, open.bit), heldCount: less(cover.heldCount, 1) };
    this.open = { ...open, held: without(open.hand, cover.bit), heldCount: less(open.heldCount, 1) };
    this.far = {
      ...far,
      held: without(far.hand, laidFar),
      heldCount: less(far.heldCount, some([isFarCover, isFarOpen])),
    };
    this.isDouble = equal(cover.number, open.number);
    this.ends = [
      { ...this.open, isOpen: constant(1) },
      { ...this.far, isOpen: opposite(isFarOpen) },
    ];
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

  /** The row of a number's tiles that a seat may hold. */
  mayHold(seat: number, { bit, held, unseen }: Suit): Node {
    return seat === 0 ? held : unless(has(this.lacks(seat), bit), without(unseen, this.lacks(seat)));
  }

  /** What the end that the move leaves adds to the count, and what the other does. */
  weights(): [Value, Value] {
    const far = pick(this.coversLeft, load(Lane.RightWeight, undefined, Keeps.Count), load(Lane.LeftWeight));
    return [sum([this.open.number, when(this.isDouble, this.open.number)]), bytes(far, 12)];
  }

  isFarDouble(): Value {
    return flag(pick(this.coversLeft, load(Lane.RightIsDouble, undefined, Keeps.Doubles), load(Lane.LeftIsDouble)));
  }

  private address(seat: number, among: number, length: number): Node {
    return wordOp(Op.Mul, wordOp(Op.Rem, wordOp(Op.Add, parameter(Parameter.Seat), seat), among), length);
  }

  private suitOf(vector: Node): Suit {
    const number = bytes(vector, 6);
    const row = (rowOf: (number: number) => Node): Node =>
      NUMBERS.map((each) => and(rowOf(each), equal(number, constant(each)).parts[0])).reduce(or);
    const hand = row((each) => this.handRow(each));
    const unseen = without(row(unlaidRow), hand);
    const bit = lookUp((each) => 1 << each, vector);
    return { number, bit, hand, held: hand, unseen, heldCount: sizeOf(hand), unseenCount: sizeOf(unseen) };
  }

  /** The first where the move covers the left end. Picking is quicker than working anything out for each move. */
  private either(first: Suit, second: Suit): Suit {
    const row = (key: 'bit' | 'hand' | 'unseen'): Node => pick(this.coversLeft, first[key], second[key]);
    const value = (key: 'number' | 'heldCount' | 'unseenCount'): Value =>
      bytes(pick(this.coversLeft, bytesOf(first[key]), bytesOf(second[key])), first[key].most);
    const [number, heldCount, unseenCount] = [value('number'), value('heldCount'), value('unseenCount')];
    return {
      number,
      bit: row('bit'),
      hand: row('hand'),
      held: row('hand'),
      unseen: row('unseen'),
      heldCount,
      unseenCount,
    };
  }
}

const isZero = opposite;
const eachSeat = ({ setup }: Scene): number[] => Array.from({ length: setup.players }, (_, seat) => seat);
const everyEnd = ({ ends }: Scene, holds: (end: End) => Value): Value =>
  every(ends.map((end) => some([opposite(end.isOpen), holds(end)])));

function mano(scene: Scene, seat: number): Value {
  const movesBefore = (other: number): boolean => other > 0 && (seat === 0 || other < seat);
  const others = eachSeat(scene).filter((other) => other !== seat);
  return every(others.map((other) => operate(movesBefore(other) ? '<' : '<=', scene.left(seat), scene.left(other))));
}

/** A tile that fits two numbers is counted under the first. */
function fits(scene: Scene, seat: number): Value {
  const [open, far] = scene.ends;
  if (seat === 0) {
    return sum([open.heldCount, when(far.isOpen, less(far.heldCount, has(far.held, open.bit)))]);
  }
  return sum([
    sizeOf(scene.mayHold(seat, open)),
    when(far.isOpen, sizeOf(without(scene.mayHold(seat, far), open.bit))),
  ]);
}

function stuck(scene: Scene, seat: number): Value {
  return everyEnd(scene, ({ bit, heldCount, unseenCount }) =>
    seat === 0 ? isZero(heldCount) : some([isZero(unseenCount), has(scene.lacks(seat), bit)]),
  );
}

/** The points of all the tiles that the next seat may lay on an end, when the other end counts `rest`. */
function repliesOn(scene: Scene, suit: Suit, rest: Value): Value {
  const points = pointsByCount(scene.setup);
  const row = scene.mayHold(1, suit);
  const scoring = (count: number): number[] => NUMBERS.filter((number) => points[count + number] > 0);
  // Few numbers score with any one rest, so it is those that are looked for.
  const few = Math.max(...Array.from({ length: rest.most + 1 }, (_, count) => scoring(count).length));
  const plain = NUMBERS.slice(0, few).map((nth) => {
    const bit = tabulated(rest, (count) => (nth < scoring(count).length ? 1 << scoring(count)[nth] : 0));
    const earned = tabulated(rest, (count) => points[count + scoring(count)[nth]] ?? 0);
    return when(has(without(row, suit.bit), bytesOf(bit)), earned);
  });
  const doubled = tabulated(sum([rest, suit.number, suit.number]), (count) => points[count]);
  return sum([...plain, when(has(row, suit.bit), doubled)]);
}

/** An opening double offers one end, and so do two ends that are alike. */
function replies(scene: Scene): Value {
  const { open, far, isDouble, setup } = scene;
  const [weight, farWeight] = scene.weights();
  const isLone = every([isDouble, flag(load(Lane.Opens))]);
  const isOfAKind = setup.keepsDoubles ? equal(isDouble, scene.isFarDouble()) : constant(1);
  const isTwin = every([equal(open.number, far.number), equal(weight, farWeight), isOfAKind, opposite(isLone)]);
  return sum([
    when(opposite(isLone), repliesOn(scene, open, farWeight)),
    when(opposite(isTwin), repliesOn(scene, far, weight)),
  ]);
}

function capicu(scene: Scene): Value {
  const { open, far, ends, setup } = scene;
  const fitsEqualEnds = every([constant(+(setup.rules['capicu-ends'] === 'any')), opposite(has(open.held, open.bit))]);
  const fitsBoth = some([every([ends[1].isOpen, far.heldCount]), every([opposite(ends[1].isOpen), fitsEqualEnds])]);
  return every([equal(scene.left(0), constant(1)), open.heldCount, fitsBoth]);
}

/** The pips of the lightest `count` unseen tiles, or of the heaviest. */
function unseenPips(scene: Scene, count: Value, isHeaviest: boolean): Value {
  const tilesWith = (pips: number): Value =>
    sum(
      NUMBERS.filter((high) => high <= pips && 2 * high >= pips).map((high) =>
        has(scene.unseenRow(high), all(1 << (pips - high))),
      ),
    );
  let passed = constant(0);
  // For each number of pips, how many of those tiles have more.
  const above = Array.from({ length: 12 }, (_, step) => {
    passed = sum([passed, tilesWith(isHeaviest ? 12 - step : step)]);
    return isHeaviest ? operate('min', count, passed) : operate('max', less(count, passed), constant(0));
  });
  return sum(above);
}

function award(scene: Scene, isMost: boolean): Value {
  const { award, teams } = scene.setup.rules;
  const others = within(
    sum(
      eachSeat(scene)
        .slice(1)
        .map((seat) => scene.left(seat)),
    ),
    0,
    28,
  );
  const partner = teams ? scene.left(2) : constant(0);
  if (award === 'all') return unseenPips(scene, others, isMost);
  const deducted = award === 'difference' && teams ? unseenPips(scene, partner, !isMost) : constant(0);
  return operate('max', less(unseenPips(scene, less(others, partner), isMost), deducted), constant(0));
}

const handPips = (scene: Scene): Value => bytes(scene.slot(0, Slot.Pips), scene.setup.ceilings.handPips);

const LANE_FACTS: Record<SeenKey, (scene: Scene, suit: Suit, seat: number) => Value> = {
  NUMBER: (_, { number }) => number,
  NUMBER_held: (_, { heldCount }) => heldCount,
  NUMBER_unseen: (_, { unseenCount }) => unseenCount,
  NUMBER_double_held: (_, { held, bit }) => has(held, bit),
  NUMBER_double_unseen: (_, { unseen, bit }) => has(unseen, bit),
  NUMBER_led: (_, { bit }) => has(load(Lane.LeadNumbers, undefined, Keeps.Past), bit),
  NUMBER_ends: (_, { number }) => sum([Lane.Left, Lane.Right].map((end) => equal(bytes(load(end), 6), number))),
  NUMBER_SEAT_lacks: (scene, { hand, bit }, seat) =>
    every([has(scene.lacks(seat), bit), seat === 0 ? isZero(bytes(hand, 127)) : constant(1)]),
  NUMBER_SEAT_opened: (scene, { bit }, seat) => has(scene.slot(seat, Slot.Opened, Keeps.Rows), bit),
  NUMBER_SEAT_covered: (scene, { bit }, seat) => has(scene.slot(seat, Slot.Covered, Keeps.Past), bit),
  SEAT_left: (scene, _, seat) => scene.left(seat),
  SEAT_led: (scene, _, seat) => flag(scene.slot(seat, Slot.Led, Keeps.Past)),
  SEAT_passed: (scene, _, seat) => flag(scene.slot(seat, Slot.Passed, Keeps.Past)),
  SEAT_mano: (scene, _, seat) => mano(scene, seat),
  SEAT_fits: (scene, _, seat) => fits(scene, seat),
  SEAT_stuck: (scene, _, seat) => stuck(scene, seat),
  laid: () => sum([bytes(load(Lane.Laid, undefined, Keeps.LastTile), 27), constant(1)]),
  count: (scene) => sum(scene.weights()),
  equal_ends: ({ open, far }) => equal(far.number, open.number),
  double_end: (scene) => some([scene.isDouble, scene.isFarDouble()]),
  passes: () => bytes(load(Lane.Passes, undefined, Keeps.Passes), 8),
  own_score: (scene) => scene.score(0),
  other_score: (scene) =>
    eachSeat(scene)
      .slice(1, scene.setup.sides)
      .map((seat) => scene.score(seat))
      .reduce((a, b) => operate('max', a, b)),
  other_streak: (scene) => scene.hadPoints(1),
  round: () => words(Lane.Round, undefined, Keeps.Round, MAX_STEP),
  round_bonus: () => words(Lane.RoundBonus, undefined, Keeps.Round, 100_000),
  boneyard: () => bytes(load(Lane.Drawable), 28),
  lead: () => bytes(load(Lane.Lead, undefined, Keeps.Past), 6),
  held_pips: (scene) => less(handPips(scene), sum([scene.cover.number, scene.open.number])),
  unseen_pips: (scene) => less(bytes(load(Lane.UnlaidPips, undefined, Keeps.Rows), 168), handPips(scene)),
  held_doubles: (scene) =>
    less(sum(NUMBERS.map((number) => has(scene.handRow(number), all(1 << number)))), scene.isDouble),
  held_numbers(scene) {
    const { cover, open, isDouble } = scene;
    const before = sum(NUMBERS.map((number) => has(scene.handRow(number), all(127))));
    return less(less(before, isZero(cover.heldCount)), every([isZero(open.heldCount), opposite(isDouble)]));
  },
  replies,
  capicu,
  blocks: (scene) => every([scene.left(0), stuck(scene, 0), everyEnd(scene, ({ unseenCount }) => isZero(unseenCount))]),
  least_award: (scene) => award(scene, false),
  most_award: (scene) => award(scene, true),
};

function placesAfter(seat: Fact['seat'], { players }: Setup): number {
  return seat === 'prev' ? players - 1 : SEATS.indexOf(seat);
}

/** What gives a term's value for each listed move. */
export function termReader(setup: Setup): (term: Term) => Value {
  const scene = new Scene(setup);
  const spellOut = spellingOut(setup);
  const readers = scene.ends.map((end): ((expression: Expression) => Value) =>
    reader({
      number: constant,
      join: operate,
      fact(name) {
        const { key, number, seat } = factNamed(name);
        const value = LANE_FACTS[key as SeenKey](
          scene,
          number === 'end' ? end : scene[number],
          placesAfter(seat, setup),
        );
        return within(value, 0, ceilingOf(name, setup.ceilings));
      },
    }),
  );
  return ({ value, eachEnd }) =>
    eachEnd
      ? sum(scene.ends.map(({ isOpen }, end) => when(isOpen, readers[end](spellOut(value)))))
      : readers[0](spellOut(value));
}
