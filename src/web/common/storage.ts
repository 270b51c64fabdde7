// What the page keeps in the browser. Each value is an object with the version of its format.
import { messageOf } from './words.js';

const FORMAT = 1;
const PREFIX = 'capicu.';

/** Throws if the value is there but cannot be used. It is then left as it is. */
export function recall<Value>(key: string): Value | undefined {
  if (!keptKeys().includes(key)) return undefined;
  const { format, ...value } = JSON.parse(localStorage.getItem(PREFIX + key)!) as { format?: unknown };
  if (format !== FORMAT)
    throw new Error(`It is kept in format ${String(format)}, and this page reads ${FORMAT}. Upgrade capicu.`);
  return value as Value;
}

const kindOf = (value: unknown): string => Object.prototype.toString.call(value);

/** For what may as well start afresh, as it does if its fields are not of the kinds in `fresh`. */
export function recallOr<Value extends object>(key: string, fresh: Value): Value {
  try {
    const kept = recall<Value>(key) ?? fresh;
    const fields = Object.keys(fresh) as (keyof Value)[];
    return fields.every((field) => kindOf(kept[field]) === kindOf(fresh[field])) ? kept : fresh;
  } catch {
    return fresh;
  }
}

/** Returns why the browser refused, if it did. */
export function keep(key: string, value: object): string | undefined {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify({ format: FORMAT, ...value }));
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Calls `onChange` when another tab writes the value, until the function that it returns is called. */
export function watchKept(key: string, onChange: () => void): () => void {
  const listener = (event: StorageEvent): void => void (event.key === PREFIX + key && onChange());
  addEventListener('storage', listener);
  return () => removeEventListener('storage', listener);
}

export function forget(key: string): void {
  localStorage.removeItem(PREFIX + key);
}

export function keptKeys(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  } catch {
    // The browser is set to keep nothing.
    return [];
  }
}
