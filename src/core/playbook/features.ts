import { countBits, handSize, lackedNumbers, lowestBit, openedNumbers, rowOf, unseenRow } from '../engine/hands.js';
import { Layout, weightOf } from '../engine/layout.js';
import type { Round } from '../engine/round.js';
import { pointsByCount } from './count-points.js';
import { firstHalf, isDouble, isOpening, secondHalf, type Move } from '../engine/tiles.js';

/** docs/built-ins.md defines each. */
export const FEATURES = [
  ...(['pips', 'suit', 'lastOfSuit', 'spend', 'double', 'doubleUnseen', 'doubleBlank'] as const),
  ...(['held', 'nextFits', 'urgentFits', 'dry', 'sole', 'unseenDouble'] as const),
  ...(['nextOpened', 'partnerOpened', 'previousOpened'] as const),
  ...(['square', 'nextStuck', 'partnerStuck', 'capicu'] as const),
  ...(['points', 'replies'] as const),
] as const;

/** `heuristic` has a weight for all but the last. */
export const WEIGHABLE = [...FEATURES, 'playable'] as const;

/** A whole number for each feature. */
export type Weights = { readonly [Name in (typeof FEATURES)[number]]: number } & { readonly playable?: number };

export const NO_WEIGHTS = Object.fromEntries(WEIGHABLE.map((name) => [name, 0])) as Required<Weights>;

/** A product of -0 would have V8 work in floating point. */
const times = Math.imul;

/** By row, the sum of its tiles' other halves. */
const OTHER_HALVES = new Uint8Array(1 << 13);
for (let row = 1; row < OTHER_HALVES.length; row++) OTHER_HALVES[row] = OTHER_HALVES[row & (row - 1)] + lowestBit(row);

/** By count, a row whose bit `n` is set, for `n` up to 26, when `count + n` scores. No count passes a whole set's pips. */
const scoringSteps = (multiples: number, multiple: number): Int32Array =>
  Int32Array.from({ length: 91 * 12 + 1 }, (_, count) => multiples >> (count % multiple));
const STEPS_TO_FIVES = scoringSteps(0x42108421, 5);
const STEPS_TO_THREES = scoringSteps(0x49249249, 3);

/** How many of the mover's other tiles fit an open end once a legal move is laid. */
export function playableAfter({ hands, seat, layout, setup }: Round, move: Move): number {
  const open = layout.numbersAfter(move) & ((2 << setup.maxPip) - 1);
  let fitting = 0;
  for (let left = open; left !== 0; left &= left - 1) {
    // A tile that fits two numbers is counted under the lower.
    fitting += countBits(rowOf(hands, seat, lowestBit(left)) & ~(open ^ left));
  }
  // The tile being laid fits the end that it leaves.
  return fitting - 1;
}

/** The points of all the tiles of `fits` laid on an end showing `number`, when the other ends count `rest`. */
function replyPoints(fits: number, number: number, rest: number, steps: number): number {
  const plain = fits & steps & ~(1 << number);
  const double = (fits >> number) & (steps >> (number << 1)) & 1;
  return (times(rest, countBits(plain)) + OTHER_HALVES[plain] + times(rest + (number << 1), double)) | 0;
}

/** The same, by a table of what each count scores. */
function listedReplyPoints(fits: number, number: number, rest: number, pointsByCount: Int32Array): number {
  let points = 0;
  for (; fits !== 0; fits &= fits - 1)
    points += pointsByCount[rest + (lowestBit(fits) << +(lowestBit(fits) === number))];
  return points;
}

/** Sums a move's weighted features, from what the seat to move knows. Nothing is allocated. */
export class Weigher {
  /** The layout that the move being weighed leaves, with its ends in any order. */
  private readonly after: Layout;
  private readonly steps: Int32Array;
  private readonly pointsByCount: Int32Array | undefined;

  constructor(private readonly round: Round) {
    this.after = new Layout(round.setup);
    this.steps = round.setup.multiple === 5 ? STEPS_TO_FIVES : STEPS_TO_THREES;
    this.pointsByCount = round.setup.scoresIntricately ? pointsByCount(round.setup) : undefined;
  }

  weigh(move: Move, weights: Weights): number {
    this.foresee(move);
    let sum = this.weighTile(move, weights) + this.weighEnds(move, weights);
    if (weights.playable) sum += times(weights.playable, playableAfter(this.round, move));
    if (this.round.setup.scoresIntricately) return sum + this.weighAnyPoints(move, weights);
    return this.round.setup.multiple > 0 ? sum + this.weighCount(move, weights) : sum;
  }

