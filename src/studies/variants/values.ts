// The values that follow `KEY=` in `--vary`: a list, any item of which may be a range.
import { InputError, shown } from '../../core/text/errors.js';
import {
  grouped,
  isThousandsComma,
  mayBeOneNumber,
  pairReadings,
  readInteger,
  readNumber,
} from '../../core/text/values.js';
import { MAX_POINTS } from '../../core/rules/switches.js';

export const MAX_VARIANTS = 256;
const VALUES_WITHOUT_STEP = 5;
const LEAST_STEP = 1e-6;

/** Commas part values, except in a number such as 2,000: nobody means 000 as a value. */
export function splitValues(text: string): string[] {
  const values: string[] = [];
  for (const piece of text.split(',')) {
    // The number's last group and the one before it are enough to tell, however long the text.
    const before = values.at(-1)?.slice(-7) ?? '';
    const goesOn = isThousandsComma(/,\d{3}$/.test(before) ? '1' : before, piece, 'values');
    if (!goesOn && mayBeOneNumber(before.trimStart(), piece.trimEnd()))
      throw new InputError(pairReadings(before.trim(), piece.trim()));
    values.push(goesOn ? `${values.pop()},${piece}` : piece);
  }
  return values.map((value) => value.trim());
}

/** As `splitValues` reads them back. */
export function joinValues(values: readonly string[]): string {
  return values.reduce((text, value, at) => `${text},${mayBeOneNumber(values[at - 1], value) ? ' ' : ''}${value}`);
}

/** Without the last bits that adding fractions leaves. */
function stepped(from: number, step: number, count: number): number[] {
  const decimals = Math.min(100, Math.max(0, 12 - Math.ceil(Math.log10(Math.abs(from) + step * count))));
  return Array.from({ length: count }, (_, index) => Number((from + index * step).toFixed(decimals)) + 0);
}

function evenValues(from: number, to: number, isWhole: boolean): number[] {
  const gap = (to - from) / (VALUES_WITHOUT_STEP - 1);
  if (!isWhole) return [...new Set(stepped(from, gap, VALUES_WITHOUT_STEP))];
  return [...new Set(Array.from({ length: VALUES_WITHOUT_STEP }, (_, index) => from + Math.round(index * gap)))];
}

/** The numbers of `FROM..TO` or `FROM..TO:STEP`. Anything else stands for itself. */
export function expandRange(
  typed: unknown,
  name: string,
  read: (value: unknown) => unknown,
  isWhole = true,
): unknown[] {
  if (typeof typed !== 'string' || !typed.includes('..')) return [typed];
  const parts = /^([^:]*?[^:.])\.\.([^:.][^:]*)(?::([^:]+))?$/.exec(typed.slice(0, 100));
  if (!parts || typed.length > 100) {
    throw new InputError(`A range is written FROM..TO or FROM..TO:STEP, such as 0..200:50, not ${shown(typed)}.`);
  }
  const [from, to] = [parts[1], parts[2]].map((end) => read(end.trim()));
  if (typeof from !== 'number' || typeof to !== 'number') {
    throw new InputError(`A range runs from one number to another. List the values of ${name} with commas between.`);
  }
  if (from > to) throw new InputError(`A range runs upwards. Write ${to}..${from}, not ${shown(typed)}.`);
  if (parts[3] === undefined) return evenValues(from, to, isWhole);
  const [given, title] = [parts[3].trim(), `The step of ${name}'s range`];
  const step = isWhole ? readInteger(given, title, 1, MAX_POINTS) : readNumber(given, title, LEAST_STEP, MAX_POINTS);
  const length = Math.floor((to - from) / step + LEAST_STEP) + 1;
  if (length <= MAX_VARIANTS) return stepped(from, step, length);
  throw new InputError(
    `${name}=${typed} makes ${grouped(length)} variants, and the limit is ${MAX_VARIANTS}. ` +
      (isWhole ? `Use a step of ${Math.floor((to - from) / MAX_VARIANTS) + 1} or more.` : 'Use a larger step.'),
  );
}
