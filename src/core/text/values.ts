import { at, InputError, shown } from './errors.js';
import { readName } from './names.js';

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

export function readInteger(value: unknown, name: string, min: number, max: number): number {
  const number = toNumber(value);
  if (Number.isInteger(number) && number >= min && number <= max) return number + 0;
  throw new InputError(`${name} must be a whole number from ${grouped(min)} to ${grouped(max)}, not ${shown(value)}.`);
}

export function readNumber(value: unknown, name: string, min: number, max: number): number {
  const number = toNumber(value);
  if (Number.isFinite(number) && number >= min && number <= max) return number;
  throw new InputError(`${name} must be a number from ${grouped(min)} to ${grouped(max)}, not ${shown(value)}.`);
}

export function readBoolean(value: unknown, name: string): boolean {
  const word = typeof value === 'object' ? '' : String(value).trim().toLowerCase();
  if (['true', 'yes', 'on'].includes(word)) return true;
  if (['false', 'no', 'off'].includes(word)) return false;
  throw new InputError(`${name} must be true or false, not ${shown(value)}.`);
}

export function readText(value: unknown, name: string): string {
  if (typeof value === 'number' || (typeof value === 'string' && value !== '')) return String(value);
  throw new InputError(`${name} must be some text, not ${shown(value)}.`);
}

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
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
