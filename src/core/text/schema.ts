import { check, is, pipe, safeParse, unknown, type GenericSchema } from 'valibot';
import { InputError, shown } from './errors.js';

export type Schema<Value> = GenericSchema<unknown, Value>;
export type Message = string | ((issue: { readonly input: unknown }) => string);

/** What `schema` makes of `value`. Its first issue is thrown, with the path that leads to it. */
export function read<Value>(schema: Schema<Value>, value: unknown): Value {
  const result = safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [{ message, path }] = result.issues;
  const keys = path?.map(({ key }) => key as string | number);
  throw new InputError(message, keys);
}

export function mustBe(name: string, wanted: string): Message {
  return ({ input }) => `${name} must be ${wanted}, not ${shown(input)}.`;
}

/** `schema` with one message for all its steps, about the value as it was typed. */
export function worded<Value>(schema: Schema<Value>, message: Message): Schema<Value> {
  const fits = check((value: unknown) => is(schema, value), message);
  return pipe(unknown(), fits, schema);
}
