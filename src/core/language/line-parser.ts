// Reads a line from left to right. A generated parser would be a twentieth of a page's bundle.
import { joined, type Expression, type Operator } from './expression.js';

const LETTER = '[\\p{L}\\d_]';
const sticky = (pattern: string): RegExp => new RegExp(pattern, 'iuy');
const whole = (words: string): string => `(?:${words})(?!${LETTER})`;

/** What may come next, and what a message calls it. */
export type Token = readonly [pattern: RegExp, wanted: string];

export const keyword = (word: string): Token => [sticky(whole(word)), `"${word}"`];
const operator = (pattern: string): Token => [sticky(pattern), 'an operator'];
const value = (pattern: string): Token => [sticky(pattern), 'a value'];

export const NAME: Token = [sticky(`(?:${LETTER}|-)+`), 'a name'];
export const EQUALS: Token = [sticky('[=:]'), '"="'];
export const SIGN: Token = [sticky('[+-]'), 'a whole number'];
export const EVENT: Token = [sticky(`${LETTER}+`), 'an event'];
const DIGITS: Token = [sticky(`(?=(\\d+(?:,\\d{3})*))\\1(?!\\.|${LETTER})`), 'a whole number'];
const CLOSE: Token = [sticky('\\)'), '")"'];
const [OPEN, MINUS, NOT] = ['\\(', '-', `${whole('not')}|!`].map(value);
const WORD = value(`(?!${whole('if|times|or|and|not')}|\\d)${LETTER}+`);
/** A hyphen is a minus, unless it spells a fact: own-score. */
const SPELT = [2, 1].map((gaps) => sticky(`${LETTER}+(?:[ -]${LETTER}+){${gaps}}`));
const [OR, AND, COMPARISON, SUM, PRODUCT] = [
  ...[`${whole('or')}|\\|\\|`, `${whole('and')}|&&`, '<>|!=|[<>=]=?|[≠≤≥]', '[+-]', '[*/%×÷]'],
].map(operator);
const SPACES = /[ \t\r\n]*/y;

const SPELLINGS: Partial<Record<string, Operator>> = {
  ...{ '=': '==', '<>': '!=', '≠': '!=', '≤': '<=', '≥': '>=' },
  ...{ '×': '*', '÷': '/', '&&': 'and', '||': 'or' },
};

/** What a kind of line makes of its words. Each is told the offset, and may refuse. */
export interface Words {
  isFact(words: string): unknown;
  fact(word: string, offset: number): Expression;
  number(digits: string, offset: number): number;
  nest(depth: number, offset: number): void;
  /** `wanted` is all that could have come there. */
  stuck(offset: number, wanted: readonly string[]): never;
}

export class Parser {
  offset = 0;
  #wanted: string[] = [];
  #depth = 0;

  constructor(
    private readonly text: string,
    private readonly words: Words,
  ) {
    this.#pass('');
  }

  /** Takes the token, if it comes next. */
  accept([pattern, wanted]: Token): string | undefined {
    const found = this.#peek(pattern);
    if (found === undefined) this.#wanted.push(wanted);
    else this.#pass(found);
    return found;
  }

  expect(token: Token): string {
    return this.accept(token) ?? this.words.stuck(this.offset, this.#wanted);
  }

  digits(): string {
    return this.expect(DIGITS);
  }

  end(): void {
    if (this.offset < this.text.length) this.words.stuck(this.offset, this.#wanted);
  }

  /** From the loosest operator to the tightest. */
  expression(): Expression {
    const product = (): Expression =>
      this.#chain(PRODUCT, () => (this.accept(MINUS) ? joined('-', 0, this.#atom()) : this.#atom()));
    const comparison = (): Expression => this.#chain(COMPARISON, () => this.#chain(SUM, product), 1);
    const negation = (): Expression => (this.accept(NOT) ? { not: negation() } : comparison());
    return this.#chain(OR, () => this.#chain(AND, negation));
  }

  #chain(signs: Token, operand: () => Expression, most = Infinity): Expression {
    let left = operand();
    for (let sign; most-- > 0 && (sign = this.accept(signs));) {
      left = joined(SPELLINGS[sign] ?? (sign.toLowerCase() as Operator), left, operand());
    }
    return left;
  }

  #atom(): Expression {
    const { offset, words } = this;
    const digits = this.accept(DIGITS);
    if (digits) return words.number(digits, offset);
    if (this.accept(OPEN)) {
      words.nest(++this.#depth, offset);
      const inner = this.expression();
      this.expect(CLOSE);
      this.#depth--;
      return inner;
    }
    const spelt = SPELT.map((pattern) => this.#peek(pattern)).find((found) => found && words.isFact(found));
    return words.fact(spelt ? this.#pass(spelt) : this.expect(WORD), offset);
  }

  #peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.offset;
    return pattern.exec(this.text)?.[0];
  }

  #pass(found: string): string {
    this.offset += found.length;
    this.offset += this.#peek(SPACES)!.length;
    this.#wanted = [];
    return found;
  }
}
