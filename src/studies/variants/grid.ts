import { at, InputError, shown } from '../../core/text/errors.js';
import { findName, readName } from '../../core/text/names.js';
import { grouped, isGrouped, isMapping, isThousandsComma } from '../../core/text/values.js';
import { tilesInSet, type RuleChanges, type Rules } from '../../core/rules/rules.js';
import { SWITCH_NAMES, SWITCHES, switchText, type Settings, type SwitchName } from '../../core/rules/switches.js';

export const MAX_VARIANTS = 256;

/** A switch, and the values to try for it. */
export interface Axis {
  readonly name: SwitchName;
  readonly values: readonly Settings[SwitchName][];
}

interface Combination {
  /** Such as `capicu-bonus=0 target=300`. */
  readonly name: string;
  readonly changes: RuleChanges;
}

/** Commas part values, except in a number such as 2,000: nobody means 000 as a value. */
function splitValues(text: string): string[] {
  const values: string[] = [];
  text.split(',').forEach((piece, index, pieces) => {
    values.push(isThousandsComma(pieces[index - 1] ?? '', piece, 'values') ? `${values.pop()},${piece}` : piece);
  });
  return values.map((value) => value.trim());
}

function readAxis(key: string, given: unknown): Axis {
  if (findName(key, ['preset'])) {
    throw new InputError('preset cannot be varied. Vary the switches that differ, which "capicu rules NAME" shows.');
  }
  const name = readName(key, SWITCH_NAMES, 'switch');
  const list: unknown[] = Array.isArray(given) ? given : typeof given === 'string' ? splitValues(given) : [given];
  if (list.length === 0) throw new InputError(`${name} has no values to try. List one or more.`);
  const seen = new Set<string>();
  const readValue = (typed: unknown): Settings[SwitchName] => {
    const value = SWITCHES[name].read(typed, name);
    const text = switchText(value);
    if (seen.has(text)) throw new InputError(`${name} lists ${text} twice. Keep one.`);
    seen.add(text);
    return value;
  };
  return { name, values: list.map((typed, index) => at(index, () => readValue(typed))) };
}

/** From `KEY=A,B` or a mapping. `axes` gains what is read. */
function addAxes(axes: Axis[], value: unknown): void {
  const add = (axis: Axis): void => {
    if (axes.some(({ name }) => name === axis.name)) {
      throw new InputError(`${axis.name} is varied twice. List its values together.`);
    }
    axes.push(axis);
  };
  if (isMapping(value)) {
    for (const [key, given] of Object.entries(value)) if (given !== undefined) at(key, () => add(readAxis(key, given)));
    return;
  }
  const parts = typeof value === 'string' ? /^([^=]+)=(.*)$/s.exec(value) : null;
  if (!parts) throw new InputError(`vary is written KEY=A,B, such as capicu-bonus=0,200, not ${shown(value)}.`);
  add(readAxis(parts[1].trim(), parts[2]));
}

/** The `vary` option: `KEY=A,B`, a mapping of switches to their values, or a list of either. */
export function readAxes(value: unknown): Axis[] {
  const axes: Axis[] = [];
  if (Array.isArray(value)) value.forEach((item, index) => at(index, () => addAxes(axes, item)));
  else addAxes(axes, value);
  if (axes.reduce((count, { values }) => count * values.length, 1) <= MAX_VARIANTS) return axes;
  const count = axes.reduce((product, { values }) => product * BigInt(values.length), 1n);
  throw new InputError(
    `vary makes ${count > 1e15 ? 'far too many' : grouped(Number(count))} variants, and the limit is ${MAX_VARIANTS}. ` +
      'Vary fewer switches or values.',
  );
}

/** A warning for each pair of values, such as 1 and 500, that may have been typed as one number. */
export function splitNumberWarnings(axes: readonly Axis[]): string[] {
  return axes.flatMap(({ name, values }) => {
    const pairs = values.slice(1).map((value, index) => [values[index], value].map(switchText));
    return pairs
      .filter(([a, b]) => a.length === 1 && isGrouped(`${a},${b}`))
      .map(([a, b]) => `${name} is tried at ${a} and at ${b}. If you meant one number, write ${a}${b}.`);
  });
}

/** Every way to take one value from each axis, the last axis changing fastest. */
export function combinations(axes: readonly Axis[]): Combination[] {
  return axes.reduce<Combination[]>(
    (sofar, axis) =>
      sofar.flatMap(({ name, changes }) =>
        axis.values.map((value) => ({
          name: `${name} ${axis.name}=${switchText(value)}`.trimStart(),
          changes: { ...changes, [axis.name]: value },
        })),
      ),
    [{ name: '', changes: {} }],
  );
}

/** The switches that can bear on play, given the others, as one text. */
function liveSwitches(rules: Rules): string {
  const dealsAll = rules.players * rules['hand-size'] === tilesInSet(rules['max-pip']);
  const neverDraws = rules.draw === 'none' || dealsAll;
  const bonuses = rules['round-bonuses'].slice(0, rules['round-bonuses'].findLastIndex((bonus) => bonus > 0) + 1);
  const inert: Partial<Record<SwitchName, boolean>> = {
    draw: neverDraws,
    reserve: neverDraws,
    'no-double': neverDraws || rules['first-lead'] === 'lot',
    'block-winner': !rules.teams,
    'blocked-round-bonus': bonuses.length === 0,
    'capicu-ends': rules['capicu-bonus'] === 0,
    'double-blank-ends': rules['double-blank-bonus'] === 0,
  };
  const trimmed = { ...rules, 'round-bonuses': bonuses };
  return SWITCH_NAMES.map((name) => (inert[name] ? '' : switchText(trimmed[name]))).join(' ');
}

/** Whether the rules differ only in switches that the others leave with nothing to do. */
export function isSameGame(a: Rules, b: Rules): boolean {
  return liveSwitches(a) === liveSwitches(b);
}
