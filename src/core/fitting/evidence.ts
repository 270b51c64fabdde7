import { Pairs } from '../kernel/assembly/protocol.js';
import { instantiate, kernelFailure } from '../kernel/instances.js';
import type { Address, Memory } from '../kernel/web-assembly.js';
import { RunError } from '../text/errors.js';
import { Most } from './assembly/limits.js';
import { SUMS_BASE64 } from './bytes.js';

/** What is summed of the pairs. Their terms are the columns, then the parents, then the factors. */
export interface Design {
  readonly columns: number;
  readonly parents: number;
  readonly factors: number;
  /** Those that the learner plays by, for the first columns. The rest of its score is its base's. */
  readonly weights: readonly number[];
  /** The points that one of its score is taken to be worth, which leaves each pair a residual. */
  readonly worth: number;
  /** The typical size of a pair's change in points, and in its base's score. */
  readonly spread: number;
  readonly baseSpread: number;
}

/** After the columns of terms come these. Each is in `STEPS` of its spread. */
export const enum Extra {
  Base,
  Change,
  Residual,
  Count,
}

export const STEPS = 512;

/** Totals over blocks of pairs. Those of shards add up. */
export interface Evidence {
  /** By `Count`. */
  readonly counts: Float64Array;
  /** Square, over the columns and the extras, on and above the diagonal: their products' totals. */
  readonly products: Float64Array;
  /** The same of each block's products with the residual, which shows how much luck a block shares. */
  readonly scatter: Float64Array;
  /** By parent and factor, three totals, as assembly/sums.ts has them. */
  readonly scores: Float64Array;
}

export const enum Count {
  Games,
  Wins,
  GameTiles,
  BranchTiles,
  Pairs,
  Blocks,
  SearchedBlocks,
  ChangeSquares,
  BaseSquares,
  Length,
}

/** A step's first shard is searched if any is. */
export function addEvidence(total: Evidence | undefined, more: Evidence): Evidence {
  if (!total) return more;
  for (const key of ['counts', 'products', 'scatter', 'scores'] as const) {
    const [sums, added] = [total[key], more[key]];
    for (let at = 0; at < added.length; at++) sums[at] += added[at];
  }
  return total;
}

interface SumsExports extends Record<'BLOCK' | 'DIFFERENCES' | 'RESIDUALS' | 'PRODUCTS' | 'SCORES', Address> {
  readonly memory: Memory;
  takeDifferences(terms: number, count: number): void;
  addProducts(columns: number, count: number): void;
  scoreProducts(firstParent: number, parents: number, factors: number, count: number): void;
}

let sums: SumsExports | undefined;

const held = (value: number, most: number): number => Math.max(-most, Math.min(most, Math.round(value)));

/** Takes blocks of pairs, and keeps only their totals. A thread has one at work at a time. */
export class Gatherer {
  readonly counts = new Float64Array(Count.Length);
  private readonly sums: SumsExports;
  private readonly size: number;
  private readonly differences: Int16Array;
  private readonly products: Float64Array;
  private readonly scores: Float64Array;
  private readonly scatter: Float64Array;
  /** By column, its product with the residual: before this block, and within it. */
  private readonly before: Float64Array;
  private readonly pulls: Float64Array;

  constructor(private readonly design: Design) {
    sums ??= instantiate<SumsExports>(SUMS_BASE64);
    if (!sums) throw new RunError(`A fit needs the kernel, and ${kernelFailure()}. Fit on another machine.`);
    const { buffer } = sums.memory;
    this.sums = sums;
    this.size = design.columns + Extra.Count;
    this.differences = new Int16Array(buffer, sums.DIFFERENCES.value, Most.Columns * Pairs.Room);
    this.products = new Float64Array(buffer, sums.PRODUCTS.value, Most.Columns ** 2).fill(0);
    this.scores = new Float64Array(buffer, sums.SCORES.value, 3 * design.parents * design.factors).fill(0);
    this.scatter = new Float64Array(this.size ** 2);
    this.before = new Float64Array(this.size);
    this.pulls = new Float64Array(this.size);
  }

  take(block: Uint8Array, count: number): void {
    const { sums } = this;
    const { columns, parents, factors } = this.design;
    const used = Pairs.Columns + (columns + parents + factors) * 4 * Pairs.Room;
    new Uint8Array(sums.memory.buffer).set(block.subarray(0, used), sums.BLOCK.value);
    sums.takeDifferences(columns, count);
    this.addExtras(count);
    sums.addProducts(this.size, count);
    sums.scoreProducts(columns, parents, factors, count);
    this.addScatter();
    this.counts[Count.Pairs] += count;
    this.counts[Count.Blocks]++;
    this.counts[Count.SearchedBlocks] += +(parents > 0);
  }

  total(): Evidence {
    const { size, counts, scatter } = this;
    const products = new Float64Array(size ** 2);
    for (let row = 0; row < size; row++) {
      products.set(this.products.subarray(row * Most.Columns + row, row * Most.Columns + size), row * size + row);
    }
    return { counts, products, scatter, scores: this.scores.slice() };
  }

  private addExtras(count: number): void {
    const { sums, differences, counts } = this;
    const { columns, weights, worth, spread, baseSpread } = this.design;
    const { buffer } = sums.memory;
    const changes = new Int32Array(buffer, sums.BLOCK.value + Pairs.Changes, count);
    const scores = new Int32Array(buffer, sums.BLOCK.value + Pairs.Scores, count);
    const residuals = new Int16Array(buffer, sums.RESIDUALS.value, Pairs.Room).fill(0);
    const extras = differences.subarray(columns * Pairs.Room, this.size * Pairs.Room).fill(0);
    for (let pair = 0; pair < count; pair++) {
      const residual = ((changes[pair] - worth * scores[pair]) * STEPS) / spread;
      extras[Extra.Change * Pairs.Room + pair] = held((changes[pair] * STEPS) / spread, 32_000);
      extras[Extra.Residual * Pairs.Room + pair] = held(residual, 32_000);
      residuals[pair] = held(residual / 10, 255);
      counts[Count.ChangeSquares] += changes[pair] ** 2;
    }
    if (baseSpread === 0) return;
    for (let term = 0; term < weights.length; term++) {
      for (let pair = 0; pair < count; pair++) scores[pair] -= weights[term] * differences[term * Pairs.Room + pair];
    }
    for (let pair = 0; pair < count; pair++) {
      extras[Extra.Base * Pairs.Room + pair] = held((scores[pair] * STEPS) / baseSpread, 32_000);
      counts[Count.BaseSquares] += scores[pair] ** 2;
    }
  }

  private addScatter(): void {
    const { size, products, before, pulls, scatter } = this;
    for (let row = 0; row < size; row++) {
      const total = products[row * Most.Columns + size - 1];
      pulls[row] = total - before[row];
      before[row] = total;
    }
    for (let row = 0; row < size; row++) {
      for (let column = row; column < size; column++) scatter[row * size + column] += pulls[row] * pulls[column];
    }
  }
}
