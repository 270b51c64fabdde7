// Looks for new lines. Each parent is tried with each test and each amount, by how well that lines up with what the
// present lines leave unexplained. The best go on a shortlist, which the next step fits on pairs of its own.
import { ALWAYS, clauseOf, keyOf, narrowed, opposite, widenings, MOST_PARTS, partsOf, type Draft } from './drafts.js';
import { Count, type Evidence } from './evidence.js';
import type { Clause } from './shard.js';
import type { Vocabulary } from './vocabulary.js';

const PARENTS = 96;
const LEAST_SEEDS = 20;
const MOST_WIDENINGS = 28;
const SHORTLIST = 68;
/** One effect lights up many products that are nearly the same, so none may fill the list. */
const MOST_OF_A_KIND = 4;

/** `count` of a list, going on from where the step before left off. */
function inTurn<Item>(items: readonly Item[], count: number, step: number): Item[] {
  return items.length <= count
    ? [...items]
    : Array.from({ length: count }, (_, at) => items[(step * count + at) % items.length]);
}

export function withoutRepeats(drafts: readonly Draft[], known: readonly Draft[] = []): Draft[] {
  const seen = new Set(known.map(keyOf));
  return drafts.filter((draft) => seen.size < seen.add(keyOf(draft)).size);
}

/** Some of the lines less a part. */
export function shorterForms(lines: readonly Draft[], step: number): Draft[] {
  return inTurn(withoutRepeats(lines.flatMap(widenings), [ALWAYS, ...lines]), MOST_WIDENINGS, step);
}

/** The lines, their shorter forms, and seeds. */
export function parentsFor(lines: readonly Draft[], { seeds }: Vocabulary, step: number): Draft[] {
  const wider = shorterForms(lines, step);
  const growing = lines.filter((line) => partsOf(line) < MOST_PARTS);
  const known = [ALWAYS, ...inTurn(growing, PARENTS - LEAST_SEEDS - wider.length, step), ...wider];
  return [...known, ...inTurn(withoutRepeats(seeds, known), PARENTS - known.length, step)];
}

/** The first is 1, so that a parent is also tried alone. */
export function factorsOf({ tests, amounts }: Vocabulary): Clause[] {
  return [
    ALWAYS,
    ...tests.map((test) => ({ ...ALWAYS, tests: [test] })),
    ...amounts.map((amount) => ({ ...ALWAYS, amount })),
  ].map(clauseOf);
}

interface Tried {
  readonly parent: number;
  readonly factor: number;
  readonly isOpposite: boolean;
  /** The square of its score over that of its error. */
  readonly merit: number;
}

function tryAll({ scores, counts }: Evidence, isLine: readonly boolean[], { tests, amounts }: Vocabulary): Tried[] {
  const factors = 1 + tests.length + amounts.length;
  const blocks = counts[Count.SearchedBlocks];
  const tried: Tried[] = [];
  for (const [parent, isFitted] of isLine.entries()) {
    const alone = scores[3 * parent * factors];
    const aloneVariance = scores[3 * parent * factors + 1] - alone ** 2 / blocks;
    for (let factor = 0; factor < factors; factor++) {
      const at = 3 * (parent * factors + factor);
      const score = scores[at];
      const variance = scores[at + 1] - score ** 2 / blocks;
      const shared = scores[at + 2] - (score * alone) / blocks;
      const isTest = factor > 0 && factor <= tests.length;
      const oppositeVariance = aloneVariance - 2 * shared + variance;
      const note = (isOpposite: boolean, own: number, ownVariance: number): void => {
        if (ownVariance > 1e-6 * (variance + aloneVariance))
          tried.push({ parent, factor, isOpposite, merit: own ** 2 / ownVariance });
      };
      if (isFitted && aloneVariance > 0) {
        // Beside its parent a test and its opposite say the same, and the rarer reads better.
        const slope = shared / aloneVariance;
        note(isTest && oppositeVariance < variance, score - slope * alone, variance - slope * shared);
      } else {
        note(false, score, variance);
        if (isTest) note(true, alone - score, oppositeVariance);
      }
    }
  }
  return tried.filter(({ merit }) => merit > 4).sort((a, b) => b.merit - a.merit);
}

export function shortlistFrom(
  evidence: Evidence,
  parents: readonly Draft[],
  lines: readonly Draft[],
  vocabulary: Vocabulary,
): Draft[] {
  const { tests, amounts } = vocabulary;
  const seen = new Set(lines.map(keyOf));
  const taken = new Map<string, number>();
  const shortlist: Draft[] = [];
  for (const { parent, factor, isOpposite } of tryAll(
    evidence,
    parents.map((draft) => seen.has(keyOf(draft))),
    vocabulary,
  )) {
    const kinds = [`parent ${parent}`, `factor ${factor}`].filter((_, at) => [parent, factor][at] > 0);
    if (kinds.some((kind) => taken.get(kind) === MOST_OF_A_KIND)) continue;
    const [from, test, amount] = [parents[parent], tests[factor - 1], amounts[factor - 1 - tests.length]];
    if (amount && (from.amount !== 1 || partsOf(from) >= MOST_PARTS)) continue;
    const draft = test
      ? narrowed(from, isOpposite ? opposite(test)! : test)
      : { ...from, amount: amount ?? from.amount };
    if (!draft || seen.size === seen.add(keyOf(draft)).size) continue;
    for (const kind of kinds) taken.set(kind, (taken.get(kind) ?? 0) + 1);
    if (shortlist.push(draft) === SHORTLIST) break;
  }
  return shortlist;
}
