import { InputError, shown } from '../text/errors.js';
import { nameFinder, nearestName } from '../text/names.js';
import { grouped, isDotted, readings } from '../text/values.js';
import { MAX_STEP, type Expression } from './expression.js';
import { EQUALS, EVENT, keyword, NAME, Parser, SIGN } from './line-parser.js';

export const MAX_LINE_LENGTH = 500;
const MAX_NESTING = 32;
const MAX_NAME_LENGTH = 40;
const LARGEST: Dialect['limit'] = [MAX_STEP, 'a number is at most '];
const KEYWORDS = ['on', 'for', 'each', 'end', 'if', 'times', 'and', 'or', 'not'];
const [ON, FOR, EACH, END, IF, TIMES] = KEYWORDS.map(keyword);

/** What bonuses and the lines of a playbook have in common. */
export interface Line {
  /** In lower case. */
  readonly name: string;
  /** 1 if left out, as is the amount. */
  readonly condition: Expression;
  readonly amount: Expression;
}

/** Throws. */
export type Refuse = (cause: string) => never;

/** A kind of line, and its words. One with events has points on an event, and any other a weight. */
export interface Dialect {
  /** A sentence that shows how such a line is written. */
  readonly form: string;
  /** The limit on the number after the name, and how to say so. */
  readonly limit: readonly [most: number, words: string];
  readonly facts: readonly string[];
  /** Refuses a word that is no fact. */
  unknown(word: string, refuse: Refuse): never;
  /** May refuse a fact that the line's event does not have. */
  check?(fact: string, event: string, refuse: Refuse): void;
  event?(word: string, refuse: Refuse): string;
}

/** What was likely meant, by the text before the place where a line went wrong and the text from there. */
const SLIPS: readonly (readonly [before: RegExp, rest: RegExp, fix: string])[] = [
  [/^/, /^["'`\u2018-\u201f]/, 'Leave out the quotes.'],
  [/\d $/, /^\d{3}\b/, 'Write a number without spaces.'],
  [/\btimes\b/i, /^if\b/i, 'Put "if" before "times".'],
  [/^[^=]*=[-+\s\d]+$/, /^[*×]/, 'Did you mean times?'],
  [/^/, /^(when|where)\b/i, 'Did you mean if?'],
  [/^/, /^unless\b/i, 'Did you mean if not?'],
  [/^[^=:]*[\p{L}\d] $/u, /^[\p{L}\d -]+=/u, 'Join the words of a name with hyphens.'],
];

/** As a word processor or a web page sets them, spaces and hyphens come in many kinds. */
function plainly(typed: string): string {
  return typed
    .normalize()
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[\u2010-\u2014\u2212]/g, '-');
}

function grammarFault(text: string, offset: number, expected: readonly string[], form: string): string {
  const [before, rest] = [text.slice(0, offset), text.slice(offset)];
  const wanted = [...new Set(expected)];
  const choices = wanted.filter((each) => each !== 'a whole number' || !wanted.includes('a value'));
  const [found] = /^[\p{L}\d_.]+|^[<>=!]+|^./su.exec(rest) ?? [];
  if (isDotted(found)) return readings(found);
  const keywords = KEYWORDS.filter((word) => wanted.includes(/^(and|or)$/.test(word) ? 'an operator' : `"${word}"`));
  const nearest = found && nearestName(found, keywords);
  const isChained = /^([<>]|[=!]=)/.test(rest) && wanted.includes('an operator');
  if (isChained) return 'comparisons do not chain. Join two with "and".';
  const isTurned = /^[<>]/.test(rest) && before.endsWith('=');
  const slip = SLIPS.find(([start, end]) => start.test(before) && end.test(rest))?.[2];
  const fix = slip ?? (nearest ? `Did you mean ${nearest}?` : isTurned ? `Did you mean ${rest[0]}=?` : form);
  return `expected ${choices.join(' or ') || 'the end'}, not ${found ? shown(found) : 'the end'}. ${fix}`;
}

/** What reads the lines of a dialect. `faultAt` words a mistake, from its column and its cause. */
export function lineReader<Read extends Line>(
  dialect: Dialect,
): (text: string, faultAt: (column: number, cause: string) => InputError) => Read {
  const findFact = nameFinder(dialect.facts);
  return (typed, faultAt) => {
    const text = plainly(typed);
    const at =
      (offset: number): Refuse =>
      (cause) => {
        throw faultAt(offset + 1, cause);
      };
    let event = '';
    const number = (digits: string, offset: number, [most, words] = LARGEST): number => {
      const value = Number(digits.replaceAll(',', ''));
      return value <= most ? value : at(offset)(`${words}${grouped(most)}.`);
    };
    const parser = new Parser(text, {
      isFact: findFact,
      number,
      nest: (depth, offset) => depth <= MAX_NESTING || at(offset)(`parentheses nest at most ${MAX_NESTING} deep.`),
      stuck: (offset, wanted) => at(offset)(grammarFault(text, offset, wanted, dialect.form)),
      fact(word, offset) {
        const fact = findFact(word) ?? dialect.unknown(word, at(offset));
        dialect.check?.(fact, event, at(offset));
        return fact;
      },
    });
    const refuseName = at(parser.offset);
    const name = parser.expect(NAME).toLowerCase();
    parser.expect(EQUALS);
    const sign = dialect.event ? undefined : parser.accept(SIGN);
    const sizeAt = parser.offset;
    const size = number(parser.digits(), sizeAt, dialect.limit);
    let head;
    if (dialect.event) {
      parser.expect(ON);
      const refuse = at(parser.offset);
      head = { points: size, event: (event = dialect.event(parser.expect(EVENT), refuse)) };
    } else {
      head = {
        weight: sign === '-' ? 0 - size : size,
        eachEnd: !!(parser.accept(FOR) && parser.expect(EACH) && parser.expect(END)),
      };
    }
    const [condition, amount] = [IF, TIMES].map((word) => (parser.accept(word) ? parser.expression() : 1));
    parser.end();
    if (!/^[\p{L}\d]+(-[\p{L}\d]+)*$/u.test(name) || name.length > MAX_NAME_LENGTH) {
      refuseName(
        `a name is up to ${MAX_NAME_LENGTH} letters and digits, with single hyphens between, such as double-out.`,
      );
    }
    return { name, ...head, condition, amount } as Line as Read;
  };
}

/** An expression of our own, which may name any fact, and have others within it. */
export function phrase(texts: readonly string[], ...parts: Expression[]): Expression {
  const text = texts.reduce((sofar, next, index) => `${sofar}_${index - 1}${next}`);
  const fact = (word: string): Expression => (word.startsWith('_') ? parts[Number(word.slice(1))] : word);
  const stuck = (): never => {
    throw new SyntaxError(text);
  };
  const parser = new Parser(text, { isFact() {}, nest() {}, number: Number, fact, stuck });
  const expression = parser.expression();
  parser.end();
  return expression;
}
