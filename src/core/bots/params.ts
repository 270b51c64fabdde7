import { InputError, shown } from '../text/errors.js';
import { findName } from '../text/names.js';
import { grouped, readBoolean, toNumber } from '../text/values.js';

export type Choice = string | number | boolean;

/** The values that a parameter takes. A boolean is a choice, and a strategy's value is its text. */
interface Kind {
  readonly type: 'number' | 'integer' | 'choice' | 'strategy';
  readonly min?: number;
  readonly max?: number;
  readonly choices?: readonly Choice[];
}

export interface Declared extends Kind {
  readonly default: Choice;
  readonly tune: boolean;
  readonly description: string;
}

/** In words, such as "a whole number from 1 to 9". */
export function allowedValues({ type, min, max, choices = [] }: Kind): string {
  if (type === 'strategy') return 'a strategy';
  if (type === 'choice') return `one of ${choices.join(', ')}`;
  const noun = type === 'integer' ? 'a whole number' : 'a number';
  if (min === undefined) return max === undefined ? noun : `${noun} up to ${grouped(max)}`;
  return `${noun} from ${grouped(min)} ${max === undefined ? 'up' : `to ${grouped(max)}`}`;
}

function findChoice(name: string, choices: readonly Choice[], value: unknown): Choice | undefined {
  if (choices.every((choice) => typeof choice === 'boolean')) {
    const wanted = readBoolean(value, name);
    return choices.find((choice) => choice === wanted);
  }
  const exact = choices.find((choice) => choice === value || choice === toNumber(value));
  if (exact !== undefined) return exact;
  // Matching names drops hyphens, which would make -1 the same as 1.
  const words = choices.filter((choice) => typeof choice !== 'number');
  const word = findName(String(value), words.map(String));
  return words.find((choice) => String(choice) === word);
}

function findValue(name: string, kind: Kind, value: unknown): Choice | undefined {
  const { type, min = -Infinity, max = Infinity, choices = [] } = kind;
  if (type === 'strategy') return typeof value === 'string' ? value : undefined;
  if (type === 'choice') return findChoice(name, choices, value);
  const number = toNumber(value);
  const fits = type === 'integer' ? Number.isSafeInteger(number) : Number.isFinite(number);
  // Adding 0 turns -0 into 0, as JSON would on the way to another machine.
  return fits && number >= min && number <= max ? number + 0 : undefined;
}

export function readValue(name: string, kind: Kind, value: unknown): Choice {
  const found = findValue(name, kind, value);
  if (found === undefined) throw new InputError(`${name} must be ${allowedValues(kind)}, not ${shown(value)}.`);
  return found;
}
