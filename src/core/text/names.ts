import { distance } from 'fastest-levenshtein';
import { InputError, shown } from './errors.js';

/** Names match whatever their letter case, accents and word separators: `Capicú_Bonus` is `capicu-bonus`. */
function fold(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[\p{M}\s_-]/gu, '')
    .toLowerCase();
}

export function findName<Name extends string>(typed: string, names: readonly Name[]): Name | undefined {
  const folded = fold(typed);
  return names.find((name) => name === typed) ?? names.find((name) => fold(name) === folded);
}

/** A `findName` for a long list that is searched often. */
export function nameFinder(names: readonly string[]): (typed: string) => string | undefined {
  const byFolded = new Map(names.map((name) => [fold(name), name]));
  return (typed) => byFolded.get(fold(typed));
}

/** The name that `typed` is likely a slip for, if any. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const folded = fold(typed).slice(0, 100);
  const [nearest] = names
    .map((name) => ({ name, edits: distance(folded, fold(name)) }))
    .filter(({ name, edits }) => edits <= Math.max(2, name.length / 3) && edits < folded.length)
    .sort((a, b) => a.edits - b.edits);
  return nearest?.name;
}

/** A sentence that offers the name nearest to `typed`, or all of them when none is near. */
export function suggestion(typed: string, names: readonly string[]): string {
  const nearest = nearestName(typed, names);
  if (nearest !== undefined) return `Did you mean ${nearest}?`;
  return names.length > 0 ? `The choices are ${names.join(', ')}.` : 'There are none.';
}

/** The one of `names` that the user meant by `typed`; `what` says what they name, such as "preset". */
export function readName<Name extends string>(typed: unknown, names: readonly Name[], what: string): Name {
  const text = typeof typed === 'object' && typed !== null ? '' : String(typed);
  const name = findName(text, names);
  if (name === undefined) throw new InputError(`Unknown ${what} ${shown(typed)}. ${suggestion(text, names)}`);
  return name;
}
