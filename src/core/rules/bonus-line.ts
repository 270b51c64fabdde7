import { InputError, shown } from '../text/errors.js';
import { findName, nearestName, suggestion } from '../text/names.js';
import { grouped, isDotted, readings } from '../text/values.js';
import { parse, SyntaxError as GrammarError } from '../scoring/bonus-parser.js';
import { lineOf } from '../language/expression-text.js';

export const FACTS = [
  'round',
  'high',
  'low',
  'double',
  'laid',
  'left',
  'count',
  'equal_ends',
  'double_end',
  'passes',
  'side_passes',
  'own_score',
  'other_score',
  'own_pips',
  'other_pips',
] as const;

export type FactName = (typeof FACTS)[number];
export type Operator = '*' | '/' | '%' | '+' | '-' | '==' | '!=' | '<' | '<=' | '>' | '>=' | 'and' | 'or';
export type Expression =
  | number
  | FactName
  | { readonly not: Expression }
  | { readonly op: Operator; readonly left: Expression; readonly right: Expression };

/** `NAME=POINTS on EVENT [if CONDITION] [times AMOUNT]`, as data. */
export interface Bonus {
  /** In lower case. */
  readonly name: string;
  readonly points: number;
  readonly event: 'lay' | 'pass' | 'out' | 'block';
  /** 1 if left out, as is the amount. */
  readonly condition: Expression;
  readonly amount: Expression;
  /** The canonical line, the same however the bonus was typed. */
  readonly text: string;
}

export const MAX_BONUSES = 32;
export const MAX_BONUS_LENGTH = 500;
const MAX_NESTING = 32;
const MAX_NAME_LENGTH = 40;
const MAX_POINTS = 100_000;
const MAX_NUMBER = 2 ** 31 - 1;
const MOST_CACHED = 4096;

const EVENTS = ['lay', 'pass', 'out', 'block'] as const;
const KEYWORDS = ['on', 'if', 'times', 'and', 'or', 'not'];
const FORM =
  'A bonus is written NAME=POINTS on EVENT [if CONDITION] [times AMOUNT], such as "double-out=50 on out if double".';

function faultAt(line: string, offset: number, cause: string): InputError {
  return new InputError(`In the bonus ${shown(line)}, at column ${offset + 1}: ${cause}`);
}

interface Stuck {
  readonly expected: { description?: string }[];
  readonly location: { start: { offset: number } };
}

function grammarFault(line: string, { expected, location }: Stuck): InputError {
  const { offset } = location.start;
  const [before, rest] = [line.slice(0, offset), line.slice(offset)];
  const wanted = [...new Set<string>(expected.flatMap(({ description }) => description ?? []))];
  const choices = wanted.filter((each) => each !== 'a whole number' || !wanted.includes('a value'));
  const [found] = /^[\p{L}\d_.]+|^[<>=!]+|^./su.exec(rest) ?? [];
  if (isDotted(found)) return faultAt(line, offset, readings(found));
  const keywords = KEYWORDS.filter((word) => wanted.includes(/^(and|or)$/.test(word) ? 'an operator' : `"${word}"`));
  const nearest = found && nearestName(found, keywords);
  const isChained = /^([<>]|[=!]=)/.test(rest) && wanted.includes('an operator');
  if (isChained) return faultAt(line, offset, 'comparisons do not chain. Join two with "and".');
  const isTurned = /^[<>]/.test(rest) && before.endsWith('=');
  const fix = nearest ? `Did you mean ${nearest}?` : isTurned ? `Did you mean ${rest[0]}=?` : FORM;
  const cause = `expected ${choices.join(' or ') || 'the end'}, not ${found ? shown(found) : 'the end'}.`;
  return faultAt(line, offset, `${cause} ${fix}`);
}

function parsed(line: string): Omit<Bonus, 'text'> {
  const refuse = (offset: number, cause: string): never => {
    throw faultAt(line, offset, cause);
  };
  let event = '';
  const checks = {
    isFact: (words: string) => findName(words, FACTS),
    nest: (depth: number, offset: number) =>
      depth <= MAX_NESTING || refuse(offset, `parentheses nest at most ${MAX_NESTING} deep.`),
    number(digits: string, offset: number): number {
      const [value, most] = [Number(digits.replaceAll(',', '')), event ? MAX_NUMBER : MAX_POINTS];
      return value <= most
        ? value
        : refuse(offset, `${event ? 'a number is' : 'points are'} at most ${grouped(most)}.`);
    },
    known(kind: 'event' | 'fact', word: string, offset: number): string {
      const names = kind === 'event' ? EVENTS : FACTS;
      const name =
        findName(word, names) ?? refuse(offset, `unknown ${kind} ${shown(word)}. ${suggestion(word, names)}`);
      event ||= name;
      if (name.endsWith('_pips') && (event === 'lay' || event === 'pass')) {
        refuse(offset, `${name} is only for out and block. On ${event} it would show hidden tiles.`);
      }
      return name;
    },
  };
  try {
    return parse(line, checks) as Omit<Bonus, 'text'>;
  } catch (error) {
    throw error instanceof GrammarError ? grammarFault(line, error as GrammarError & Stuck) : error;
  }
}

/** The points count as one character, so that changing them never takes a line past the limit. */
function checkLength(line: string): void {
  if (line.replace(/=\d{1,6} /, '=0 ').length <= MAX_BONUS_LENGTH) return;
  throw new InputError(
    `The bonus ${shown(line)} is too long. A bonus takes at most ${MAX_BONUS_LENGTH} characters, ` +
      'with a space on each side of its operators. Split it into two.',
  );
}

function readLine(line: string): Bonus {
  checkLength(line);
  const typed = parsed(line.normalize());
  const name = typed.name.toLowerCase();
  if (!/^[\p{L}\d]+(-[\p{L}\d]+)*$/u.test(name) || name.length > MAX_NAME_LENGTH) {
    const cause = `a name is up to ${MAX_NAME_LENGTH} letters and digits, with single hyphens between, such as double-out.`;
    throw faultAt(line, line.search(/\S/), cause);
  }
  const text = lineOf({ ...typed, name });
  checkLength(text);
  return Object.freeze({ ...typed, name, text });
}

const cache = new Map<string, Bonus>();

/** Reads one line as a user wrote it. Whether its name is free is for the rules to say. */
export function readBonus(line: unknown): Bonus {
  if (typeof line !== 'string') throw new InputError(`A bonus is one line of text, not ${shown(line)}. ${FORM}`);
  const bonus = cache.get(line) ?? readLine(line);
  if (cache.size >= MOST_CACHED) cache.clear();
  cache.set(line, bonus);
  return bonus;
}
