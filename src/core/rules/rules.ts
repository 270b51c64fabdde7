import { at, InputError } from '../text/errors.js';
import { readName } from '../text/names.js';
import { mustBe, read } from '../text/schema.js';
import { mapping, readEntries } from '../text/values.js';
import { PRESET_NAMES, PRESETS, type PresetName } from './presets.js';
import { SWITCH_NAMES, SWITCHES, switchText, type Settings, type Switches } from './switches.js';

/** A complete, checked game: the preset that it started from, and every switch. */
export interface Rules extends Switches {
  readonly preset: PresetName;
}

/** A preset and changes to it, each valid alone but not yet checked together. */
export type RuleChanges = Partial<Settings> & { readonly preset?: PresetName };

export function readPreset(name: unknown): PresetName {
  return readName(name, PRESET_NAMES, 'preset');
}

const CHANGES = mapping(mustBe('Rules', 'a preset and switches, such as {preset: fives, target: 150}'));

/** Reads `{preset, ...switches}` as a user wrote it. */
export function readRuleChanges(value: unknown): RuleChanges {
  const entries = readEntries(read(CHANGES, value), ['preset', ...SWITCH_NAMES], 'switch').map(
    ({ name, key, value }) => [
      name,
      at(key, () => (name === 'preset' ? readPreset(value) : SWITCHES[name].read(value, name))),
    ],
  );
  return Object.fromEntries(entries) as RuleChanges;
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

function checkTogether({ teams, players, 'hand-size': handSize, 'max-pip': maxPip }: Switches): void {
  if (teams && players !== 4) {
    throw new InputError(`teams=true needs four players, not ${players}. Set teams=false, or players=4.`, ['players']);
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
export function resolveRules(changes: RuleChanges): Rules {
  const preset = changes.preset ?? 'quinientos';
  const settings: Settings = { ...PRESETS[preset].settings, ...changes };
  const rules: Rules = {
    preset,
    ...settings,
    'hand-size': settings['hand-size'] === 'auto' ? autoHandSize(settings.players) : settings['hand-size'],
    'round-bonuses': Object.freeze([...settings['round-bonuses']]),
  };
  checkTogether(rules);
  return Object.freeze(rules);
}

/** The switches that differ from the preset's, each as `name=value`. */
export function changedSwitches(rules: Rules): string[] {
  const preset: Settings = PRESETS[rules.preset].settings;
  return SWITCH_NAMES.filter((name) => {
    const usual = preset[name] === 'auto' ? autoHandSize(rules.players) : preset[name];
    return switchText(usual) !== switchText(rules[name]);
  }).map((name) => `${name}=${switchText(rules[name])}`);
}