  private foresee(move: Move): void {
    const { after } = this;
    const { layout, setup } = this.round;
    if (setup.spinners > 0 || isOpening(move)) {
      after.copyFrom(layout);
      after.lay(move);
    } else {
      // Which of two ends is covered is unpredictable, so this does not ask.
      after.endCount = 2;
      after.ends[0] = layout.ends[0] ^ layout.ends[1] ^ (move >> 4);
      after.ends[1] = setup.endLeftBy[move & 255];
    }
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
    const unseen = countBits(unseenRow(hands, setup.players, seat, firstHalf(move)));
    const paysLater = setup.rules['double-blank-bonus'] > 0 && (move & 255) === 0;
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
    const { hands, seat, setup } = this.round;
    const { ends, endCount } = this.after;
    const next = this.seatAfter(1);
    const partner = seat ^ 2;
    const { teams } = setup.rules;
    const nextLacks = lackedNumbers(hands, next);
    const nextOpened = openedNumbers(hands, next);
    const partnerOpened = teams ? openedNumbers(hands, partner) : 0;
    const previousOpened = setup.players > 2 ? openedNumbers(hands, this.seatAfter(setup.players - 1)) : 0;
    const perFit = weights.nextFits + times(weights.urgentFits, +(handSize(hands, next) === 1));
    const halves = (1 << firstHalf(move)) | (1 << secondHalf(move));
    // The open numbers, those of them that another seat may hold, and those that this seat still will.
    let open = 0;
    let live = 0;
    let covered = 0;
    let sum = 0;
    for (let slot = 0; slot < endCount; slot++) {
      const number = ends[slot] & 15;
      const row = unseenRow(hands, setup.players, seat, number);
      const held = countBits(rowOf(hands, seat, number)) - ((halves >> number) & 1);
      live |= +(row !== 0) << number;
      covered |= +(held > 0) << number;
      const worth =
        times(weights.held, held) +
        times(perFit, times(countBits(row), (~nextLacks >> number) & 1)) +
        times(weights.unseenDouble, (row >> number) & 1);
      sum = (sum + times(worth, (~open >> number) & 1)) | 0;
      open |= 1 << number;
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
      (setup.rules['capicu-bonus'] > 0 && handSize(hands, seat) === 2 && this.readiesCapicu(move, open, covered)
        ? weights.capicu
        : 0)
    );
  }

  /** Whether the seat's last tile would earn a capicú on the `open` numbers, of which it carries the `covered`. */
  private readiesCapicu(move: Move, open: number, covered: number): boolean {
    const { hands, seat, setup } = this.round;
    if (covered === 0) return false;
    if (countBits(covered) === 2) return true;
    const number = lowestBit(covered);
    const keepsDouble = ((rowOf(hands, seat, number) >> number) & 1) === 1 && (move & 255) !== number * 17;
    return open === covered && !keepsDouble && setup.rules['capicu-ends'] === 'any';
  }

  private weighCount(move: Move, weights: Weights): number {
    const count = this.after.count();
    return (
      (times(weights.points, times(count, this.steps[count] & 1)) + times(weights.replies, this.replies(move))) | 0
    );
  }

  /** The same where users' bonuses or an exact finish bear on what a tile scores. These sums may pass 32 bits. */
  private weighAnyPoints(move: Move, weights: Weights): number {
    const replies = weights.replies !== 0 && this.round.setup.keepsCount ? this.replies(move) : 0;
    return weights.points * this.round.pointsFor(move) + weights.replies * replies;
  }

  private replies(move: Move): number {
    const { after, steps, pointsByCount } = this;
    const { ends } = after;
    const { hands, seat, setup } = this.round;
    const count = after.count();
    const nextMayHold = ~lackedNumbers(hands, this.seatAfter(1));
    const endCount = isOpening(move) && isDouble(move) ? 1 : after.endCount;
    let replies = 0;
    for (let slot = 0; slot < endCount; slot++) {
      const end = ends[slot];
      const number = end & 15;
      let matters = (nextMayHold >> number) & 1;
      for (let earlier = 0; earlier < slot; earlier++) matters &= +(ends[earlier] !== end);
      const fits = times(unseenRow(hands, setup.players, seat, number) & nextMayHold, matters);
      const rest = count - weightOf(end);
      const points = pointsByCount
        ? listedReplyPoints(fits, number, rest, pointsByCount)
        : replyPoints(fits, number, rest, steps[rest]);
      replies = (replies + points) | 0;
    }
    return replies;
  }
}
