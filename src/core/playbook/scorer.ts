import { lowestBit } from '../engine/hands.js';
import type { Setup } from '../engine/setup.js';
import type { Move } from '../engine/tiles.js';
import { calculator, factsIn, type Calculation, type Expression } from '../language/expression.js';
import { ceilingOf, factNamed, NUMBERS, SEATS } from '../language/facts.js';
import { isOfEachEnd, type Term } from './line.js';
import { spellingOut, type SeenKey } from './meanings.js';
import { READINGS, type Read, type Sight } from './sight.js';

const MOST_CASES = 4096;
const UNKNOWN = -(2 ** 31);
const END = NUMBERS.indexOf('end');

/** How to read the fact that goes at `place`. */
interface Probe {
  readonly place: number;
  readonly read: Read;
  readonly number: number;
  readonly seat: number;
}

/** A term's value. Where its facts take few values, each case is worked out only once. */
class Cases {
  /** The place of each fact, and then its stride in `values`. */
  private readonly strides: number[] = [];
  private readonly values: Int32Array | undefined;

  constructor(
    readonly term: number,
    value: Expression,
    private readonly calculate: Calculation,
    names: readonly string[],
    { ceilings }: Setup,
  ) {
    let cases = 1;
    for (const name of factsIn(value)) {
      this.strides.push(names.indexOf(name), Math.min(cases, MOST_CASES));
      cases *= ceilingOf(name, ceilings) + 1;
    }
    this.values = cases <= MOST_CASES ? new Int32Array(cases).fill(UNKNOWN) : undefined;
  }

  valueFor(facts: Int32Array): number {
    const { strides, values } = this;
    if (!values) return this.calculate(facts);
    let at = 0;
    for (let step = 0; step < strides.length; step += 2) at += Math.imul(facts[strides[step]], strides[step + 1]);
    return values[at] === UNKNOWN ? (values[at] = this.calculate(facts)) : values[at];
  }
}

/** Scores moves by weighted terms, in plain code. */
export class Scorer {
  private readonly facts: Int32Array;
  /** Those of the move as a whole, and those of each end. */
  readonly #probes: [Probe[], Probe[]] = [[], []];
  readonly #cases: [Cases[], Cases[]] = [[], []];

  constructor(terms: readonly Term[], setup: Setup) {
    const values = terms.map(({ value }) => value).map(spellingOut(setup));
    const names = factsIn(...values);
    const calculation = calculator(names);
    this.facts = new Int32Array(names.length);
    for (const [place, name] of names.entries()) {
      const { key, number, seat } = factNamed(name);
      const probe = {
        place,
        read: READINGS[key as SeenKey],
        number: NUMBERS.indexOf(number),
        seat: SEATS.indexOf(seat),
      };
      this.#probes[+isOfEachEnd(name)].push(probe);
    }
    for (const [term, value] of values.entries()) {
      this.#cases[+terms[term].eachEnd].push(new Cases(term, value, calculation(value), names, setup));
    }
  }

  /** `sight` has had its look at the position. */
  score(sight: Sight, move: Move, weights: readonly number[]): number {
    sight.consider(move);
    let score = this.#sum(0, sight, weights);
    for (let ends = this.#cases[1].length > 0 ? sight.open : 0; ends !== 0; ends &= ends - 1) {
      sight.numbers[END] = lowestBit(ends);
      score += this.#sum(1, sight, weights);
    }
    return score;
  }

  /** Writes the value of term `n` at `values[first + n * stride]`. */
  describe(sight: Sight, move: Move, values: Int16Array | Int32Array, first: number, stride: number): void {
    sight.consider(move);
    this.#read(0, sight);
    for (const cases of this.#cases[0]) values[first + cases.term * stride] = cases.valueFor(this.facts);
    for (const { term } of this.#cases[1]) values[first + term * stride] = 0;
    for (let ends = sight.open; ends !== 0; ends &= ends - 1) {
      sight.numbers[END] = lowestBit(ends);
      this.#read(1, sight);
      for (const cases of this.#cases[1]) values[first + cases.term * stride] += cases.valueFor(this.facts);
    }
  }

  #read(part: 0 | 1, sight: Sight): void {
    const { facts } = this;
    const { numbers, seats } = sight;
    for (const { place, read, number, seat } of this.#probes[part])
      facts[place] = read(sight, numbers[number], seats[seat]);
  }

  #sum(part: 0 | 1, sight: Sight, weights: readonly number[]): number {
    this.#read(part, sight);
    let sum = 0;
    for (const cases of this.#cases[part]) sum += weights[cases.term] * cases.valueFor(this.facts);
    return sum;
  }
}
