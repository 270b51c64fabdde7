// The sums of products that a fit takes of a block of pairs. ../evidence.ts is the host.
import { Pairs } from '../../kernel/assembly/protocol';
import { Most } from './limits';

const COLUMN = 2 * Pairs.Room;

/** The block, and a few columns of room for the last tile of a product. */
export const BLOCK = memory.data(Pairs.Bytes + 8 * COLUMN, 16);
/** By column, 16 bits a pair: the other move's value less the made one's. The host adds columns of its own. */
export const DIFFERENCES = memory.data((Most.Columns + 3) * COLUMN, 16);
/** By pair, what the present weights leave unexplained, within ±255. */
export const RESIDUALS = memory.data(COLUMN, 16);
/** Rows of `Most.Columns` doubles. Those on or above the diagonal are added to. */
export const PRODUCTS = memory.data(Most.Columns * Most.Columns * 8, 16);
/** By parent and factor: the total of the blocks' scores, of their squares, and of their products with the parent's. */
export const SCORES = memory.data(Most.Parents * Most.Factors * 24, 16);

const WEIGHTED = memory.data(2 * 2 * COLUMN, 16);
const BLOCK_SCORES = memory.data(2 * (Most.Factors + 3) * 4, 16);

function columnOf(term: i32): usize {
  return BLOCK + Pairs.Columns + term * 2 * COLUMN;
}

/** The bytes of a column that hold `count` pairs, in whole vectors. */
function bytesOf(count: i32): usize {
  return (2 * count + 15) & ~15;
}

export function takeDifferences(terms: i32, count: i32): void {
  for (let term = 0; term < terms; term++) {
    const from = columnOf(term);
    const to = DIFFERENCES + term * COLUMN;
    for (let at: usize = 0; at < bytesOf(count); at += 16) {
      store<v128>(to + at, i16x8.sub(load<v128>(from + at), load<v128>(from + at, COLUMN)));
    }
    store<v128>(to + 2 * count, i16x8.splat(0));
  }
}

function addFloats(total: v128, a: v128, b: v128): v128 {
  return f32x4.add(total, f32x4.convert_i32x4_s(i32x4.dot_i16x8_s(a, b)));
}

function addProduct(row: i32, column: i32, floats: v128): void {
  const high = i64x2.shuffle(floats, floats, 1, 1);
  const halves = f64x2.add(f64x2.promote_low_f32x4(floats), f64x2.promote_low_f32x4(high));
  const at = PRODUCTS + (row * Most.Columns + column) * 8;
  store<f64>(at, load<f64>(at) + f64x2.extract_lane(halves, 0) + f64x2.extract_lane(halves, 1));
}

/** Two rows by three columns at a time, which is what the registers hold. */
export function addProducts(columns: i32, count: i32): void {
  for (let row = 0; row < columns; row += 2) {
    for (let column = row; column < columns; column += 3) {
      const rows = DIFFERENCES + row * COLUMN;
      const others = DIFFERENCES + column * COLUMN;
      let a = f32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      let e = a;
      let f = a;
      for (let at: usize = 0; at < bytesOf(count); at += 16) {
        const upper = load<v128>(rows + at);
        const lower = load<v128>(rows + at, COLUMN);
        const first = load<v128>(others + at);
        const second = load<v128>(others + at, COLUMN);
        const third = load<v128>(others + at, 2 * COLUMN);
        a = addFloats(a, upper, first);
        b = addFloats(b, upper, second);
        c = addFloats(c, upper, third);
        d = addFloats(d, lower, first);
        e = addFloats(e, lower, second);
        f = addFloats(f, lower, third);
      }
      addProduct(row, column, a);
      addProduct(row, column + 1, b);
      addProduct(row, column + 2, c);
      addProduct(row + 1, column, d);
      addProduct(row + 1, column + 1, e);
      addProduct(row + 1, column + 2, f);
    }
  }
}

/** A parent's value times the residual: plus for the other move, and minus for the one made. */
function weighParent(term: i32, to: usize, count: i32): void {
  const from = columnOf(term);
  const most = i16x8.splat(127);
  for (let at: usize = 0; at < bytesOf(count); at += 16) {
    const residuals = load<v128>(RESIDUALS + at);
    const other = i16x8.max_s(i16x8.min_s(load<v128>(from + at), most), i16x8.neg(most));
    const made = i16x8.max_s(i16x8.min_s(load<v128>(from + at, COLUMN), most), i16x8.neg(most));
    store<v128>(to + at, i16x8.mul(other, residuals));
    store<v128>(to + at, i16x8.neg(i16x8.mul(made, residuals)), COLUMN);
  }
}

function addWords(total: v128, a: v128, b: v128): v128 {
  return i32x4.add(total, i32x4.dot_i16x8_s(a, b));
}

function keepScore(parent: i32, factor: i32, words: v128): void {
  words = i32x4.add(words, i64x2.shuffle(words, words, 1, 0));
  const score = i32x4.extract_lane(words, 0) + i32x4.extract_lane(words, 1);
  store<i32>(BLOCK_SCORES + (parent * (Most.Factors + 3) + factor) * 4, score);
}

/** Of the two parents just weighed, and three factors. */
function scoreTile(factors: usize, factor: i32, count: i32): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  for (let move: usize = 0; move < <usize>(2 * COLUMN); move += COLUMN) {
    for (let at = move; at < move + bytesOf(count); at += 16) {
      const upper = load<v128>(at, WEIGHTED);
      const lower = load<v128>(at, WEIGHTED + 2 * COLUMN);
      const first = load<v128>(factors + at);
      const second = load<v128>(factors + at, 2 * COLUMN);
      const third = load<v128>(factors + at, 4 * COLUMN);
      a = addWords(a, upper, first);
      b = addWords(b, upper, second);
      c = addWords(c, upper, third);
      d = addWords(d, lower, first);
      e = addWords(e, lower, second);
      f = addWords(f, lower, third);
    }
  }
  keepScore(0, factor, a);
  keepScore(0, factor + 1, b);
  keepScore(0, factor + 2, c);
  keepScore(1, factor, d);
  keepScore(1, factor + 1, e);
  keepScore(1, factor + 2, f);
}

function addScores(parent: i32, scores: usize, factors: i32): void {
  const alone = <f64>load<i32>(scores);
  for (let factor = 0, at = SCORES + parent * factors * 24; factor < factors; factor++, at += 24) {
    const score = <f64>load<i32>(scores + factor * 4);
    store<f64>(at, load<f64>(at) + score);
    store<f64>(at, load<f64>(at, 8) + score * score, 8);
    store<f64>(at, load<f64>(at, 16) + score * alone, 16);
  }
}

/** Scores each parent times each factor against the residuals. The factors follow the parents, and the first is 1. */
export function scoreProducts(firstParent: i32, parents: i32, factors: i32, count: i32): void {
  for (let parent = 0; parent < parents; parent += 2) {
    weighParent(firstParent + parent, WEIGHTED, count);
    weighParent(firstParent + parent + 1, WEIGHTED + 2 * COLUMN, count);
    for (let factor = 0; factor < factors; factor += 3)
      scoreTile(columnOf(firstParent + parents + factor), factor, count);
    addScores(parent, BLOCK_SCORES, factors);
    if (parent + 1 < parents) addScores(parent + 1, BLOCK_SCORES + (Most.Factors + 3) * 4, factors);
  }
}
