// What the page keeps in the browser. Each value is an object with the version of its format.
import { useLayoutEffect } from 'preact/hooks';

const FORMAT = 1;
const PREFIX = 'capicu.';

/** What the browser refused to keep. It lasts as long as the page. */
const unkept = new Map<string, string>();
/** What this tab last wrote, or heard of. */
const known = new Map<string, string | undefined>();

/** Missing where the browser is set to keep nothing. */
function store(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

const textOf = (key: string): string | undefined => unkept.get(key) ?? store()?.getItem(PREFIX + key) ?? undefined;

/** Throws if the value is there but cannot be used. It is then left as it is. */
export function recall<Value>(key: string): Value | undefined {
  const text = textOf(key);
  if (text === undefined) return undefined;
  const { format, ...value } = JSON.parse(text) as { format?: unknown };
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

export function keep(key: string, value: object): void {
  const text = JSON.stringify({ format: FORMAT, ...value });
  known.set(key, text);
  try {
    localStorage.setItem(PREFIX + key, text);
    unkept.delete(key);
  } catch {
    unkept.set(key, text);
  }
}

/** Whether a reload would lose the value. */
export const isUnkept = (key: string): boolean => unkept.has(key);

/** Has the browser ask before it leaves a page that holds the only copy of something. */
export function guardUnkept(): void {
  addEventListener('beforeunload', (event) => void (unkept.size > 0 && event.preventDefault()));
}

/** Calls `onChange` when another tab has written the value, though this one slept through it. */
export function useOtherTabs(key: string, onChange: () => void): void {
  useLayoutEffect(() => {
    known.set(key, textOf(key));
    function look(): void {
      if (known.get(key) === textOf(key)) return;
      known.set(key, textOf(key));
      onChange();
    }
    const watch = new AbortController();
    for (const type of ['storage', 'visibilitychange']) addEventListener(type, look, { signal: watch.signal });
    return () => watch.abort();
  }, [key]);
}

export function forget(key: string): void {
  unkept.delete(key);
  store()?.removeItem(PREFIX + key);
}

/** Ids sort by when they were made. Whatever has one has a key of its own, so no tab writes over another's. */
export const newId = (): string => Date.now().toString(36);

/** What follows `start` in each key that begins so, the newest id first. */
export function keptIds(start: string): string[] {
  const keys = new Set([...Object.keys(store() ?? {}), ...[...unkept.keys()].map((key) => PREFIX + key)]);
  const ids = [...keys].flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice((PREFIX + start).length) : []));
  return ids.sort().reverse();
}
