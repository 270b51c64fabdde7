import { FACTS, type Bonus, type Expression, type Operator } from './bonus-line.js';
import { Fact, Limit } from '../language/facts.js';

/** By `Fact`, its value. */
export type Facts = Int32Array;

type Compiled = (facts: Facts) => number;

const held = (value: number): number => Math.max(-Limit.Step, Math.min(Limit.Step, value)) | 0;

const OPERATIONS: Record<Operator, (a: Compiled, b: Compiled) => Compiled> = {
  '*': (a, b) => (facts) => held(a(facts) * b(facts)),
  '/': (a, b) => (facts) => quotient(a(facts), b(facts)),
  '%': (a, b) => (facts) => remainder(a(facts), b(facts)),
  '+': (a, b) => (facts) => held(a(facts) + b(facts)),
  '-': (a, b) => (facts) => held(a(facts) - b(facts)),
  '==': (a, b) => (facts) => +(a(facts) === b(facts)),
  '!=': (a, b) => (facts) => +(a(facts) !== b(facts)),
  '<': (a, b) => (facts) => +(a(facts) < b(facts)),
  '<=': (a, b) => (facts) => +(a(facts) <= b(facts)),
  '>': (a, b) => (facts) => +(a(facts) > b(facts)),
  '>=': (a, b) => (facts) => +(a(facts) >= b(facts)),
  and: (a, b) => (facts) => +(a(facts) !== 0 && b(facts) !== 0),
  or: (a, b) => (facts) => +(a(facts) !== 0 || b(facts) !== 0),
};

function quotient(a: number, b: number): number {
  return b === 0 ? 0 : Math.floor(a / b) | 0;
}

function remainder(a: number, b: number): number {
  return b === 0 ? 0 : (a - b * quotient(a, b)) | 0;
}

/** Joins ready-made functions, so that no text of a user's is ever run. */
function compile(expression: Expression): Compiled {
  if (typeof expression === 'number') return () => held(expression);
  if (typeof expression === 'string') {
    const fact = FACTS.indexOf(expression);
    return (facts) => facts[fact];
  }
  if ('not' in expression) return OPERATIONS['=='](compile(expression.not), compile(0));
  return OPERATIONS[expression.op](compile(expression.left), compile(expression.right));
}

function factsIn(expression: Expression): number {
  if (typeof expression !== 'object') return typeof expression === 'string' ? 1 << FACTS.indexOf(expression) : 0;
  return 'not' in expression ? factsIn(expression.not) : factsIn(expression.left) | factsIn(expression.right);
}

/** A bit for each `Fact` that any of the bonuses names. */
export function factsNamed(bonuses: readonly Bonus[]): number {
  return bonuses.reduce((named, { condition, amount }) => named | factsIn(condition) | factsIn(amount), 0);
}

export function names(named: number, fact: Fact): boolean {
  return ((named >> fact) & 1) === 1;
}

function payoutOf({ points, condition, amount }: Bonus): Compiled {
  const [applies, times] = [compile(condition), compile(amount)];
  return (facts) => (applies(facts) === 0 ? 0 : Math.max(0, Math.min(Limit.Payout, points * times(facts))));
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
  private readonly payouts: readonly Compiled[];
  /** A fact and then its stride in `rows`, for each fact named; none if no case is kept. */
  private readonly strides: Int32Array;
  private readonly keeps: boolean;

  /** `ranges` has, by fact, a number above its every value. */
  constructor(bonuses: readonly Numbered[], ranges: readonly number[]) {
    this.named = factsNamed(bonuses.map(({ bonus }) => bonus));
    this.sources = bonuses.map(({ source }) => source);
    this.payouts = bonuses.map(({ bonus }) => payoutOf(bonus));
    const strides: number[] = [];
    let words = 1 + bonuses.length;
    for (let fact = 0; fact < Fact.Length; fact++) {
      if (!names(this.named, fact)) continue;
      strides.push(fact, words);
      words *= ranges[fact];
    }
    this.keeps = words <= MOST_WORDS_KEPT;
    this.strides = Int32Array.from(this.keeps ? strides : []);
    this.rows = new Int32Array(this.keeps ? words : 1 + bonuses.length).fill(UNKNOWN);
  }

  /** Where the row for these facts begins in `rows`. It is good until the next call. */
  rowFor(facts: Facts): number {
    const { strides } = this;
    let row = 0;
    for (let at = 0; at < strides.length; at += 2) row = (row + Math.imul(facts[strides[at]], strides[at + 1])) | 0;
    if (!this.keeps || this.rows[row] === UNKNOWN) this.workOut(row, facts);
    return row;
  }

  /** A quicker `rowFor`, where the count is the only fact named. */
  rowForCount(count: number): number {
    const row = Math.imul(count, 1 + this.sources.length);
    if (this.rows[row] !== UNKNOWN) return row;
    const facts = new Int32Array(Fact.Length);
    facts[Fact.Count] = count;
    return this.rowFor(facts);
  }

  private workOut(row: number, facts: Facts): void {
    const { rows, payouts } = this;
    rows[row] = 0;
    for (let at = 0; at < payouts.length; at++) rows[row] += rows[row + 1 + at] = payouts[at](facts);
  }
}
