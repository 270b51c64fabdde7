import { at, InputError } from '../text/errors.js';
import { findName, readName } from '../text/names.js';
import { mustBe, read } from '../text/schema.js';
import { mapping, readEntries } from '../text/values.js';
import { applyBonuses, changedBonuses, presetBonuses, readBonusChanges, type BonusChanges } from './bonuses.js';
import { PRESET_NAMES, PRESETS, USUAL, type PresetName } from './presets.js';
import { SWITCH_NAMES, SWITCHES, switchText, type Settings, type Switches } from './switches.js';

/** A complete, checked game: the preset that it started from, and every switch. */
export interface Rules extends Switches {
  readonly preset: PresetName;
  /** Canonical lines. */
  readonly bonuses: readonly string[];
}

/** A preset and changes to it, each valid alone but not yet checked together. */
export type RuleChanges = Partial<Settings> & BonusChanges & { readonly preset?: PresetName };

/** Rules as a user gives them. Each switch takes its value, or the text that the command line takes for it. */
type TypedRules = { readonly [Name in keyof Settings]?: Settings[Name] | string } & {
  readonly preset?: string;
  /** Bonuses in place of the preset's, each a line such as `'double-out=50 on out if double'`. */
  readonly bonuses?: string | readonly string[];
  /** Bonuses to add. */
  readonly bonus?: string | readonly string[];
};

/** The same, where a bonus's name may set its points. */
export type GivenRules = TypedRules | (TypedRules & Readonly<Record<string, unknown>>);

export function readPreset(name: unknown): PresetName {
  return readName(name, PRESET_NAMES, 'preset');
}

const CHANGES = mapping(mustBe('Rules', 'a preset and switches, such as {preset: fives, target: 150}'));

/** Reads `{preset, ...switches}` as a user wrote it. Any other key is taken for a bonus's name, until `resolveRules`. */
export function readRuleChanges(value: unknown): RuleChanges {
  const keys = ['preset', ...SWITCH_NAMES] as const;
  const given = Object.entries(read(CHANGES, value)).filter(([, entry]) => entry !== undefined);
  const switches = Object.fromEntries(given.filter(([key]) => findName(key, keys)));
  const entries = readEntries(switches, keys, 'switch').map(({ name, key, value }) => [
    name,
    at(key, () => (name === 'preset' ? readPreset(value) : SWITCHES[name].read(value, name))),
  ]);
  return { ...Object.fromEntries(entries), ...readBonusChanges(given.filter(([key]) => !findName(key, keys))) };
}

/** Changes made one after another. The later wins, and added bonuses and their points accumulate. */
export function mergeChanges(...changes: RuleChanges[]): RuleChanges {
  return changes.reduce(
    (merged, next) => ({
      ...merged,
      ...next,
      ...(merged.bonus && next.bonus && { bonus: [...merged.bonus, ...next.bonus] }),
      ...(merged.points && next.points && { points: [...merged.points, ...next.points] }),
    }),
    {},
  );
}

export function tilesInSet(maxPip: number): number {
  return ((maxPip + 1) * (maxPip + 2)) / 2;
}

export function sideCount(rules: Switches): number {
  return rules.teams ? 2 : rules.players;
}

function autoHandSize(players: number): number {
  return players === 2 ? 7 : 5;
}

function checkTogether(rules: Switches): void {
  const { teams, players, 'hand-size': handSize, 'max-pip': maxPip } = rules;
  if (teams && players !== 4) {
    throw new InputError(`teams=true needs four players, not ${players}. Set teams=false, or players=4.`, ['players']);
  }
  if (rules.streak === 'reset' && sideCount(rules) > 2) {
    const fix = 'Set streak=none, or play with two players or two teams.';
    throw new InputError(`streak=reset needs two sides, not ${players}. ${fix}`, ['streak']);
  }
  const tiles = tilesInSet(maxPip);
  if (players * handSize > tiles) {
    throw new InputError(
      `${players} hands of ${handSize} need ${players * handSize} tiles, and the double-${maxPip} set has ${tiles}. ` +
        `Set hand-size=${Math.floor(tiles / players)} or less${maxPip < 12 ? ', raise max-pip,' : ''} or lower players.`,
      ['hand-size'],
    );
  }
}

/** Applies the changes to their preset, works out `auto`, and checks that the game can be played. */
export function resolveRules({ bonuses, bonus, points, ...changes }: RuleChanges): Rules {
  const preset = changes.preset ?? 'quinientos';
  const settings: Settings = { ...PRESETS[preset].settings, ...changes };
  const rules: Rules = {
    preset,
    ...settings,
    'hand-size': settings['hand-size'] === 'auto' ? autoHandSize(settings.players) : settings['hand-size'],
    'round-bonuses': Object.freeze([...settings['round-bonuses']]),
    bonuses: applyBonuses(bonuses ?? presetBonuses(preset), { bonus, points }),
  };
  checkTogether(rules);
  return Object.freeze(rules);
}

/** The checked, complete rules for a preset's name, or for a preset and changes as a user wrote them. */
export function readRules(given: string | object): Rules {
  return resolveRules(readRuleChanges(typeof given === 'string' ? { preset: given } : given));
}

/** What differs from the preset, each as the `name=value` that `--rule` takes. A new bonus is its whole line. */
export function changedSwitches(rules: Rules): string[] {
  const preset: Settings = PRESETS[rules.preset].settings;
  const switches = SWITCH_NAMES.filter((name) => {
    const usual = preset[name] === 'auto' ? autoHandSize(rules.players) : preset[name];
    return switchText(usual) !== switchText(rules[name]);
  }).map((name) => `${name}=${switchText(rules[name])}`);
  return [...switches, ...changedBonuses(presetBonuses(rules.preset), rules.bonuses)];
}

type Optional = keyof typeof USUAL | 'bonuses';
export type WrittenRules = Omit<Rules, Optional> & Partial<Pick<Rules, Optional>>;

/** Rules as files and programs get them. A key that is at its default, in the preset too, may be left out. */
export function writtenRules(rules: Rules): WrittenRules {
  const written: { -readonly [Key in keyof WrittenRules]: WrittenRules[Key] } = { ...rules };
  const preset: Settings = PRESETS[rules.preset].settings;
  for (const name of Object.keys(USUAL) as (keyof typeof USUAL)[]) {
    if (rules[name] === USUAL[name] && preset[name] === USUAL[name]) delete written[name];
  }
  if (rules.bonuses.length + presetBonuses(rules.preset).length === 0) delete written.bonuses;
  return written;
}
