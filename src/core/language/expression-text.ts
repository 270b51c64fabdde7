import type { Expression, Operation } from './expression.js';
import type { Line } from './read-line.js';

/** From loosest to tightest. */
const enum Level {
  Or,
  And,
  Not,
  Comparison,
  Sum,
  Product,
  Signed,
  Atom,
}

function levelOf(op: Operation): Level {
  if (op === 'or') return Level.Or;
  if (op === 'and') return Level.And;
  if ('+-'.includes(op)) return Level.Sum;
  return '*/%'.includes(op) ? Level.Product : Level.Comparison;
}

/** With parentheses only where it binds more loosely than its place needs. */
function textOf(expression: Expression, needed = Level.Or): string {
  if (typeof expression !== 'object') return String(expression);
  const held = (level: Level, text: string): string => (level < needed ? `(${text})` : text);
  if ('not' in expression) return held(Level.Not, `not ${textOf(expression.not, Level.Not)}`);
  const { op, left, right } = expression;
  const isNegation = op === '-' && left === 0 && (typeof right !== 'object' || needed > Level.Sum);
  if (isNegation) return held(Level.Signed, `-${textOf(right, Level.Atom)}`);
  const level = levelOf(op);
  return held(
    level,
    `${textOf(left, level === Level.Comparison ? level + 1 : level)} ${op} ${textOf(right, level + 1)}`,
  );
}

/** The end of a line in its standard spelling, with a space before each clause. */
export function clausesOf({ condition, amount }: Pick<Line, 'condition' | 'amount'>): string {
  const clause = (word: string, part: Expression): string => (part === 1 ? '' : ` ${word} ${textOf(part)}`);
  return clause('if', condition) + clause('times', amount);
}
