// Lines as the search for them sees them: a few tests, each of which holds one subject within bounds, and an amount.
import { factsIn, joined, type Expression, type Operator } from '../language/expression.js';
import { FACTS, factNamed } from '../language/facts.js';
import { phrase } from '../language/read-line.js';
import { isOfEachEnd, ruleOf } from '../playbook/line.js';
import type { Clause } from './shard.js';

/** `subject` is a fact, or a comparison of two. A bound that is left out does not bind. */
export interface Test {
  readonly subject: string;
  readonly least?: number;
  readonly most?: number;
}

export interface Draft {
  readonly eachEnd: boolean;
  /** The condition of the user's line that it grew from, if any. */
  readonly given: Expression;
  readonly tests: readonly Test[];
  readonly amount: Expression;
}

/** Of tests and an amount together. Longer lines explain a little more, and nobody can take them in. */
export const MOST_PARTS = 3;
export const ALWAYS: Draft = { eachEnd: false, given: 1, tests: [], amount: 1 };

const OPPOSITES: Partial<Record<string, Operator>> = { '==': '!=', '<': '>=', '>': '<=' };

const parsed = new Map<string, Expression>();

export function expressionOf(text: string): Expression {
  if (!parsed.has(text)) parsed.set(text, phrase([text]));
  return parsed.get(text)!;
}

/** As a person would write it. */
function conditionOf({ subject, least = 0, most }: Test): Expression {
  const value = expressionOf(subject);
  if (typeof value === 'object' && 'op' in value && OPPOSITES[value.op])
    return least ? value : { ...value, op: OPPOSITES[value.op]! };
  if (typeof value === 'string' && FACTS[factNamed(value).key][1] === 'flag') return least ? value : { not: value };
  if (most === undefined) return least === 1 ? joined('>', value, 0) : joined('>=', value, least);
  // While a round goes on, every other seat has a tile.
  if (least === most || (most === 1 && subject.endsWith('_left'))) return joined('==', value, most);
  return least === 0 ? joined('<=', value, most) : joined('and', joined('>=', value, least), joined('<=', value, most));
}

/** Keeps `and` flat, so that it is written without parentheses. */
function both(first: Expression, second: Expression): Expression {
  if (first === 1) return second;
  const isChain = typeof second === 'object' && 'op' in second && second.op === 'and';
  return isChain ? both(both(first, second.left), second.right) : joined('and', first, second);
}

export function partsOf({ tests, amount }: Draft): number {
  return tests.length + +(amount !== 1);
}

export function clauseOf({ eachEnd, given, tests, amount }: Draft): Clause {
  return { eachEnd, condition: tests.map(conditionOf).reduce(both, given), amount };
}

/** The same for drafts that differ only in the order of their tests. */
export function keyOf(draft: Draft): string {
  const tests = draft.tests.toSorted((a, b) => (a.subject < b.subject ? -1 : 1));
  return ruleOf(clauseOf({ ...draft, tests }));
}

/** Of a test with one bound. */
export function opposite({ subject, least, most }: Test): Test | undefined {
  if (least !== undefined && most !== undefined) return undefined;
  return least === undefined ? { subject, least: most! + 1 } : { subject, most: least - 1 };
}

/** The draft with one more test, unless that makes it too long or never true. Two tests of one subject become one. */
export function narrowed(draft: Draft, test: Test): Draft | undefined {
  const { tests } = draft;
  const twin = tests.find(({ subject }) => subject === test.subject);
  if (!twin) return partsOf(draft) < MOST_PARTS ? { ...draft, tests: [...tests, test] } : undefined;
  const bound = (pick: (...values: number[]) => number, ...values: (number | undefined)[]): number | undefined => {
    const given = values.filter((value) => value !== undefined);
    return given.length > 0 ? pick(...given) : undefined;
  };
  const [least, most] = [bound(Math.max, twin.least, test.least), bound(Math.min, twin.most, test.most)];
  if ((least ?? 0) > (most ?? Infinity)) return undefined;
  return { ...draft, tests: tests.map((each) => (each === twin ? { subject: test.subject, least, most } : each)) };
}

/** A line that names no end has no reason to count them. */
function tidied(draft: Draft): Draft {
  const { condition, amount } = clauseOf(draft);
  return { ...draft, eachEnd: factsIn(condition, amount).some(isOfEachEnd) };
}

export function withoutTest(draft: Draft, test: Test): Draft {
  return tidied({ ...draft, tests: draft.tests.filter((each) => each !== test) });
}

/** Each draft that is this one less a test, or less its amount. */
export function widenings(draft: Draft): Draft[] {
  return [
    ...draft.tests.map((test) => withoutTest(draft, test)),
    ...(draft.amount === 1 ? [] : [tidied({ ...draft, amount: 1 })]),
  ];
}
