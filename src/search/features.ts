import { countBits, handSize, lackedNumbers, lowestBit, openedNumbers, rowOf } from '../engine/hands.js';
import { Layout, weightOf } from '../engine/layout.js';
import type { Round } from '../engine/round.js';
import { firstHalf, isDouble, isOpening, numberOf, secondHalf, type Move } from '../engine/tiles.js';

/** docs/heuristic.md defines each. */
export const FEATURES = [
  ...(['pips', 'suit', 'lastOfSuit', 'spend', 'double', 'doubleUnseen', 'doubleBlank'] as const),
  ...(['held', 'nextFits', 'urgentFits', 'dry', 'sole', 'unseenDouble'] as const),
  ...(['nextOpened', 'partnerOpened', 'previousOpened'] as const),
  ...(['square', 'nextStuck', 'partnerStuck', 'capicu'] as const),
  ...(['points', 'replies'] as const),
] as const;

/** A whole number for each feature. */
export type Weights = { readonly [Name in (typeof FEATURES)[number]]: number };

/** A product of -0 would have V8 work in floating point. */
const times = Math.imul;

/** By row, the sum of its tiles' other halves. */
const OTHER_HALVES = new Uint8Array(1 << 13);
for (let row = 1; row < OTHER_HALVES.length; row++) OTHER_HALVES[row] = OTHER_HALVES[row & (row - 1)] + lowestBit(row);

/** Bit `n` is set, for `n` up to 26, when a count of `count + n` scores. */
function scoringSteps(count: number, multiple: number): number {
  return multiple === 5 ? 0x42108421 >> (count % 5) : 0x49249249 >> (count % 3);
}

/** Sums a move's weighted features, from what the seat to move knows. Nothing is allocated. */
export class Weigher {
  private readonly after: Layout;

  constructor(private readonly round: Round) {
    this.after = new Layout(round.setup);
  }

  weigh(move: Move, weights: Weights): number {
    const sum = this.weighTile(move, weights) + this.weighEnds(move, weights);
    return this.round.setup.multiple > 0 ? sum + this.weighCount(move, weights) : sum;
  }

  /** The only look at the other hands and the boneyard. Their union is all that is neither held nor laid. */
  private unseenRow(number: number): number {
    const { hands, seat, setup } = this.round;
    let unlaid = 0;
    for (let holder = 0; holder <= setup.players; holder++) unlaid |= rowOf(hands, holder, number);
    return unlaid & ~rowOf(hands, seat, number);
  }

  private seatAfter(steps: number): number {
    const { seat, setup } = this.round;
    const beyond = seat + steps - setup.players;
    return beyond + (setup.players & (beyond >> 31));
  }

  private weighTile(move: Move, weights: Weights): number {
    const { hands, seat, setup } = this.round;
    const double = +isDouble(move);
    const first = countBits(rowOf(hands, seat, firstHalf(move))) - 1;
    const second = countBits(rowOf(hands, seat, secondHalf(move))) - 1;
    const unseen = countBits(this.unseenRow(firstHalf(move)));
    const paysLater = (move & 255) === 0 && setup.rules['double-blank-bonus'] > 0;
    return (
      times(weights.pips, firstHalf(move) + secondHalf(move)) +
      times(weights.suit, first + times(1 - double, second)) +
      times(weights.lastOfSuit, +(first === 0) + ((1 - double) & +(second === 0))) +
      times(weights.spend, +(unseen === 0)) +
      times(weights.double + times(weights.doubleUnseen, unseen), double) +
      times(weights.doubleBlank, +paysLater)
    );
  }

  private weighEnds(move: Move, weights: Weights): number {
    const { hands, seat, setup, layout } = this.round;
    const next = this.seatAfter(1);
    const partner = seat ^ 2;
    const { teams } = setup.rules;
    const nextLacks = lackedNumbers(hands, next);
    const nextOpened = openedNumbers(hands, next);
    const partnerOpened = teams ? openedNumbers(hands, partner) : 0;
    const previousOpened = setup.players > 2 ? openedNumbers(hands, this.seatAfter(setup.players - 1)) : 0;
    const perFit = weights.nextFits + times(weights.urgentFits, +(handSize(hands, next) === 1));
    const halves = (1 << firstHalf(move)) | (1 << secondHalf(move));
    const open = layout.numbersAfter(move);
    // The open numbers that another seat may hold, and those that this seat still will.
    let live = 0;
    let covered = 0;
    let sum = 0;
    for (let left = open; left !== 0; left &= left - 1) {
      const number = lowestBit(left);
      const row = this.unseenRow(number);
      const held = countBits(rowOf(hands, seat, number)) - ((halves >> number) & 1);
      live |= +(row !== 0) << number;
      covered |= +(held > 0) << number;
      sum +=
        times(weights.held, held) +
        times(perFit, times(countBits(row), (~nextLacks >> number) & 1)) +
        times(weights.unseenDouble, (row >> number) & 1);
    }
    return (
      sum +
      times(weights.dry, countBits(open & ~live)) +
      times(weights.sole, countBits(covered & ~live)) +
      times(weights.nextOpened, countBits(open & nextOpened)) +
      times(weights.partnerOpened, countBits(open & partnerOpened)) +
      times(weights.previousOpened, countBits(open & previousOpened)) +
      times(weights.square, +((open & (open - 1)) === 0)) +
      times(weights.nextStuck, +((live & ~nextLacks) === 0)) +
      (teams ? times(weights.partnerStuck, +((live & ~lackedNumbers(hands, partner)) === 0)) : 0) +
      (handSize(hands, seat) === 2 && this.readiesCapicu(move, open, covered) ? weights.capicu : 0)
    );
  }

  /** Whether the seat's last tile would earn a capicú on the `open` numbers, of which it carries the `covered`. */
  private readiesCapicu(move: Move, open: number, covered: number): boolean {
    const { hands, seat, setup } = this.round;
    if (setup.rules['capicu-bonus'] === 0 || covered === 0) return false;
    if (countBits(covered) === 2) return true;
    const number = lowestBit(covered);
    const keepsDouble = ((rowOf(hands, seat, number) >> number) & 1) === 1 && (move & 255) !== number * 17;
    return open === covered && !keepsDouble && setup.rules['capicu-ends'] === 'any';
  }

  private weighCount(move: Move, weights: Weights): number {
    const { after } = this;
    const { hands, layout, setup } = this.round;
    after.copyFrom(layout);
    after.lay(move);
    const count = after.count();
    const nextLacks = lackedNumbers(hands, this.seatAfter(1));
    const endCount = isOpening(move) && isDouble(move) ? 1 : after.endCount;
    let replies = 0;
    for (let slot = 0; slot < endCount; slot++) {
      const end = after.ends[slot];
      let first = 0;
      while (after.ends[first] !== end) first++;
      if (first === slot) replies += this.repliesOn(numberOf(end), count - weightOf(end), nextLacks);
    }
    const points = times(count, scoringSteps(count, setup.multiple) & 1);
    return times(weights.points, points) + times(weights.replies, replies);
  }

  /** The points of all the tiles that the next seat may lay on an end, when the other ends count `rest`. */
  private repliesOn(number: number, rest: number, nextLacks: number): number {
    const fits = times(this.unseenRow(number) & ~nextLacks, (~nextLacks >> number) & 1);
    const steps = scoringSteps(rest, this.round.setup.multiple);
    const plain = fits & steps & ~(1 << number);
    const double = (fits >> number) & (steps >> (2 * number)) & 1;
    return times(rest, countBits(plain)) + OTHER_HALVES[plain] + times(rest + 2 * number, double);
  }
}
