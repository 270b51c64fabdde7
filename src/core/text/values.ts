import { check, custom, object, pipe, transform, unknown } from 'valibot';
import type { InferOutput, ObjectEntries, ObjectSchema } from 'valibot';
import { at, InputError, shown } from './errors.js';
import { findName, readName } from './names.js';
import { mustBe, read, worded, type Message, type Schema } from './schema.js';

const NUMBER = /^([+-]?(?:\d{1,3}(?:,\d{3})+|\d+(?:_\d+)*)?(?:\.\d+)?)(?:e([+-]?\d{1,3})|([km]))?$/i;
const SUFFIX_EXPONENTS: Record<string, string> = { k: '3', m: '6' };

/** A number as people type it (1e6, 1_000_000, 1,000,000, 1M, 2.5k), or NaN. */
export function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  const parts = typeof value === 'string' ? NUMBER.exec(value.trim()) : null;
  if (!parts) return NaN;
  const [, digits, exponent, suffix] = parts;
  return Number(`${digits.replace(/[,_]/g, '')}e${suffix ? SUFFIX_EXPONENTS[suffix.toLowerCase()] : (exponent ?? 0)}`);
}

/** A number with thousands separators, the same in every locale. */
export function grouped(value: number): string {
  return String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ',');
}

/** Whether `text` is one whole number with its thousands separated, such as 2,000. */
export function isGrouped(text: string): boolean {
  return /^[1-9]\d{0,2}(,\d{3})+$/.test(text);
}

/**
 * Whether the comma between two texts is a number's own. Among settings, which each have a name, it is before any three
 * digits. Among values it is only before such as 000, which nobody means as a value: 50,100 stays two.
 */
export function isThousandsComma(before: string, after: string, among: 'settings' | 'values'): boolean {
  if (among === 'settings') return /\d$/.test(before) && /^\d{3}(\.\d+)?\s*(,|$)/.test(after);
  return /[1-9]\d{0,2}(,\d{3})*$/.test(before) && /^0\d\d(?!\d)/.test(after);
}

/** Whether two values with a bare comma between them are as likely one number, as 1,500 and 12,500 are and 50,100 is not. */
export function mayBeOneNumber(before: string, after: string): boolean {
  return /^([1-9],\d{3}|[1-9]\d,500)$/.test(`${before},${after}`);
}

/** Each reading of such a pair, and how to write it. */
export function pairReadings(before: string, after: string): string {
  return `${before},${after} may be one number or two. Write ${before}${after} for one, or "${before}, ${after}" with a space for two.`;
}

/** Whether `value` is such as 10.000, which is ten in some countries and ten thousand in others. */
export function isDotted(value: unknown): boolean {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  return /^\s*[+-]?[1-9]\d{0,2}(\.\d{3}){1,5}[km]?\s*$/i.test(text);
}

/** Each reading of a dotted number, and how to write it. */
export function readings(value: unknown): string {
  const typed = String(value).trim();
  const [large, small] = [toNumber(typed.replaceAll('.', '')), toNumber(typed)];
  if (Number.isNaN(small)) return `${typed} has dots between its thousands. Write ${large} or ${grouped(large)}.`;
  const other = Number.isInteger(small) ? `or ${small} if it is a decimal point` : `since ${small} is not whole`;
  return `${typed} may mean ${grouped(large)} or ${grouped(small)}. Write ${large} if the dot separates thousands, ${other}.`;
}

/** `schema`, for a place where only a whole number makes sense, so that a dot may well separate thousands. */
export function undotted<Value>(name: string, schema: Schema<Value>): Schema<Value> {
  const message: Message = ({ input }) => `${name} must be a whole number, and ${readings(input)}`;
  const isPlain = check((value: unknown) => !isDotted(value), message);
  return pipe(unknown(), isPlain, schema);
}

