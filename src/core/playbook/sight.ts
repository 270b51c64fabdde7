// The plain reading of a move's facts. ../kernel/generator/move-facts.ts reads them in lanes.
import { passesBefore } from '../engine/bonuses.js';
import {
  countBits,
  handPips,
  handSize,
  lackedNumbers,
  lowestBit,
  openedNumbers,
  rowOf,
  unseenRow,
} from '../engine/hands.js';
import type { Round } from '../engine/round.js';
import { countOf, LayoutReader } from '../engine/shown-layout.js';
import { EndKind, firstHalf, isOpening, numberOf, pipsOf, secondHalf, type Move } from '../engine/tiles.js';
import { Past } from '../knowledge/past.js';
import { NO_WEIGHTS, Weigher } from './features.js';
import type { SeenKey } from './meanings.js';

/** What the seat to move can see of one of its moves. */
export class Sight {
  move: Move = 0;
  /** In the order of `NUMBERS`, and of `SEATS`. */
  readonly numbers = new Int32Array(4);
  readonly seats = new Int32Array(4);
  /** A bit for each number that is open after the move. */
  open = 0;
  readonly weigher: Weigher;
  private readonly unseenRows = new Int32Array(13);
  private readonly turns = new Past();
  private areTurnsRead = false;
  private picture: LayoutReader | undefined;

  constructor(readonly round: Round) {
    this.weigher = new Weigher(round);
  }

  /** Call it once for each choice. */
  look(): void {
    const { hands, seat, setup } = this.round;
    const { players, maxPip } = setup;
    this.seats[0] = seat;
    this.seats[1] = (seat + 1) % players;
    this.seats[2] = seat ^ 2;
    this.seats[3] = (seat + players - 1) % players;
    for (let number = 0; number <= maxPip; number++) this.unseenRows[number] = unseenRow(hands, players, seat, number);
    this.areTurnsRead = false;
  }

  consider(move: Move): void {
    const { layout } = this.round;
    const covered = isOpening(move) ? -1 : layout.slotOf(move);
    let far = isOpening(move) ? firstHalf(move) : 0;
    let open = (+(move >> 8 >= EndKind.Spinner) << firstHalf(move)) | (1 << secondHalf(move));
    for (let slot = 0; slot < layout.endCount; slot++) {
      if (slot === covered) continue;
      far = Math.max(far, numberOf(layout.ends[slot]));
      open |= 1 << numberOf(layout.ends[slot]);
    }
    this.move = move;
    this.open = open;
    this.numbers[0] = firstHalf(move);
    this.numbers[1] = secondHalf(move);
    this.numbers[2] = far;
  }

  get past(): Past {
    if (!this.areTurnsRead) this.turns.read(this.round);
    this.areTurnsRead = true;
    return this.turns;
  }

  /** The row of a number's tiles that the seat holds after the move. */
  held(number: number): number {
    const [cover, open] = [firstHalf(this.move), secondHalf(this.move)];
    const laid = (+(number === cover) << open) | (+(number === open) << cover);
    return rowOf(this.round.hands, this.round.seat, number) & ~laid;
  }

  unseen(number: number): number {
    return this.unseenRows[number];
  }

  /** The row of a number's tiles that a seat may hold, as far as the mover can tell. */
  mayHold(seat: number, number: number): number {
    if (seat === this.round.seat) return this.held(number);
    const lacked = lackedNumbers(this.round.hands, seat);
    return (lacked >> number) & 1 ? 0 : this.unseenRows[number] & ~lacked;
  }

  left(seat: number): number {
    return handSize(this.round.hands, seat) - +(seat === this.round.seat);
  }

  count(): number {
    const { round, move } = this;
    // The engine knows what its ends count only where they score.
    if (round.setup.keepsCount) return round.layout.countAfter(move);
    return countOf((this.picture ??= new LayoutReader(round)).after(move));
  }
}

/** The sum of something over the numbers that have a bit in `numbers`. */
function sumOver(numbers: number, of: (number: number) => number): number {
  let sum = 0;
  for (; numbers !== 0; numbers &= numbers - 1) sum += of(lowestBit(numbers));
  return sum;
}

const everyNumber = ({ round }: Sight): number => (2 << round.setup.maxPip) - 1;
const sideOf = ({ seat, setup }: Round): number => seat & setup.sideMask;

function isMano(sight: Sight, seat: number): boolean {
  const { players } = sight.round.setup;
  let mano = sight.seats[1];
  for (let step = 2; step <= players; step++) {
    const other = (sight.round.seat + step) % players;
    if (sight.left(other) < sight.left(mano)) mano = other;
  }
  return mano === seat;
}

function isStuck(sight: Sight, seat: number): boolean {
  if (seat === sight.round.seat) return sumOver(sight.open, (number) => sight.held(number)) === 0;
  return sumOver(sight.open & ~lackedNumbers(sight.round.hands, seat), (number) => sight.unseen(number)) === 0;
}

