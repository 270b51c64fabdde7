import { PRESET_NAMES, PRESETS } from './presets.js';
import { SWITCH_NAMES, SWITCHES } from './switches.js';

export const presets: readonly { name: string; about: string }[] = PRESET_NAMES.map((name) => ({
  name,
  about: PRESETS[name].about,
}));

/** `values` is in words. `choices` has each value as it is typed, where they make a closed list. */
export const switches: readonly { name: string; help: string; values: string; choices?: readonly string[] }[] =
  SWITCH_NAMES.map((name) => {
    const { help, values, choices } = SWITCHES[name];
    return { name, help, values, ...(choices && { choices }) };
  });
