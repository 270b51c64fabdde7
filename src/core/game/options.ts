import { InputError, shown } from '../text/errors.js';
import { isMapping, readEntries } from '../text/values.js';

export function readOptions<Name extends string>(
  options: unknown,
  names: readonly Name[],
): Partial<Record<Name, unknown>> {
  if (!isMapping(options)) {
    throw new InputError(`The options must be an object with any of ${names.join(', ')}, not ${shown(options)}.`);
  }
  const read: Partial<Record<Name, unknown>> = {};
  for (const { name, value } of readEntries(options, names, 'option')) read[name] = value;
  return read;
}
