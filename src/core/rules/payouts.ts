import { calculator, factsIn, type Calculation } from '../language/expression.js';
import { ceilingOf, type Ceilings, type KeyFor, type Use } from '../language/facts.js';
import { BONUS_FACTS, payoutOf, type Bonus } from './bonus-line.js';

export type BonusFact = KeyFor<Use.Bonus | Use.Both>;

/** The place of each fact among a bonus's `Facts`. */
export const Fact = Object.freeze(Object.fromEntries(BONUS_FACTS.map((name, place) => [name, place]))) as Readonly<
  Record<BonusFact, number>
>;

export type Facts = Int32Array;

export function newFacts(): Facts {
  return new Int32Array(BONUS_FACTS.length);
}

/** A bit for each `Fact` that any of the bonuses names. */
export function factsNamed(bonuses: readonly Bonus[]): number {
  return factsIn(...bonuses.map(payoutOf)).reduce((named, name) => named | (1 << Fact[name as BonusFact]), 0);
}

export function names(named: number, fact: number): boolean {
  return ((named >> fact) & 1) === 1;
}

const MOST_WORDS_KEPT = 1 << 16;
const UNKNOWN = -1;

/** A bonus, and its number among the sources of points. */
export interface Numbered {
  readonly bonus: Bonus;
  readonly source: number;
}

/** What the bonuses of one event pay. Where their facts take few values, each case is worked out only once. */
export class Payouts {
  /** A bit for each `Fact` that `rowFor` reads. */
  readonly named: number;
  readonly sources: readonly number[];
  /** A row for each case: the total, and then what each bonus pays. */
  readonly rows: Int32Array;
  private readonly payouts: readonly Calculation[];
  /** A fact and then its stride in `rows`, for each fact named; none if no case is kept. */
  private readonly strides: Int32Array;
  readonly #keeps: boolean;

  constructor(bonuses: readonly Numbered[], ceilings: Ceilings) {
    this.named = factsNamed(bonuses.map(({ bonus }) => bonus));
    this.sources = bonuses.map(({ source }) => source);
    this.payouts = bonuses.map(({ bonus }) => payoutOf(bonus)).map(calculator(BONUS_FACTS));
    const strides: number[] = [];
    let words = 1 + bonuses.length;
    for (const [fact, name] of BONUS_FACTS.entries()) {
      if (!names(this.named, fact)) continue;
      strides.push(fact, words);
      words *= ceilingOf(name, ceilings) + 1;
    }
    this.#keeps = words <= MOST_WORDS_KEPT;
    this.strides = Int32Array.from(this.#keeps ? strides : []);
    this.rows = new Int32Array(this.#keeps ? words : 1 + bonuses.length).fill(UNKNOWN);
  }

  /** Where the row for these facts begins in `rows`. It is good until the next call. */
  rowFor(facts: Facts): number {
    const { strides } = this;
    let row = 0;
    for (let at = 0; at < strides.length; at += 2) row = (row + Math.imul(facts[strides[at]], strides[at + 1])) | 0;
    if (!this.#keeps || this.rows[row] === UNKNOWN) this.#workOut(row, facts);
    return row;
  }

  /** A quicker `rowFor`, where the count is the only fact named. */
  rowForCount(count: number): number {
    const row = Math.imul(count, 1 + this.sources.length);
    if (this.rows[row] !== UNKNOWN) return row;
    const facts = newFacts();
    facts[Fact.count] = count;
    return this.rowFor(facts);
  }

  #workOut(row: number, facts: Facts): void {
    const { rows, payouts } = this;
    rows[row] = 0;
    for (let at = 0; at < payouts.length; at++) rows[row] += rows[row + 1 + at] = payouts[at](facts);
  }
}
