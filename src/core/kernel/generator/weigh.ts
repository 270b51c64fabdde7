import { MAX_STEP } from '../../language/expression.js';
import { remembering } from '../../playbook/weighing.js';
import { Listed } from '../assembly/memory.js';
import { Size } from '../assembly/protocol.js';
import { apply, generate, load, parameter, Parameter, store, type Node, type Routine } from './graph.js';
import { termReader } from './move-facts.js';
import { bytesOf, constant, isConstant, partsOf, widthOf, type Value } from './values.js';
import { all, zip } from './vectors.js';
import { Simd } from './wasm.js';

/** A routine that scores each listed move. Its weights are data, so one serves every candidate of a search. */
export interface Weigh extends Routine {
  /** The words that it takes for these weights, by term; none if two scores' difference might not fit in 32 bits. */
  pack(weights: readonly number[]): Int32Array | undefined;
}

interface Valued {
  readonly term: number;
  readonly value: Value;
}

const isByte = ({ value }: Valued): boolean => value.least >= 0 && widthOf(value) === 1;
const isWord = ({ value }: Valued): boolean => widthOf(value) === 4;

function inPairs(terms: readonly Valued[]): Valued[][] {
  return terms.flatMap((_, at) => (at % 2 === 0 ? [terms.slice(at, at + 2)] : []));
}

/** One instruction multiplies two 16-bit lanes by their weights, and adds the products. */
function weighted(pair: readonly Valued[], weights: Node): Node[] {
  const [first, second = constant(0)] = pair.map(({ value }) => value);
  if (isWord(pair[0])) return partsOf(first, 4).map((part) => apply(Simd.I32Mul, part, weights));
  const zipped = isByte(pair[0])
    ? zip(bytesOf(first), bytesOf(second), 1).flatMap((half) => zip(half, all(0), 1))
    : partsOf(first, 2).flatMap((half, at) => zip(half, partsOf(second, 2)[at], 2));
  return zipped.map((quarter) => apply(Simd.I32Dot, quarter, weights));
}

export const weighFor = remembering((terms, setup): Weigh | undefined => {
  /** By word of the weights, the one or two terms that it is for. */
  const pairs: { term: number; reach: number }[][] = [];

  function storesOf(part: Valued[], isFirst: boolean): Node[] {
    const place = parameter(Parameter.Place);
    // What is the same for every move changes no choice.
    const varied = part.filter(({ value }) => !isConstant(value));
    const shorts = varied.filter((each) => !isByte(each) && !isWord(each));
    const products = [
      ...inPairs(varied.filter(isByte)),
      ...inPairs(shorts),
      ...varied.filter(isWord).map((each) => [each]),
    ].map((pair) => {
      const at =
        pairs.push(
          pair.map(({ term, value }) => ({ term, reach: Math.max(0, value.most) - Math.min(0, value.least) })),
        ) - 1;
      return weighted(pair, load(4 * at, parameter(Parameter.Weights), 0, Simd.Load32Splat));
    });
    const quarters = [0, 16, 32, 48].map((quarter) => Listed.Scores + quarter);
    let scores = isFirst ? (products.shift() ?? quarters.map(() => all(0))) : quarters.map((at) => load(at, place));
    const stores = (): Node[] => scores.map((score, quarter) => store(quarters[quarter], place, score));
    // Storing each running total keeps V8 from leaving all the sums to the end, with every value waiting on the stack.
    return stores().concat(
      products.flatMap((product) => {
        scores = scores.map((score, quarter) => apply(Simd.I32Add, score, product[quarter]));
        return stores();
      }),
    );
  }

  function pack(weights: readonly number[]): Int32Array | undefined {
    const reach = pairs.flat().reduce((sum, { term, reach }) => sum + Math.abs(weights[term]) * reach, 0);
    if (reach > MAX_STEP) return undefined;
    return Int32Array.from(pairs, ([a, b]) =>
      b ? (weights[a.term] & 0xffff) | (weights[b.term] << 16) : weights[a.term],
    );
  }

  const routine = generate(
    terms,
    () => {
      const read = termReader(setup);
      return (term, index) => ({ term: index, value: read(term) });
    },
    storesOf,
  );
  return routine && pairs.length <= Size.WeightWords ? { ...routine, pack } : undefined;
});
