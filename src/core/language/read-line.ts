import { InputError, shown } from '../text/errors.js';
import { nameFinder, nearestName } from '../text/names.js';
import { grouped, isDotted, readings } from '../text/values.js';
import { MAX_STEP, type Expression } from './expression.js';
import { parse, SyntaxError as GrammarError } from './parser.js';

export const MAX_LINE_LENGTH = 500;
const MAX_NESTING = 32;
const MAX_NAME_LENGTH = 40;
const KEYWORDS = ['on', 'for', 'each', 'end', 'if', 'times', 'and', 'or', 'not'];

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

/** A kind of line: its rule in the grammar, and its words. */
export interface Dialect {
  readonly rule: 'Bonus' | 'Weighted';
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

interface Stuck {
  readonly expected: { description?: string }[];
  readonly location: { start: { offset: number } };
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

function grammarFault(text: string, { expected, location }: Stuck, form: string): string {
  const { offset } = location.start;
  const [before, rest] = [text.slice(0, offset), text.slice(offset)];
  const wanted = [...new Set<string>(expected.flatMap(({ description }) => description ?? []))];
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
    const checks = {
      startRule: dialect.rule,
      isFact: findFact,
      nest: (depth: number, offset: number) =>
        depth <= MAX_NESTING || at(offset)(`parentheses nest at most ${MAX_NESTING} deep.`),
      number(digits: string, offset: number, isFirst: boolean): number {
        const [most, words] = isFirst ? dialect.limit : [MAX_STEP, 'a number is at most '];
        const value = Number(digits.replaceAll(',', ''));
        return value <= most ? value : at(offset)(`${words}${grouped(most)}.`);
      },
      event: (word: string, offset: number) => (event = dialect.event!(word, at(offset))),
      fact(word: string, offset: number): string {
        const fact = findFact(word) ?? dialect.unknown(word, at(offset));
        dialect.check?.(fact, event, at(offset));
        return fact;
      },
    };
    try {
      const line = parse(text, checks) as Read;
      const name = line.name.toLowerCase();
      if (/^[\p{L}\d]+(-[\p{L}\d]+)*$/u.test(name) && name.length <= MAX_NAME_LENGTH) return { ...line, name };
      const cause = `a name is up to ${MAX_NAME_LENGTH} letters and digits, with single hyphens between, such as double-out.`;
      return at(text.search(/\S/))(cause);
    } catch (error) {
      if (!(error instanceof GrammarError)) throw error;
      const stuck = error as GrammarError & Stuck;
      return at(stuck.location.start.offset)(grammarFault(text, stuck, dialect.form));
    }
  };
}

/** An expression of our own, which may name any fact, and have others within it. */
export function phrase(texts: TemplateStringsArray, ...parts: Expression[]): Expression {
  const text = texts.reduce((sofar, next, index) => `${sofar}_${index - 1}${next}`);
  const fact = (word: string): Expression => (word.startsWith('_') ? parts[Number(word.slice(1))] : word);
  return parse(text, { startRule: 'Or', isFact: () => false, nest() {}, number: Number, fact }) as Expression;
}
