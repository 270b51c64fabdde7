import { amountIf, joined, type Expression } from '../language/expression.js';
import { clausesOf } from '../language/expression-text.js';
import { namesFor, Use } from '../language/facts.js';
import { lineReader, MAX_LINE_LENGTH, type Line } from '../language/read-line.js';
import { InputError, shown } from '../text/errors.js';
import { findName, suggestion } from '../text/names.js';

export const BONUS_FACTS = namesFor(Use.Bonus);
export const EVENTS = ['lay', 'pass', 'out', 'block'] as const;

/** `NAME=POINTS on EVENT [if CONDITION] [times AMOUNT]`, as data. */
export interface Bonus extends Line {
  readonly points: number;
  readonly event: (typeof EVENTS)[number];
  /** The canonical line, the same however the bonus was typed. */
  readonly text: string;
}

export const MAX_BONUSES = 32;
const MAX_PAYOUT = 100_000;
const MOST_CACHED = 4096;

const FORM =
  'A bonus is written NAME=POINTS on EVENT [if CONDITION] [times AMOUNT], such as "double-out=50 on out if double".';

/** Whether a fact is about tiles that stay hidden until the round ends. */
export function isHidden(fact: string): boolean {
  return fact === 'own_pips' || fact === 'other_pips';
}

const parse = lineReader<Omit<Bonus, 'text'>>({
  form: FORM,
  limit: [MAX_PAYOUT, 'points are at most '],
  facts: BONUS_FACTS,
  unknown: (word, refuse) => refuse(`unknown fact ${shown(word)}. ${suggestion(word, BONUS_FACTS)}`),
  event: (word, refuse) =>
    findName(word, EVENTS) ?? refuse(`unknown event ${shown(word)}. ${suggestion(word, EVENTS)}`),
  check(fact, event, refuse) {
    if (isHidden(fact) && (event === 'lay' || event === 'pass')) {
      refuse(`${fact} is only for out and block. On ${event} it would show hidden tiles.`);
    }
  },
});

/** The canonical line of a bonus. */
export function lineOf(bonus: Omit<Bonus, 'text'>): string {
  return `${bonus.name}=${bonus.points} on ${bonus.event}${clausesOf(bonus)}`;
}

/** What a bonus pays when its event happens. */
export function payoutOf({ points, condition, amount }: Bonus): Expression {
  return amountIf(condition, joined('*', points, amount), 0, MAX_PAYOUT);
}

/** The points count as one character, so that changing them never takes a line past the limit. */
function checkLength(line: string): void {
  if (line.replace(/=\d{1,6} /, '=0 ').length <= MAX_LINE_LENGTH) return;
  throw new InputError(
    `The bonus ${shown(line)} is too long. A bonus takes at most ${MAX_LINE_LENGTH} characters, ` +
      'with a space on each side of its operators. Split it into two.',
  );
}

function readLine(line: string): Bonus {
  checkLength(line);
  const typed = parse(
    line,
    (column, cause) => new InputError(`In the bonus ${shown(line)}, at column ${column}: ${cause}`),
  );
  const text = lineOf(typed);
  checkLength(text);
  return Object.freeze({ ...typed, text });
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
