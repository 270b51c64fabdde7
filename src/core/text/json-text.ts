import { InputError, shown } from './errors.js';

/** The text that a JSON string spells. `what` begins the message if it spells none. */
export function readJsonText(typed: string, what: string): string {
  try {
    const text: unknown = JSON.parse(typed);
    if (typeof text === 'string' && text !== '') return text;
  } catch {
    // It is refused below, as any other value is.
  }
  throw new InputError(`${what} must be a JSON string with some text, such as "two\\nlines", not ${shown(typed)}.`);
}
