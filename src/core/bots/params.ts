import { custom, pipe, transform, unknown } from 'valibot';
import { findName } from '../text/names.js';
import { mustBe, read, worded, type Schema } from '../text/schema.js';
import { anyText, grouped, NUMERIC, readBoolean, toNumber, undotted, WHOLE, within } from '../text/values.js';

export type Choice = string | number | boolean;

/** The values that a parameter takes. A boolean is a choice, and a strategy's or a model's value is its text. */
interface Kind {
  readonly type: 'number' | 'integer' | 'choice' | 'strategy' | 'model';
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
  if (type === 'model') return 'a model';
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

function schemaOf(name: string, { type, min = -Infinity, max = Infinity, choices = [] }: Kind): Schema<Choice> {
  if (type === 'strategy' || type === 'model') return anyText();
  if (type !== 'choice') return within(type === 'integer' ? WHOLE : NUMERIC, min, max);
  const meant = transform((value: unknown) => findChoice(name, choices, value));
  return pipe(
    unknown(),
    meant,
    custom<Choice>((choice) => choice !== undefined),
  );
}

function takesWholeNumbers({ type, choices = [] }: Kind): boolean {
  const numbers = choices.filter((choice) => typeof choice === 'number');
  return type === 'integer' || (numbers.length > 0 && numbers.every(Number.isInteger));
}

export function readValue(name: string, kind: Kind, value: unknown): Choice {
  const schema = worded(schemaOf(name, kind), mustBe(name, allowedValues(kind)));
  return read(takesWholeNumbers(kind) ? undotted(name, schema) : schema, value);
}
