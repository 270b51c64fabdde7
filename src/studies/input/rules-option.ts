import { statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { readDocument } from '../../node/files/document.js';
import { InputError, shown, under } from '../../core/text/errors.js';
import { findName } from '../../core/text/names.js';
import { isMapping } from '../../core/text/values.js';
import { bonusNames, presetBonuses, readBonusLine } from '../../core/rules/bonuses.js';
import { PRESET_NAMES } from '../../core/rules/presets.js';
import {
  mergeChanges,
  readPreset,
  readRuleChanges,
  resolveRules,
  type RuleChanges,
  type Rules,
} from '../../core/rules/rules.js';
import { SWITCH_NAMES } from '../../core/rules/switches.js';

/** The options that choose the game, as the user gave them. A later one wins over an earlier. */
export interface RuleOptions {
  readonly rules?: unknown;
  readonly preset?: unknown;
  readonly rule?: unknown;
  readonly bonus?: unknown;
}

/** Marks an error with where its cause was written. */
type Place = (error: unknown) => unknown;

/** Changes that were written in one place. */
interface Layer {
  readonly changes: RuleChanges;
  readonly place: Place;
}

function placed(place: Place, read: () => Layer[]): Layer[] {
  try {
    return read().map((layer) => ({ ...layer, place: (error) => place(layer.place(error)) }));
  } catch (error) {
    throw place(error);
  }
}

function fromKey(key: string | number, value: unknown, read: (value: unknown) => Layer[]): Layer[] {
  const place: Place = (error) => under(key, error);
  return value === undefined ? [] : placed(place, () => read(value));
}

/** From a preset's name, or a mapping of `{preset, ...switches}`. */
function fromSettings(value: unknown): Layer[] {
  const changes = typeof value === 'string' ? { preset: readPreset(value) } : readRuleChanges(value);
  return [{ changes, place: (error) => error }];
}

/** From `KEY=VALUE`, a mapping, or a list of either. */
function fromRule(value: unknown): Layer[] {
  if (!Array.isArray(value)) return fromOneRule(value);
  return value.flatMap((item, index) => fromKey(index, item, fromOneRule));
}

function fromOneRule(value: unknown): Layer[] {
  if (isMapping(value)) return fromSettings(value);
  const parts = typeof value === 'string' ? /^([^=]+)=(.*)$/s.exec(value) : null;
  if (!parts) throw new InputError(`A rule is written KEY=VALUE, such as target=200, not ${shown(value)}.`);
  return fromSettings({ [parts[1].trim()]: parts[2].trim() });
}

/** From one bonus's line, or a list of them. */
function fromBonus(value: unknown): Layer[] {
  if (!Array.isArray(value)) return fromOneBonus(value);
  return value.flatMap((item, index) => fromKey(index, item, fromOneBonus));
}

function fromOneBonus(value: unknown): Layer[] {
  return value === null ? [] : [{ changes: { bonus: [readBonusLine(value)] }, place: (error) => error }];
}

/** A file with a `rules` key serves another purpose too, so only the keys that choose the game are read. */
function fromDocument(value: unknown): Layer[] {
  if (!isMapping(value)) throw new InputError('A rules file holds lines such as "preset: fives" and "target: 150".');
  const keys = Object.keys(value);
  const rulesKey = findName('rules', keys);
  if (rulesKey === undefined) return fromSettings(value);
  const beside = (names: string[]): Layer[] =>
    fromSettings(Object.fromEntries(Object.entries(value).filter(([key]) => findName(key, names))));
  const ruleKey = findName('rule', keys) ?? 'rule';
  const layers = [
    ...fromKey(rulesKey, value[rulesKey], fromSettings),
    ...beside(['preset', ...SWITCH_NAMES, 'bonuses', 'bonus']),
  ];
  // In an experiment or a run's own files, a key such as games is never a bonus's name.
  const isRulesOnly = !keys.some((key) => findName(key, ['command', 'format']));
  const { preset = 'quinientos', bonuses = presetBonuses(preset), bonus = [] } = merge(layers);
  const points = isRulesOnly ? beside(bonusNames([...bonuses, ...bonus])) : [];
  return [...layers, ...points, ...fromKey(ruleKey, value[ruleKey], fromRule)];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** From a preset's name, a mapping, or a file. */
function fromGame(value: unknown, baseDir: string): Layer[] {
  if (typeof value !== 'string' || findName(value, PRESET_NAMES)) return fromSettings(value);
  const path = isAbsolute(value) ? value : join(baseDir, value);
  if (!/[./\\]/.test(value) && !isFile(path)) return fromSettings(value);
  const document = readDocument(path);
  return placed(document.locate, () => fromDocument(document.value));
}

function readLayers({ rules, preset, rule, bonus }: RuleOptions, baseDir: string): Layer[] {
  return [
    ...fromKey('rules', rules, (value) => fromGame(value, baseDir)),
    ...fromKey('preset', preset, (value) => fromGame(value, baseDir)),
    ...fromKey('rule', rule, fromRule),
    ...fromKey('bonus', bonus, fromBonus),
  ];
}

function merge(layers: Layer[]): RuleChanges {
  return mergeChanges(...layers.map(({ changes }) => changes));
}

function sets({ changes }: Layer, key: unknown): boolean {
  return Object.hasOwn(changes, String(key)) || (changes.points ?? []).some(([name]) => name === key);
}

/** The preset and changes that the options ask for, not yet checked together. Files are found from `baseDir`. */
export function readRuleOptions(options: RuleOptions, baseDir = '.'): RuleChanges {
  return merge(readLayers(options, baseDir));
}

/** The game that the options ask for. Files are found from `baseDir`. */
export function readRules(options: RuleOptions, baseDir = '.'): Rules {
  const layers = readLayers(options, baseDir);
  try {
    return resolveRules(merge(layers));
  } catch (error) {
    const blamed = error instanceof InputError && layers.findLast((layer) => sets(layer, error.path[0]));
    throw blamed ? blamed.place(error) : error;
  }
}
