// The games that a study compares: the base, then each combination, with the names that they go by.
import { InputError } from '../../core/text/errors.js';
import { readBonus } from '../../core/rules/bonus-line.js';
import { applyBonuses, bonusNames, presetBonuses } from '../../core/rules/bonuses.js';
import { PRESET_NAMES, PRESETS, type PresetName } from '../../core/rules/presets.js';
import { mergeChanges, resolveRules, type RuleChanges, type Rules } from '../../core/rules/rules.js';
import { readRuleOptions, readRules } from '../input/rules-option.js';
import {
  choiceText,
  choiceWords,
  combinations,
  isSwitch,
  singleChanges,
  type Axis,
  type Choice,
  type Value,
} from './grid.js';

export interface GridPoint {
  /** In files: `base`, or every varied switch, as in `capicu-bonus=0 target=500`. */
  readonly name: string;
  /** What was taken from each axis. */
  readonly choice: Choice;
  readonly rules: Rules;
}

export interface Contender extends GridPoint {
  /** For a person: only what differs from the base. */
  readonly label: string;
  /** The same, as a list of `name=value`. */
  readonly differences: readonly string[];
  /** Whether it only spells out the base, so that a person need not see it twice. */
  readonly repeatsBase: boolean;
  /** What each varied switch comes to. */
  readonly settings: ReadonlyMap<string, string | number | boolean>;
}

/** The bonuses that some variant may have, whatever its preset. */
export function knownBonuses({ bonuses = [], bonus = [] }: RuleChanges): string[] {
  return [...new Set(bonusNames([...bonuses, ...bonus, ...PRESET_NAMES.flatMap(presetBonuses)]))];
}

/** `error`, as the fault of the variant that `choice` makes, unless that is the base. */
export function blaming(choice: Choice, error: unknown): unknown {
  if (choice.size === 0 || !(error instanceof InputError)) return error;
  const blamed = error.path.slice(0, 1).filter((key) => choice.has(String(key)));
  const name = choiceWords(choice).join(' ');
  return new InputError(`The variant ${name} cannot be played. ${error.message}`, ['vary', ...blamed]);
}

/** Changes go on the rules as they were typed, so that `auto` is worked out anew. */
function rulesOf(typed: RuleChanges, choice: Choice): Rules {
  const points = [...choice].filter(([name]) => name !== 'preset' && !isSwitch(name) && !name.includes(':'));
  const switches = [...choice].filter(([name]) => name === 'preset' || isSwitch(name));
  const preset = (choice.get('preset') ?? typed.preset) as PresetName;
  try {
    const lines = [...(typed.bonuses ?? presetBonuses(preset)), ...(typed.bonus ?? [])];
    const lacking = points.find(([name]) => !bonusNames(lines).includes(name))?.[0];
    if (lacking) throw new InputError(`${preset} has no bonus named ${lacking}. Add one with --bonus.`, [lacking]);
    return resolveRules(mergeChanges(typed, { ...Object.fromEntries(switches), points }));
  } catch (error) {
    throw blaming(choice, error);
  }
}

/** Empty for a bonus that these rules lack. */
function settingOf(rules: Rules, name: string): Value {
  if (name === 'preset' || isSwitch(name)) return rules[name];
  return rules.bonuses.map(readBonus).find((bonus) => bonus.name === name)?.points ?? '';
}

/** The base's rules. Where none was asked for, its preset is the first of those varied. */
function readBase(options: object, typed: RuleChanges, axes: readonly Axis[], baseDir?: string): Rules {
  const first = axes.find(({ name }) => name === 'preset')?.values[0];
  return typed.preset || !first ? readRules(options, baseDir) : rulesOf(typed, new Map([['preset', first]]));
}

/** The base, and then each variant. */
export function readGrid(options: object, axes: readonly Axis[], each: boolean, baseDir?: string): GridPoint[] {
  const typed = readRuleOptions(options, baseDir);
  const base = readBase(options, typed, axes, baseDir);
  const variants = (each ? singleChanges(axes) : combinations(axes)).map((choice) => ({
    name: choiceWords(choice).join(' '),
    choice,
    rules: rulesOf({ ...typed, preset: base.preset }, choice),
  }));
  return [{ name: 'base', choice: new Map(), rules: base }, ...variants];
}

/** The part of `choice` that sets a variant apart from the base. Under another preset, that preset's values go unsaid. */
function differing({ choice, rules }: GridPoint, base: Rules, typed: RuleChanges, usualParams: Choice): Choice {
  const bonuses = applyBonuses(typed.bonuses ?? presetBonuses(rules.preset), typed);
  const usual = { ...PRESETS[rules.preset].settings, ...typed, bonuses, preset: base.preset } as Rules;
  return new Map(
    [...choice].filter(
      ([name, value]) => choiceText(value) !== choiceText(usualParams.get(name) ?? settingOf(usual, name)),
    ),
  );
}

/** `usualParams` has, by point of the grid, what the entrants' varied parameters are under its rules, left alone. */
export function lineupOf(
  grid: readonly GridPoint[],
  axes: readonly Axis[],
  typed: RuleChanges,
  usualParams: readonly Choice[],
): Contender[] {
  const settings = grid.map(
    ({ choice, rules }, index): Contender['settings'] =>
      new Map(
        axes.map(({ name, param }) => {
          const value = param ? (choice.get(name) ?? usualParams[index].get(name) ?? '') : settingOf(rules, name);
          return [name, typeof value === 'object' ? choiceText(value) : value];
        }),
      ),
  );
  const aparts = grid.map((point, index) => differing(point, grid[0].rules, typed, usualParams[index]));
  const isAnyApart = aparts.some(({ size }) => size > 0);
  const baseLabel =
    axes.length === 1 && settings[0].get(axes[0].name) !== ''
      ? `base (${choiceWords(settings[0] as Choice)[0]})`
      : 'base';
  return grid.map((point, index) => {
    const isApart = aparts[index].size > 0;
    const differences = choiceWords(isApart ? aparts[index] : point.choice);
    const label = index === 0 ? baseLabel : differences.join(', ');
    return {
      ...point,
      label,
      differences,
      repeatsBase: index > 0 && !isApart && isAnyApart,
      settings: settings[index],
    };
  });
}