/** The pips of the lightest, or the heaviest, `count` unseen tiles. */
function unseenPips(sight: Sight, count: number, isHeaviest: boolean): number {
  const { maxPip } = sight.round.setup;
  let sum = 0;
  for (let step = 0; step <= 2 * maxPip && count > 0; step++) {
    const pips = isHeaviest ? 2 * maxPip - step : step;
    for (let high = (pips + 1) >> 1; high <= Math.min(pips, maxPip); high++) {
      if ((sight.unseen(high) >> (pips - high)) & 1 && count-- > 0) sum += pips;
    }
  }
  return sum;
}

/** Only going out is awarded, so no other move needs it. */
function award(sight: Sight, isMost: boolean): number {
  const { seat, setup } = sight.round;
  if (sight.left(seat) > 0) return 0;
  const all = sumOver((1 << setup.players) - 1, (other) => sight.left(other));
  const partner = setup.rules.teams ? sight.left(seat ^ 2) : 0;
  if (setup.rules.award === 'all') return unseenPips(sight, all, isMost);
  const deducted = setup.rules.award === 'difference' ? unseenPips(sight, partner, !isMost) : 0;
  return Math.max(0, unseenPips(sight, all - partner, isMost) - deducted);
}

const CAPICU = { ...NO_WEIGHTS, capicu: 1 };
const REPLIES = { ...NO_WEIGHTS, replies: 1 };

export type Read = (sight: Sight, number: number, seat: number) => number;

export const READINGS: Record<SeenKey, Read> = {
  NUMBER: (_, number) => number,
  NUMBER_held: (sight, number) => countBits(sight.held(number)),
  NUMBER_unseen: (sight, number) => countBits(sight.unseen(number)),
  NUMBER_double_held: (sight, number) => (sight.held(number) >> number) & 1,
  NUMBER_double_unseen: (sight, number) => (sight.unseen(number) >> number) & 1,
  NUMBER_led: ({ past }, number) => (past.leadNumbers >> number) & 1,
  NUMBER_ends: ({ round }, number) => round.layout.endsShowing(number),
  // The seat to move may have just drawn a tile that fits.
  NUMBER_SEAT_lacks: ({ round }, number, seat) =>
    (lackedNumbers(round.hands, seat) >> number) & +(seat !== round.seat || rowOf(round.hands, seat, number) === 0),
  NUMBER_SEAT_opened: ({ round }, number, seat) => (openedNumbers(round.hands, seat) >> number) & 1,
  NUMBER_SEAT_covered: ({ past }, number, seat) => (past.covered[seat] >> number) & 1,
  SEAT_left: (sight, _, seat) => sight.left(seat),
  SEAT_led: ({ round }, _, seat) => +(seat === round.opener),
  SEAT_passed: ({ past }, _, seat) => (past.passed >> seat) & 1,
  SEAT_mano: (sight, _, seat) => +isMano(sight, seat),
  // A tile that fits two numbers is counted under the lower.
  SEAT_fits: (sight, _, seat) =>
    sumOver(sight.open, (number) => countBits(sight.mayHold(seat, number) & ~(sight.open & ((1 << number) - 1)))),
  SEAT_stuck: (sight, _, seat) => +isStuck(sight, seat),
  laid: ({ round }) => round.tilesLaid + 1,
  count: (sight) => sight.count(),
  equal_ends: ({ open }) => +((open & (open - 1)) === 0),
  double_end: ({ round, move }) => +round.layout.showsDoubleAfter(move),
  passes: ({ round }) => passesBefore(round),
  own_score: ({ round }) => round.outcome.scores[sideOf(round)],
  other_score: ({ round }) => round.outcome.bestOtherScore(sideOf(round)),
  other_streak: ({ round }) => +(round.outcome.scoresBeforeRound[sideOf(round) ^ 1] > 0),
  round: ({ round }) => round.number,
  round_bonus: ({ round }) => round.bonus,
  boneyard: ({ round }) => Math.max(0, round.boneyardSize - round.setup.undrawable),
  lead: ({ past }) => past.lead,
  held_pips: ({ round, move }) => handPips(round.hands, round.seat) - pipsOf(move),
  unseen_pips: (sight) =>
    sumOver(
      everyNumber(sight),
      (number) => number * (countBits(sight.unseen(number)) + ((sight.unseen(number) >> number) & 1)),
    ),
  held_doubles: (sight) => sumOver(everyNumber(sight), (number) => (sight.held(number) >> number) & 1),
  held_numbers: (sight) => sumOver(everyNumber(sight), (number) => +(sight.held(number) !== 0)),
  replies: ({ weigher, move }) => weigher.weigh(move, REPLIES),
  capicu: ({ weigher, move }) => weigher.weigh(move, CAPICU),
  blocks: (sight, _, seat) =>
    +(sight.left(seat) > 0 && sumOver(sight.open, (number) => sight.held(number) | sight.unseen(number)) === 0),
  least_award: (sight) => award(sight, false),
  most_award: (sight) => award(sight, true),
};
