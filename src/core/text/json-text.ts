import { InputError, shown } from './errors.js';

/** The text that a JSON string spells, if it spells any. */
export function jsonText(typed: string): string | undefined {
  try {
    const text: unknown = JSON.parse(typed);
    return typeof text === 'string' && text !== '' ? text : undefined;
  } catch {
    return undefined;
  }
}

/** `what` begins the message if it spells none. */
export function readJsonText(typed: string, what: string): string {
  const text = jsonText(typed);
  if (text !== undefined) return text;
  throw new InputError(`${what} must be a JSON string with some text, such as "two\\nlines", not ${shown(typed)}.`);
}
