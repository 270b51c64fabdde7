// Which settings of a search bore on its scores, from the games that it played anyway.
import { criticalValue } from './normal.js';
import { total } from './total.js';

/** Candidates that played the same deals. Neighbours, from the first, may be each other's mirror images. */
export interface Generation {
  readonly trials: number;
  /** By candidate and setting, a number, or the name of a choice. */
  readonly settings: readonly (readonly (number | string)[])[];
  readonly scores: readonly number[];
}

const ALPHA = 0.05;
/** A column with less than this share of its own left is taken to repeat the others. */
const TOLERANCE = 1e-9;

function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

const less = (a: readonly number[], times: number, b: readonly number[]): number[] =>
  a.map((value, at) => value - times * b[at]);

/** Less its generation's mean, which takes out the deals' luck, and weighted by its games. */
function columnOf(generations: readonly Generation[], values: (generation: Generation) => readonly number[]): number[] {
  return generations.flatMap((generation) => {
    const own = values(generation).map((value, _, [first]) => value - first);
    const mean = total(own) / own.length;
    return own.map((value) => (value - mean) * Math.sqrt(generation.trials));
  });
}

/** A slope and a bend for a number, and a step for each choice. */
function columnsOf(generations: readonly Generation[], setting: number): number[][] {
  const by = (shape: (value: number | string) => number): number[] =>
    columnOf(generations, ({ settings }) => settings.map((candidate) => shape(candidate[setting])));
  const tried = [...new Set(generations.flatMap(({ settings }) => settings.map((candidate) => candidate[setting])))];
  if (typeof tried[0] === 'string') return tried.slice(1).map((choice) => by((value) => Number(value === choice)));
  const [slope, bend] = [by(Number), by((value) => Number(value) * Number(value))];
  return tried.length > 2 ? [slope, less(bend, dot(bend, slope) / (dot(slope, slope) || 1), slope)] : [slope];
}

/** The inverse of the columns' products, by sweeping. A column that repeats the earlier ones gets zeros. */
function inverseOf(columns: readonly number[][]): number[][] {
  const matrix = columns.map((a) => columns.map((b) => dot(a, b)));
  const sizes = matrix.map((row, at) => row[at]);
  const swept = sizes.map((size, at) => {
    const pivot = matrix[at][at];
    if (pivot <= TOLERANCE * size) return false;
    const row = matrix[at].map((value, other) => (other === at ? 1 : value) / pivot);
    for (const [other, old] of matrix.entries()) {
      matrix[other] = other === at ? row : less(old.with(at, 0), old[at], row);
    }
    return true;
  });
  return matrix.map((row, a) => row.map((value, b) => (swept[a] && swept[b] ? value : 0)));
}

/**
 * By setting, whether the scores show that it matters, with the others held equal. One that does nothing passes about one
 * time in twenty. It is a score test whose variance comes from each pair's own residuals, so the curve need not fit well.
 */
export function influential(generations: readonly Generation[], settings: number): boolean[] {
  const bySetting = Array.from({ length: settings }, (_, setting) => columnsOf(generations, setting));
  const columns = bySetting.flat();
  const scores = columnOf(generations, (generation) => generation.scores);
  const inverse = inverseOf(columns);
  const rows = scores.map((_, row) => columns.map((column) => column[row]));
  const pulls = columns.map((column) => dot(column, scores));
  const coefficients = inverse.map((row) => dot(row, pulls));
  const residuals = rows.map((row, at) => scores[at] - dot(row, coefficients));
  const pairOf = generations.flatMap((generation, index) => generation.scores.map((_, at) => `${index} ${at >> 1}`));

  function errorsFromZero(column: number): number {
    if (inverse[column][column] === 0) return 0;
    const byPair = new Map<string, number>();
    for (const [at, row] of rows.entries()) {
      const own = dot(row, inverse[column]) / inverse[column][column];
      byPair.set(pairOf[at], (byPair.get(pairOf[at]) ?? 0) + own * (residuals[at] + coefficients[column] * own));
    }
    const sums = [...byPair.values()];
    return Math.abs(total(sums)) / (Math.sqrt(dot(sums, sums)) || 1);
  }

  return bySetting.map((own) =>
    own.some((column) => errorsFromZero(columns.indexOf(column)) > criticalValue(Infinity, ALPHA / own.length)),
  );
}
