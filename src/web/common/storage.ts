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

/** For what may as well start afresh. */
export function recallOr<Value>(key: string, fresh: Value): Value {
  try {
    return recall<Value>(key) ?? fresh;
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
