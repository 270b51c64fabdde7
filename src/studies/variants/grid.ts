import { readValue as readParamValue } from '../../core/bots/params.js';
import { at, InputError, shown } from '../../core/text/errors.js';
import { findName, readName } from '../../core/text/names.js';
import { grouped, isMapping } from '../../core/text/values.js';
import { readBonusPoints } from '../../core/rules/bonuses.js';
import { readPreset } from '../../core/rules/rules.js';
import { SWITCH_NAMES, SWITCHES, switchText, type Settings, type SwitchName } from '../../core/rules/switches.js';
import { readEntrantParam, type Declaring, type EntrantParam } from './entrant-params.js';
import { expandRange, MAX_VARIANTS, splitValues } from './values.js';

export type Value = Settings[SwitchName] | string;

/** A switch, a bonus's name, `preset` or `LABEL:PARAM`, and the values to try for it. */
export interface Axis {
  readonly name: string;
  readonly values: readonly Value[];
  readonly param?: EntrantParam;
}

/** What may be varied besides the switches, and how. */
export interface Scope {
  readonly bonuses?: readonly string[];
  readonly entrants?: readonly Declaring[];
  /** Whether the axes change one at a time. */
  readonly each?: boolean;
}

/** These columns came after bonuses did, so saved games may have bonuses by their names. */
const FIGURE = /^(opener-round-win-rate|rounds-p[19]0)(-low|-high)?$/;
/** A label may hold an equals sign, and no value of a parameter does. */
const PARAM_AND_VALUES = /^(.*:[^=:]*)=([^=]*)$/s;

/** A value for each of some axes, by name. */
export type Choice = ReadonlyMap<string, Value>;

export function isSwitch(name: string): name is SwitchName {
  return Object.hasOwn(SWITCHES, name);
}

export function choiceText(value: Value): string {
  return typeof value === 'string' ? value : switchText(value);
}

/** Each as `name=value`. */
export function choiceWords(choice: Choice): string[] {
  return [...choice].map(([name, value]) => `${name}=${choiceText(value)}`);
}

function readValue(name: string, typed: unknown): Value {
  if (name === 'preset') return readPreset(typed);
  return isSwitch(name) ? SWITCHES[name].read(typed, name) : readBonusPoints(typed, name);
}

function readAxis(key: string, given: unknown, { bonuses = [], entrants = [] }: Scope): Axis {
  if (findName(key, ['bonus', 'bonuses'])) {
    throw new InputError(
      'A bonus is varied by its name: --bonus "double-out=50 on out if double" --vary double-out=0,100.',
    );
  }
  const param = key.includes(':') ? readEntrantParam(key, entrants) : undefined;
  const name = param?.name ?? readName(key, ['preset', ...SWITCH_NAMES, ...bonuses], 'switch');
  if (FIGURE.test(name)) throw new InputError(`A varied bonus named ${name} would repeat a column. Rename it.`);
  const read = (typed: unknown): Value =>
    param ? readParamValue(name, param.declared, typed) : readValue(name, typed);
  const list: unknown[] = Array.isArray(given) ? given : typeof given === 'string' ? splitValues(given) : [given];
  if (list.length === 0) throw new InputError(`${name} has no values to try. List one or more.`);
  const seen = new Set<string>();
  const readOnce = (typed: unknown): Value => {
    const value = read(typed);
    const text = choiceText(value);
    if (seen.has(text)) throw new InputError(`${name} lists ${text} twice. Keep one.`);
    seen.add(text);
    return value;
  };
  const isWhole = param?.declared.type !== 'number';
  const values = list.flatMap((typed, index) => at(index, () => expandRange(typed, name, read, isWhole).map(readOnce)));
  return { name, values, ...(param && { param }) };
}

/** From `KEY=A,B` or a mapping. `axes` gains what is read. */
function addAxes(axes: Axis[], value: unknown, scope: Scope): void {
  const add = (axis: Axis): void => {
    if (axes.some(({ name }) => name === axis.name)) {
      throw new InputError(`${axis.name} is varied twice. List its values together.`);
    }
    axes.push(axis);
  };
  if (isMapping(value)) {
    for (const [key, given] of Object.entries(value))
      if (given !== undefined) at(key, () => add(readAxis(key, given, scope)));
    return;
  }
  const parts = typeof value === 'string' ? (PARAM_AND_VALUES.exec(value) ?? /^([^=]+)=(.*)$/s.exec(value)) : null;
  if (!parts) throw new InputError(`vary is written KEY=A,B, such as capicu-bonus=0,200, not ${shown(value)}.`);
  add(readAxis(parts[1].trim(), parts[2], scope));
}

/** Whether the `vary` option names an entrant's parameter, so that the entrants must be read before it. */
export function variesEntrant(value: unknown): boolean {
  const keys = [value].flat().flatMap((item) => {
    if (isMapping(item)) return Object.keys(item);
    return typeof item === 'string' ? item.slice(0, item.lastIndexOf('=') + 1) : [];
  });
  return keys.some((key) => key.includes(':'));
}

/** The `vary` option: `KEY=A,B`, a mapping of switches to their values, or a list of either. */
export function readAxes(value: unknown, scope: Scope = {}): Axis[] {
  const axes: Axis[] = [];
  if (Array.isArray(value)) value.forEach((item, index) => at(index, () => addAxes(axes, item, scope)));
  else addAxes(axes, value, scope);
  const sizes = axes.map(({ values }) => BigInt(values.length));
  const count = scope.each ? sizes.reduce((a, b) => a + b, 0n) : sizes.reduce((a, b) => a * b, 1n);
  if (count <= MAX_VARIANTS) return axes;
  throw new InputError(
    `vary makes ${count > 1e15 ? 'far too many' : grouped(Number(count))} variants, and the limit is ${MAX_VARIANTS}. ` +
      `Vary fewer switches or values${scope.each || axes.length < 2 ? '' : ', or one at a time with --each'}.`,
  );
}

/** Every way to take one value from each axis, the last axis changing fastest. */
export function combinations(axes: readonly Axis[]): Choice[] {
  return axes.reduce<Choice[]>(
    (sofar, { name, values }) => sofar.flatMap((choice) => values.map((value) => new Map(choice).set(name, value))),
    [new Map()],
  );
}

/** Each value of each axis, with all else as in the base. */
export function singleChanges(axes: readonly Axis[]): Choice[] {
  return axes.flatMap((axis) => combinations([axis]));
}
