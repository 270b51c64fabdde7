// The games that a study compares: the base, then each combination, with the names that they go by.
import { InputError } from '../../core/text/errors.js';
import { readBonus } from '../../core/rules/bonus-line.js';
import { applyBonuses, bonusNames, presetBonuses } from '../../core/rules/bonuses.js';
import { PRESET_NAMES, PRESETS, type PresetName } from '../../core/rules/presets.js';
import { mergeChanges, resolveRules, type RuleChanges, type Rules } from '../../core/rules/rules.js';
import { readRuleOptions, readRules } from '../input/rules-option.js';
import { choiceText, choiceWords, combinations, isSwitch, type Axis, type Choice, type Value } from './grid.js';

export interface Contender {
  /** In files: `base`, or every varied switch, as in `capicu-bonus=0 target=500`. */
  readonly name: string;
  /** For a person: only what differs from the base. */
  readonly label: string;
  /** The same, as a list of `name=value`. */
  readonly differences: readonly string[];
  /** Whether it only spells out the base, so that a person need not see it twice. */
  readonly repeatsBase: boolean;
  /** What was taken from each axis. */
  readonly choice: Choice;
  /** What each varied switch comes to. */
  readonly settings: ReadonlyMap<string, string | number | boolean>;
  readonly rules: Rules;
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
  const points = [...choice].filter(([name]) => name !== 'preset' && !isSwitch(name));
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

/** The part of `choice` that sets a variant apart from the base. Under another preset, that preset's values go unsaid. */
function differing(choice: Choice, rules: Rules, base: Rules, typed: RuleChanges): Choice {
  const bonuses = applyBonuses(typed.bonuses ?? presetBonuses(rules.preset), typed);
  const usual = { ...PRESETS[rules.preset].settings, ...typed, bonuses, preset: base.preset } as Rules;
  return new Map([...choice].filter(([name, value]) => choiceText(value) !== choiceText(settingOf(usual, name))));
}

export function readLineup(options: object, axes: readonly Axis[], baseDir?: string): Contender[] {
  const typed = readRuleOptions(options, baseDir);
  const base = readBase(options, typed, axes, baseDir);
  const settingsOf = (rules: Rules): Contender['settings'] =>
    new Map(
      axes.map(({ name }) => {
        const value = settingOf(rules, name);
        return [name, typeof value === 'object' ? choiceText(value) : value];
      }),
    );
  const choices = combinations(axes);
  const variants = choices.map((choice): Contender => {
    const rules = rulesOf({ ...typed, preset: base.preset }, choice);
    const apart = differing(choice, rules, base, typed);
    const repeatsBase = apart.size === 0 && choices.length > 1;
    const differences = choiceWords(apart.size > 0 ? apart : choice);
    const [name, label] = [choiceWords(choice).join(' '), differences.join(', ')];
    return { name, label, differences, repeatsBase, choice, settings: settingsOf(rules), rules };
  });
  const settings = settingsOf(base);
  const label =
    axes.length === 1 && settings.get(axes[0].name) !== '' ? `base (${choiceWords(settings as Choice)[0]})` : 'base';
  const first = { name: 'base', label, differences: [], repeatsBase: false, choice: new Map(), settings, rules: base };
  return [first, ...variants];
}
