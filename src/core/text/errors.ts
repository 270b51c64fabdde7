/** Something that the user gave is wrong. The message names the cause and the fix; the command exits with status 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
  /** The place in a record, such as "round 2", that the message begins with. */
  declare readonly place?: string;

  /** `path` leads to the offending key in a settings object, so that a file's reader can name its line. */
  constructor(
    message: string,
    readonly path: readonly (string | number)[] = [],
  ) {
    super(message);
  }
}

/** Work that began could not finish: a bot's fault, a disk fault, an illegal record. The command exits with status 1. */
export class RunError extends Error {
  override readonly name = 'RunError';
  declare readonly place?: InputError['place'];
}

/** `error`, placed under `key` if it is an input error. */
export function under(key: string | number, error: unknown): unknown {
  return error instanceof InputError ? new InputError(error.message, [key, ...error.path]) : error;
}

/** Runs `read`, placing any input error that it throws under `key`. */
export function at<T>(key: string | number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw under(key, error);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A user's value as a message shows it: quoted, on one line, and short. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise';
  if (typeof value === 'object' && value !== null) return 'an object';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 80 ? `${value.slice(0, 77)}...` : value);
}
