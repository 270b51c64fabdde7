import { SOURCES } from './sources.js';
import { InputError } from '../text/errors.js';
import { findName } from '../text/names.js';
import { SWITCH_NAMES } from './switches.js';

/** The columns of an estimate's interval end in these. */
const withBounds = (name: string): string[] => [name, `${name}-low`, `${name}-high`];

/** A bonus's name is a key among the rules, a column of `variants`, and the end of `points_NAME`. */
const TAKEN = [
  ...['preset', 'rules', 'rule', 'bonus', 'bonuses', ...SWITCH_NAMES],
  ...['variant', 'entrant', 'games'],
  ...[
    'win-rate',
    'win-rate-change',
    'adaptation-win-rate',
    'rounds-per-game',
    'rounds-per-game-change',
    'winner-changed',
    'blocked-rate',
    'bonus-share',
    'comeback-rate',
    'first-round-winner-wins',
    ...SOURCES.map(({ name }) => name),
  ].flatMap(withBounds),
];

/** Refuses a name that every game has a use for. */
export function checkFree(name: string): void {
  if (!findName(name, TAKEN)) return;
  throw new InputError(
    `A bonus cannot be named ${name}, which would repeat another key or column. Choose another name, such as my-${name}.`,
  );
}

/** Refuses a name that could not be told from another bonus's, as a key or in its columns. */
export function checkApart(name: string, others: readonly string[]): void {
  const other = others.find((each) => findName(name, withBounds(each)) ?? findName(each, withBounds(name)));
  if (other === name) throw new InputError(`The bonus ${name} is given twice. Keep one, or rename one.`);
  if (other) throw new InputError(`The bonuses ${other} and ${name} would share a key or a column. Rename one.`);
}
