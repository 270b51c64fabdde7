// A line's condition and amount, taken apart into things to say.
import { factsIn, type Expression, type Operation } from '../../language/expression.js';
import { factNamed, type Fact } from '../../language/facts.js';
import { CONTRASTS, countSaying, flagSaying, isFlag, nounOf, NUMBERS, type Quantity, type Saying } from './lexicon.js';

/** `tag` is its share of the line's name. */
export type Part = Saying & { readonly tag: string };

const COMPARISONS: Partial<Record<Operation, { opposite: Operation; words: string; tag: string }>> = {
  '==': { opposite: '!=', words: 'equals', tag: 'is' },
  '!=': { opposite: '==', words: 'differs from', tag: 'not' },
  '<': { opposite: '>=', words: 'is smaller than', tag: 'below' },
  '<=': { opposite: '>', words: 'is no greater than', tag: 'upto' },
  '>': { opposite: '<=', words: 'is greater than', tag: 'above' },
  '>=': { opposite: '<', words: 'is no smaller than', tag: 'from' },
};

const MORE: Partial<Record<Operation, string>> = { '<': 'fewer', '<=': 'no more', '>': 'more', '>=': 'no fewer' };

const ARITHMETIC: Partial<Record<Operation, string>> = {
  '+': 'plus',
  '-': 'less',
  '*': 'times',
  '/': 'over',
  '%': 'modulo',
};

const slug = (fact: string): string => fact.replaceAll('_', '-');

/** Without the number, which the name's verb gives. */
function tagOf(name: string, saying: Saying): string {
  return slug('number' in saying ? name.slice(saying.number.length + 1) : name);
}

const hyphened = (...words: (string | number)[]): string => words.filter((word) => word !== '').join('-');

function counting(name: string, quantity: Quantity, tag: (fact: string) => string): Part {
  const saying = countSaying(name, quantity);
  return { ...saying, tag: tag(tagOf(name, saying)) };
}

function compared(name: string, op: Operation, to: number): Part {
  if (op === '>') return compared(name, '>=', to + 1);
  if (op === '<') return compared(name, '<=', to - 1);
  const isOne = to === 1;
  if (to === 0 && (op === '==' || op === '<=')) {
    return counting(name, { words: 'no' }, (fact) => (fact ? `no-${fact}` : 'blank'));
  }
  if ((op === '>=' && isOne) || (op === '!=' && to === 0)) {
    return counting(name, { words: 'some' }, (fact) => fact || 'nonblank');
  }
  const [words, mark] = { '>=': ['at least', `${to}up`], '<=': ['at most', `max${to}`], '==': ['exactly', to] }[
    op as '=='
  ] ?? ['other than', `not${to}`];
  return counting(name, { words: `${words} ${to}`, isOne }, (fact) => hyphened(fact, mark).replace(/-+/g, '-'));
}

/** Any expression, as a thing that has a size. */
export function sizeOf(expression: Expression): string {
  if (typeof expression === 'number') return String(expression);
  if (typeof expression === 'string' && !isFlag(expression)) return nounOf(expression);
  if (typeof expression === 'string' || 'not' in expression || !ARITHMETIC[expression.op]) {
    return `(1 if ${clauseOf(expression)})`;
  }
  const { op, left, right } = expression;
  const inner = (side: Expression): string =>
    typeof side === 'object' && 'op' in side && ARITHMETIC[side.op] ? `(${sizeOf(side)})` : sizeOf(side);
  return op === '-' && left === 0 ? `minus ${inner(right)}` : `${inner(left)} ${ARITHMETIC[op]} ${inner(right)}`;
}

const measureOf = (expression: Expression): string =>
  sizeOf(expression).replace(/^(?=(the|your) (\w+ )?tiles )/, 'the count of ');

/** A part as a statement that stands by itself. */
function statementOf(part: Part): string {
  if ('when' in part) return part.when;
  return 'deed' in part ? `you ${part.deed.join(' ')}` : `${NUMBERS[part.number]} is one ${part.trait}`;
}

function clauseOf(condition: Expression, holds = true): string {
  return partsOf(condition, holds).map(statementOf).join(' and ') || 'always';
}

export function factsTag(expression: Expression): string {
  return hyphened(...new Set(factsIn(expression).map(slug)));
}

/** All that is so when `condition` holds, or when it does not. */
export function partsOf(condition: Expression, holds = true): Part[] {
  if (typeof condition === 'number') return (condition !== 0) === holds ? [] : [{ when: 'never', tag: 'never' }];
  if (typeof condition === 'string') {
    if (!isFlag(condition)) return [compared(condition, holds ? '!=' : '==', 0)];
    const saying = flagSaying(condition, holds);
    return [{ ...saying, tag: hyphened(holds ? '' : 'not', tagOf(condition, saying)) }];
  }
  if ('not' in condition) return partsOf(condition.not, !holds);
  const { op, left, right } = condition;
  if (op === (holds ? 'and' : 'or')) return [...partsOf(left, holds), ...partsOf(right, holds)];
  if (op === 'and' || op === 'or') {
    const sides = [left, right];
    const tag = sides.map((side) => partsOf(side, holds)[0]?.tag ?? 'any').join('-or-');
    return [{ when: `(${sides.map((side) => clauseOf(side, holds)).join(', or ')})`, tag }];
  }
  const comparison = COMPARISONS[op];
  if (!comparison) return [{ when: `${sizeOf(condition)} is ${holds ? 'not ' : ''}0`, tag: factsTag(condition) }];
  if (!holds) return partsOf({ op: comparison.opposite, left, right });
  if (typeof left === 'string' && !isFlag(left) && typeof right === 'number') return [compared(left, op, right)];
  const tag = hyphened(factsTag(left), comparison.tag, typeof right === 'number' ? right : factsTag(right));
  const contrast = MORE[op] && CONTRASTS[`${left} ${right}`]?.(MORE[op]);
  return [{ when: contrast ?? `${measureOf(left)} ${comparison.words} ${measureOf(right)}`, tag }];
}

/** An amount as something to do, such as laying a tile with many pips, if it is a fact that a move decides. */
export function muchOf(amount: Expression): Part | undefined {
  if (typeof amount !== 'string') return undefined;
  if (isFlag(amount)) return partsOf(amount)[0];
  const part = counting(amount, { words: 'many' }, (fact) => (fact ? `many-${fact}` : 'high'));
  return 'when' in part ? undefined : part;
}

/** The number that an amount counts tiles of, if any. */
export function numberOf(amount: Expression): Fact['number'] | undefined {
  const isOfNumber = typeof amount === 'string' && factNamed(amount).key.startsWith('NUMBER');
  return isOfNumber ? factNamed(amount).number : undefined;
}
