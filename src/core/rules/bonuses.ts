import { lineOf, MAX_BONUSES, readBonus, type Bonus } from './bonus-line.js';
import { at, InputError, shown } from '../text/errors.js';
import { findName, readName } from '../text/names.js';
import { isMapping, readInteger } from '../text/values.js';
import { checkApart, checkFree } from './bonus-names.js';
import { PRESETS, type Preset, type PresetName } from './presets.js';
import { MAX_POINTS, SWITCH_NAMES } from './switches.js';

/** They apply in this order, whatever the order in which they were given. */
export interface BonusChanges {
  /** In place of the preset's. */
  readonly bonuses?: readonly string[];
  /** Added to those, each in place of one of its name. */
  readonly bonus?: readonly string[];
  /** `NAME=N` as typed. Only the whole rules can tell a bonus's name from a misspelt switch. */
  readonly points?: readonly (readonly [name: string, points: unknown])[];
}

export function presetBonuses(preset: PresetName): readonly string[] {
  return (PRESETS[preset] as Preset).bonuses ?? [];
}

export function bonusNames(lines: readonly string[]): string[] {
  return lines.map((line) => readBonus(line).name);
}

function checkCount(count: number): void {
  if (count > MAX_BONUSES) throw new InputError(`A game takes at most ${MAX_BONUSES} bonuses, not ${count}.`);
}

/** Gives the canonical line. YAML makes a mapping of `- double-out: 50 on out`. */
export function readBonusLine(value: unknown): string {
  const entries = isMapping(value) ? Object.entries(value) : [];
  const bonus = readBonus(entries.length === 1 && isDefinition(entries[0][1]) ? entries[0].join('=') : value);
  checkFree(bonus.name);
  return bonus.text;
}

/** Whether a key's value is the rest of a bonus's line, and not just its points. */
export function isDefinition(value: unknown): value is string {
  return typeof value === 'string' && /\d\s+on\s/i.test(value);
}

/** One line, a list of lines, or none. */
function readLines(value: unknown): string[] {
  if (value === null || (typeof value === 'string' && findName(value, ['none']))) return [];
  if (!Array.isArray(value)) return [readBonusLine(value)];
  checkCount(value.length);
  const lines: string[] = [];
  value.forEach((item, index) =>
    at(index, () => {
      if (item === null) return;
      const line = readBonusLine(item);
      checkApart(readBonus(line).name, bonusNames(lines));
      lines.push(line);
    }),
  );
  return lines;
}

/** From the keys of some rules that are neither the preset nor a switch of every game. */
export function readBonusChanges(entries: readonly [string, unknown][]): BonusChanges {
  const changes: { bonuses?: string[]; bonus?: string[]; points?: [string, unknown][] } = {};
  const seen: string[] = [];
  for (const [key, value] of entries) {
    if (findName(key, seen)) throw new InputError(`${shown(key)} is given twice. Keep one.`, [key]);
    if (seen.push(key) > 2 * MAX_BONUSES) throw new InputError(`Unknown switch ${shown(key)}, among too many.`, [key]);
    const list = findName(key, ['bonuses', 'bonus']);
    if (list === 'bonuses') changes.bonuses = at(key, () => readLines(value));
    else if (list) (changes.bonus ??= []).push(...at(key, () => readLines(value)));
    else if (isDefinition(value)) (changes.bonus ??= []).push(at(key, () => readBonusLine(`${key}=${value}`)));
    else (changes.points ??= []).push([key, value]);
  }
  return changes;
}

export function readBonusPoints(value: unknown, name: string): number {
  return readInteger(value, name, 0, MAX_POINTS);
}

export function applyBonuses(lines: readonly string[], { bonus = [], points = [] }: BonusChanges): readonly string[] {
  const byName = new Map<string, Omit<Bonus, 'text'>>();
  for (const added of [...lines, ...bonus].map(readBonus)) {
    at('bonus', () => {
      if (!byName.has(added.name)) checkApart(added.name, [...byName.keys()]);
      checkCount(byName.set(added.name, added).size);
    });
  }
  for (const [key, value] of points) {
    at(key, () => {
      const name = readName(key, [...byName.keys(), 'preset', ...SWITCH_NAMES, 'bonuses'], 'switch');
      byName.set(name, { ...byName.get(name)!, points: readBonusPoints(value, name) });
    });
  }
  return Object.freeze([...byName.values()].map(lineOf));
}

/** The values of `--rule` that turn `usual` into `lines`, in their order. */
export function changedBonuses(usual: readonly string[], lines: readonly string[]): string[] {
  const names = bonusNames(lines);
  if (bonusNames(usual).some((name, index) => name !== names[index])) return ['bonuses=none', ...lines];
  return lines.flatMap((line, index) => {
    if (line === usual[index]) return [];
    const { name, points } = readBonus(line);
    const isRepriced = index < usual.length && lineOf({ ...readBonus(usual[index]), points }) === line;
    return isRepriced ? `${name}=${points}` : line;
  });
}
