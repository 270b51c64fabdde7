import type { Setup } from './setup.js';
import { EndKind, firstHalf, isDouble, isOpening, numberOf, secondHalf, type End, type Move } from './tiles.js';

/** Two ends to begin with, and two more for each of up to 13 spinners. */
const MAX_ENDS = 28;

/** By end, what it adds to the count. */
const WEIGHTS = new Uint8Array(128);
for (let number = 0; number < 16; number++) {
  WEIGHTS[(EndKind.Plain << 4) | number] = number;
  WEIGHTS[(EndKind.Double << 4) | number] = 2 * number;
  WEIGHTS[(EndKind.Spinner << 4) | number] = 2 * number;
}

export function weightOf(end: End): number {
  return WEIGHTS[end];
}

/** The open ends. A tile replaces the end that it covers in place, and a spinner's extra ends join at the back. */
export class Layout {
  /** 0 until the opening tile is laid. */
  endCount = 0;
  spinnersLeft = 0;

  constructor(
    private readonly setup: Setup,
    readonly ends = new Int32Array(MAX_ENDS),
  ) {}

  clear(): void {
    this.endCount = 0;
    this.spinnersLeft = this.setup.spinners;
  }

  copyFrom(other: Layout): void {
    this.endCount = other.endCount;
    this.spinnersLeft = other.spinnersLeft;
    for (let slot = 0; slot < other.endCount; slot++) this.ends[slot] = other.ends[slot];
  }

  lay(move: Move): void {
    if (isOpening(move)) this.open(move);
    else this.cover(this.slotOf(move), move);
  }

  /** The first of the interchangeable ends that a legal move can cover. */
  slotOf(move: Move): number {
    let slot = 0;
    while (this.ends[slot] !== move >> 4) slot++;
    return slot;
  }

  /** A bit for each number that an open end shows. */
  numbers(): number {
    let numbers = 0;
    for (let slot = 0; slot < this.endCount; slot++) numbers |= 1 << numberOf(this.ends[slot]);
    return numbers;
  }

  /** The number on each open end. */
  shown(): number[] {
    const numbers: number[] = [];
    for (let slot = 0; slot < this.endCount; slot++) numbers.push(numberOf(this.ends[slot]));
    return numbers;
  }

  endsShowing(number: number): number {
    let showing = 0;
    for (let slot = 0; slot < this.endCount; slot++) showing += +(numberOf(this.ends[slot]) === number);
    return showing;
  }

  /** The sum of the open ends. It is the rules' count only where `setup.keepsCount`. */
  count(): number {
    let count = 0;
    for (let slot = 0; slot < this.endCount; slot++) count += WEIGHTS[this.ends[slot]];
    return count;
  }

  countAfter(move: Move): number {
    if (isOpening(move)) return firstHalf(move) + secondHalf(move);
    return this.count() - WEIGHTS[move >> 4] + WEIGHTS[this.setup.endLeftBy[move & 255]];
  }

  /** What `numbers` gives once a legal move is laid. */
  numbersAfter(move: Move): number {
    const covered = firstHalf(move);
    const staysOpen = move >> 8 >= EndKind.Spinner || this.endsShowing(covered) > 1;
    return (this.numbers() & ~(1 << covered)) | (+staysOpen << covered) | (1 << secondHalf(move));
  }

  /** How many doubles have a bare long side. It is right only where `setup.keepsDoubles`. */
  doubleEnds(): number {
    let doubles = 0;
    for (let slot = 0; slot < this.endCount; slot++) doubles += +(this.ends[slot] >> 4 >= EndKind.Double);
    return doubles;
  }

  showsDoubleAfter(move: Move): boolean {
    return isDouble(move) || this.doubleEnds() > +(move >> 8 >= EndKind.Double);
  }

  private open(move: Move): void {
    this.endCount = 2;
    this.ends[0] = this.setup.end(isDouble(move) ? EndKind.Uncounted : EndKind.Plain, firstHalf(move));
    this.ends[1] = this.takeEnd(move);
  }

  private cover(slot: number, move: Move): void {
    this.ends[slot] = this.takeEnd(move);
    if (move >> 8 === EndKind.Spinner) {
      const extra = this.setup.end(EndKind.Uncounted, firstHalf(move));
      this.ends[this.endCount++] = extra;
      this.ends[this.endCount++] = extra;
    }
  }

  private takeEnd(move: Move): End {
    if (this.spinnersLeft === 0 || !isDouble(move)) return this.setup.endLeftBy[move & 255];
    this.spinnersLeft--;
    return this.setup.end(EndKind.Spinner, secondHalf(move));
  }
}
