import { Count, Extra, type Evidence } from './evidence.js';

/** As if each term had been seen in this many more pairs, and had changed nothing. It holds a rare line near 0. */
const RIDGE = 16;
/** A column of which the others leave less than this share adds nothing of its own. */
const LEAST_OWN = 1e-4;

/** Least squares of the pairs' changes on any choice of columns, by the sweep operator. */
export class Regression {
  readonly chosen = new Set<number>();
  /** The column of the base's score. */
  readonly base: number;
  private readonly size: number;
  private readonly change: number;
  private readonly swept: Float64Array;

  constructor(
    private readonly evidence: Evidence,
    columns: number,
  ) {
    const size = (this.size = columns + Extra.Count);
    this.base = columns + Extra.Base;
    this.change = columns + Extra.Change;
    this.swept = Float64Array.from({ length: size * size }, (_, at) => this.product(Math.floor(at / size), at % size));
    for (let column = 0; column < columns; column++) this.swept[column * (size + 1)] += RIDGE;
  }

  /** Whether the column ever told two moves apart. */
  varies(column: number): boolean {
    return this.product(column, column) > 0;
  }

  /** Whether it says something that the chosen ones do not. */
  isNew(column: number): boolean {
    const own = this.at(column, column) - (column === this.base ? 0 : 3 * RIDGE);
    return own > LEAST_OWN * this.product(column, column) && this.varies(column);
  }

  /** Chooses a column, or leaves a chosen one out again. */
  toggle(column: number): void {
    const { swept, size } = this;
    const pivot = this.at(column, column);
    const sign = this.chosen.delete(column) ? -1 : (this.chosen.add(column), 1);
    const row = swept.slice(column * size, (column + 1) * size);
    for (let first = 0; first < size; first++) {
      const ratio = row[first] / pivot;
      for (let second = 0; second < size; second++) swept[first * size + second] -= ratio * row[second];
    }
    for (let other = 0; other < size; other++)
      swept[other * size + column] = swept[column * size + other] = (sign * row[other]) / pivot;
    swept[column * (size + 1)] = -1 / pivot;
  }

  /** Takes so much of a column that is not chosen as known. */
  fix(column: number, coefficient: number): void {
    const { swept, size, change } = this;
    for (let other = 0; other < size; other++) {
      swept[change * size + other] = swept[other * size + change] -= coefficient * this.at(other, column);
    }
  }

  coefficient(column: number): number {
    return this.at(column, this.change);
  }

  /** How much of the changes' squares the column explains, beyond the other chosen ones. */
  gain(column: number): number {
    return this.coefficient(column) ** 2 / Math.abs(this.at(column, column));
  }

  /** The square of its estimate over that of its error, roughly. */
  significance(column: number): number {
    const noise = (this.scatter(column, column) + RIDGE * this.meanSquare()) / (this.product(column, column) + RIDGE);
    return this.gain(column) / noise;
  }

  /** Of `scale` times a chosen coefficient. Its far end goes out by as much as the ridge has held the coefficient in. */
  interval(column: number, scale: number, critical: number): [low: number, high: number] {
    const [low, high] = this.range(column, scale, critical);
    const held = -RIDGE * this.at(column, column);
    const shortfall = (scale * this.coefficient(column) * held) / (1 - held);
    return [low + Math.min(0, shortfall), high + Math.max(0, shortfall)];
  }

  /**
   * With a base, `scale` is over the base's coefficient, whose luck then counts too,
   * by Fieller's method. If that cannot be told from 0, it is only a unit, and is taken as it stands.
   */
  private range(column: number, scale: number, critical: number): [low: number, high: number] {
    const luckOf = (...factors: [number, number][]): number => critical ** 2 * this.variance(new Map(factors));
    const value = scale * this.coefficient(column);
    const own = luckOf([column, scale]);
    const base: [number, number] = [this.base, 1 / this.coefficient(this.base)];
    const bases = this.chosen.has(this.base) ? luckOf(base) : Infinity;
    if (!(bases < 1)) return [value - Math.sqrt(own), value + Math.sqrt(own)];
    const middle = value - (luckOf([column, scale], base) - own - bases) / 2;
    const reach = Math.sqrt(Math.max(0, middle ** 2 - (1 - bases) * (value ** 2 - own)));
    return [(middle - reach) / (1 - bases), (middle + reach) / (1 - bases)];
  }

  /** Of a sum of chosen coefficients, each times its factor. It allows for the luck that a round's pairs share. */
  private variance(factors: ReadonlyMap<number, number>): number {
    const chosen = [...this.chosen];
    const pulls = chosen.map((column) =>
      [...factors].reduce((sum, [own, factor]) => sum + factor * this.at(own, column), 0),
    );
    let variance = 0;
    for (const [at, first] of chosen.entries()) {
      if (first !== this.base) variance += pulls[at] ** 2 * RIDGE * this.meanSquare();
      for (const [other, second] of chosen.entries())
        variance += pulls[at] * pulls[other] * this.scatter(first, second);
    }
    return variance;
  }

  private at(row: number, column: number): number {
    return this.swept[row * this.size + column];
  }

  private place(first: number, second: number): number {
    return Math.min(first, second) * this.size + Math.max(first, second);
  }

  private product(first: number, second: number): number {
    return this.evidence.products[this.place(first, second)];
  }

  private meanSquare(): number {
    return this.product(this.size - 1, this.size - 1) / Math.max(1, this.evidence.counts[Count.Pairs]);
  }

  private scatter(first: number, second: number): number {
    const { size } = this;
    const blocks = this.evidence.counts[Count.Blocks];
    const shared = (this.product(first, size - 1) * this.product(second, size - 1)) / blocks;
    return ((this.evidence.scatter[this.place(first, second)] - shared) * blocks) / (blocks - 1);
  }
}
