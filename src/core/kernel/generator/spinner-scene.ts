import type { Setup } from '../../engine/setup.js';
import { EndKind } from '../../engine/tiles.js';
import { pointsByCount } from '../../playbook/count-points.js';
import { End as Kind, Keeps, Lane, Listed, Spread } from '../assembly/memory.js';
import { load, type Node } from './graph.js';
import { listedMove, NUMBERS, Scene, spent, type End, type Suit } from './scene.js';
import {
  bitIf,
  endAt,
  isKind,
  isOnDouble,
  mostCount,
  numberOn,
  numbersBeside,
  slotsOf,
  spreadCount,
} from './spread.js';
import {
  bytes,
  bytesOf,
  constant,
  equal,
  every,
  has,
  less,
  operate,
  opposite,
  sizeOf,
  some,
  sum,
  tabulated,
  when,
  within,
  type Value,
} from './values.js';
import { all, and, or, without } from './vectors.js';

const maskOf = (holds: Value): Node => holds.parts[0];

/** A move on a layout with spinners. Its ends are the seven numbers, whose rows are much the same for every move. */
export class SpinnerScene extends Scene {
  readonly cover: Suit;
  readonly open: Suit;
  readonly far: Suit;
  readonly ends: readonly End[];
  private readonly covered: Node;
  /** A bit for each number that is open after the move. */
  private readonly numbers: Node;

  constructor(setup: Setup) {
    super(setup);
    this.covered = this.inCoveredSlot(endAt);
    const [cover, open] = [this.covered, listedMove()].map((each) => this.suitOf(numberOn(each)));
    const others = numbersBeside(this.covered, setup);
    this.cover = spent(cover, open);
    this.open = spent(open, cover);
    this.far = this.afterMove(this.suitOf(bytesOf(tabulated(bytes(others, 127), (set) => 31 - Math.clz32(set | 1)))));
    this.numbers = or(or(others, open.bit), this.extraEnds());
    this.ends = NUMBERS.map((number) => ({
      ...this.afterMove(this.fixedSuit(number)),
      isOpen: has(this.numbers, all(1 << number)),
    }));
  }

  endsShowing(number: Value): Value {
    return sum(slotsOf(this.setup).map((slot) => equal(bytes(numberOn(endAt(slot)), 7), number)));
  }

  count(): Value {
    const { open, setup } = this;
    const lost = this.inCoveredSlot((slot) => load(Spread.Weights + 16 * slot, undefined, Keeps.Count));
    const count = sum([less(spreadCount(setup), bytes(lost, 12)), open.number, when(this.isDouble, open.number)]);
    return within(count, 0, mostCount(setup));
  }

  hasEqualEnds(): Value {
    return equal(bytes(this.numbers, 127), bytes(this.open.bit, 127));
  }

  showsDouble(): Value {
    return some([this.isDouble, bytes(numbersBeside(this.covered, this.setup, isOnDouble), 127)]);
  }

  /** A tile that fits two numbers is counted under the lower. */
  fits(seat: number): Value {
    const under = (end: End, number: number): Node =>
      without(this.mayHold(seat, end), and(this.numbers, all((1 << number) - 1)));
    return sum(this.ends.map((end, number) => when(end.isOpen, sizeOf(under(end, number)))));
  }

  /** The tiles that the next seat may lay are gathered by what they would do to the count. */
  replies(): Value {
    const changes = new Map<number, Value[]>();
    for (const [halves, numbers] of this.numbersByHalvesCounted().entries()) {
      for (const [number, end] of this.ends.entries()) {
        // Only a plain end's double can still be unlaid.
        for (const half of NUMBERS.filter((half) => half !== number || halves === 1)) {
          const change = (half === number ? 2 * half : half) - halves * number;
          const isReply = every([has(numbers, end.bit), has(this.mayHold(1, end), all(1 << half))]);
          changes.set(change, [...(changes.get(change) ?? []), isReply]);
        }
      }
    }
    return sum([...changes].map(([change, replies]) => operate('*', sum(replies), this.pointsAfter(change))));
  }

  /** What the count scores once it has changed by this much more. */
  private pointsAfter(change: number): Value {
    const { multiple, countPoints } = this.setup;
    const points = pointsByCount(this.setup);
    const count = this.count();
    if (multiple === 0 || points.some((each, at) => each !== countPoints[at])) {
      return tabulated(count, (each) => points[each + change] ?? 0);
    }
    const wanted = constant((multiple - (change % multiple)) % multiple);
    return when(equal(operate('%', count, constant(multiple)), wanted), sum([count, constant(change)]));
  }

  /** A bit for each number that is open on an uncounted end, on a plain one, and on a double's. Each offers its moves once. */
  private numbersByHalvesCounted(): Node[] {
    const { covered, open, isDouble, setup } = this;
    const [uncounted, plain] = [Kind.Uncounted, Kind.Plain].map((kind) =>
      numbersBeside(covered, setup, (end) => isKind(end, kind)),
    );
    // A blank counts nothing anyway, so its extra ends are plain, and so may its double's be.
    const plainOnes = (kind: EndKind): Node =>
      all(NUMBERS.reduce((bits, number) => bits | (+(setup.end(kind, number) >> 4 === EndKind.Plain) << number), 0));
    const spins = maskOf(has(load(Spread.SpinnersLeft), all(127)));
    const staysDouble = and(maskOf(isDouble), or(spins, maskOf(opposite(has(plainOnes(EndKind.Double), open.bit)))));
    const extras = this.extraEnds();
    return [
      or(uncounted, without(extras, plainOnes(EndKind.Uncounted))),
      or(or(plain, and(extras, plainOnes(EndKind.Uncounted))), without(open.bit, staysDouble)),
      // An opening double offers only its first end.
      or(numbersBeside(covered, setup, isOnDouble), without(and(open.bit, staysDouble), load(Lane.Opens))),
    ];
  }

  /** A bit for the number of the spinner whose ends the move opens, if any. */
  private extraEnds(): Node {
    return bitIf(this.covered, (end) => isKind(end, Kind.Spinner));
  }

  private inCoveredSlot(at: (slot: number) => Node): Node {
    const covered = bytes(without(listedMove(), all(Listed.OnRight - 1)), 127);
    return slotsOf(this.setup)
      .map((slot) => and(at(slot), maskOf(equal(covered, constant(slot * Listed.OnRight)))))
      .reduce(or);
  }
}