// Adding 0 turns -0 into 0, as JSON would on the way to another machine.
export const NUMERIC = pipe(
  unknown(),
  transform((value) => toNumber(value) + 0),
  check((value: number) => Number.isFinite(value)),
);
export const WHOLE = pipe(
  NUMERIC,
  check((value: number) => Number.isSafeInteger(value)),
);
const isText = (value: unknown): boolean => typeof value === 'number' || (typeof value === 'string' && value !== '');

export function within(kind: Schema<number>, min: number, max: number): Schema<number> {
  return pipe(
    kind,
    check((value) => value >= min && value <= max),
  );
}

function between(kind: Schema<number>, noun: string, name: string, min: number, max: number): Schema<number> {
  return worded(within(kind, min, max), mustBe(name, `${noun} from ${grouped(min)} to ${grouped(max)}`));
}

export const wholeNumber = (name: string, min: number, max: number): Schema<number> =>
  undotted(name, between(WHOLE, 'a whole number', name, min, max));
export const someText = (name: string): Schema<string> =>
  pipe(custom(isText, mustBe(name, 'some text')), transform(String));
export const anyText = (message?: Message): Schema<string> =>
  custom<string, Message | undefined>((value) => typeof value === 'string', message);
export const mapping = (message: Message): Schema<Record<string, unknown>> =>
  custom<Record<string, unknown>, Message>(isMapping, message);

export function readInteger(value: unknown, name: string, min: number, max: number): number {
  // Building a schema costs far more than the usual case, a number that is already right.
  if (typeof value === 'number' && Number.isSafeInteger(value) && value >= min && value <= max) return value + 0;
  return read(wholeNumber(name, min, max), value);
}

export function readNumber(value: unknown, name: string, min: number, max: number): number {
  return read(between(NUMERIC, 'a number', name, min, max), value);
}

export function readBoolean(value: unknown, name: string): boolean {
  const word = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
  if (['true', 'yes', 'on'].includes(word)) return true;
  if (['false', 'no', 'off'].includes(word)) return false;
  throw new InputError(`${name} must be true or false, not ${shown(value)}.`);
}

export function readText(value: unknown, name: string): string {
  return read(someText(name), value);
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** An object with `entries`, whose keys may be spelt as any name may. It ignores other keys. */
export function fields<Entries extends ObjectEntries>(
  entries: Entries,
  notAnObject: Message,
): Schema<InferOutput<ObjectSchema<Entries, undefined>>> {
  const respelt = transform((value: Record<string, unknown>) => {
    const keys = Object.keys(value).filter((key) => value[key] !== undefined);
    const found = Object.keys(entries).map((name) => [name, keys.includes(name) ? name : findName(name, keys)]);
    return Object.fromEntries(found.flatMap(([name, key]) => (key === undefined ? [] : [[name, value[key]]])));
  });
  const shape = object(entries, ({ expected }) => `The key ${expected} is missing. Add it.`);
  return pipe(mapping(notAnObject), respelt, shape);
}

/** The `format` of anything stored. It is checked first, since a newer format may have changed all the rest. */
export function knownFormat(format: number, refusal: (given: string, isNewer: boolean) => string): Schema<number> {
  const message: Message = ({ input }) => refusal(shown(input), toNumber(input) > format);
  return undotted('format', worded(within(NUMERIC, format, format), message));
}

/** The entries of `value` under their proper names, each with the key as it was typed. No name may come twice. */
export function readEntries<Name extends string>(
  value: Record<string, unknown>,
  names: readonly Name[],
  what: string,
): { name: Name; key: string; value: unknown }[] {
  const seen = new Set<Name>();
  return Object.entries(value)
    .filter(([, entry]) => entry !== undefined)
    .map(([key, entry]) => {
      const name = at(key, () => readName(key, names, what));
      if (seen.has(name)) throw new InputError(`The ${what} ${name} is given twice. Keep one.`, [key]);
      seen.add(name);
      return { name, key, value: entry };
    });
}
