import type { Setup } from '../../engine/setup.js';
import { pointsByCount } from '../../playbook/count-points.js';
import { Keeps, Lane, Listed } from '../assembly/memory.js';
import { load, type Node } from './graph.js';
import { listedMove, NUMBERS, Scene, spent, type End, type Suit } from './scene.js';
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
  opposite,
  sizeOf,
  some,
  sum,
  tabulated,
  when,
  type Value,
} from './values.js';
import { all, and, pick, without } from './vectors.js';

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

/** A move on a layout with no spinner, which leaves the end that it opens and the far one. */
export class TwoEndScene extends Scene {
  readonly cover: Suit;
  readonly open: Suit;
  readonly far: Suit;
  readonly ends: readonly End[];
  private readonly coversLeft: Node;

  constructor(setup: Setup) {
    super(setup);
    this.coversLeft = greater(constant(Listed.OnRight), bytes(listedMove(), 15)).parts[0];
    const [left, right] = [Lane.Left, Lane.Right].map((end) => this.suitOf(load(end)));
    const [cover, open] = [this.either(left, right), this.suitOf(and(listedMove(), all(7)))];
    this.cover = spent(cover, open);
    this.open = spent(open, cover);
    this.far = this.afterMove(this.either(right, left));
    this.ends = [
      { ...this.open, isOpen: constant(1) },
      { ...this.far, isOpen: opposite(this.hasEqualEnds()) },
    ];
  }

  endsShowing(number: Value): Value {
    return sum([Lane.Left, Lane.Right].map((end) => equal(bytes(load(end), 6), number)));
  }

  count(): Value {
    return sum(this.weights());
  }

  hasEqualEnds(): Value {
    return equal(this.far.number, this.open.number);
  }

  showsDouble(): Value {
    return some([this.isDouble, this.isFarDouble()]);
  }

  /** A tile that fits two numbers is counted under the first. */
  fits(seat: number): Value {
    const [open, far] = this.ends;
    if (seat === 0) return sum([open.heldCount, when(far.isOpen, less(far.heldCount, has(far.held, open.bit)))]);
    return sum([
      sizeOf(this.mayHold(seat, open)),
      when(far.isOpen, sizeOf(without(this.mayHold(seat, far), open.bit))),
    ]);
  }

  /** An opening double offers one end, and so do two ends that are alike. */
  replies(): Value {
    const { open, far, isDouble, setup } = this;
    const [weight, farWeight] = this.weights();
    const isLone = every([isDouble, flag(load(Lane.Opens))]);
    const isOfAKind = setup.keepsDoubles ? equal(isDouble, this.isFarDouble()) : constant(1);
    const isTwin = every([equal(open.number, far.number), equal(weight, farWeight), isOfAKind, opposite(isLone)]);
    return sum([
      when(opposite(isLone), repliesOn(this, open, farWeight)),
      when(opposite(isTwin), repliesOn(this, far, weight)),
    ]);
  }

  /** What the end that the move leaves adds to the count, and what the other does. */
  weights(): [Value, Value] {
    const far = pick(this.coversLeft, load(Lane.RightWeight, undefined, Keeps.Count), load(Lane.LeftWeight));
    return [sum([this.open.number, when(this.isDouble, this.open.number)]), bytes(far, 12)];
  }

  private isFarDouble(): Value {
    return flag(pick(this.coversLeft, load(Lane.RightIsDouble, undefined, Keeps.Doubles), load(Lane.LeftIsDouble)));
  }

  /** The first where the move covers the left end. Picking is quicker than working anything out for each move. */
  private either(first: Suit, second: Suit): Suit {
    const row = (key: 'bit' | 'hand' | 'unseen'): Node => pick(this.coversLeft, first[key], second[key]);
    const value = (key: 'number' | 'heldCount' | 'unseenCount'): Value =>
      bytes(pick(this.coversLeft, bytesOf(first[key]), bytesOf(second[key])), first[key].most);
    const [number, heldCount, unseenCount] = [value('number'), value('heldCount'), value('unseenCount')];
    const hand = row('hand');
    return { number, bit: row('bit'), hand, held: hand, unseen: row('unseen'), heldCount, unseenCount };
  }
}
