import type { Bundles, Entrant } from '../../core/chunks/entrant.js';
import { resolveEntrants } from '../../node/entrants/resolve.js';
import { auditionsWithin } from '../../node/threads/auditions.js';
import { InputError, shown, under } from '../../core/text/errors.js';
import { counted } from '../../output/figures.js';
import { changedSwitches, sideCount, type Rules } from '../../core/rules/rules.js';
import type { Option } from './options.js';
import { withSavedNames, type Resuming } from './saved-names.js';
import type { Controls } from './study.js';

const MAX_ENTRANTS = 64;

function readEntrantList(value: unknown, name: string): unknown[] {
  if (value === null || typeof value === 'boolean') {
    throw new InputError(`${name} must be a list, such as [pip-dump, random], not ${shown(value)}.`);
  }
  const list = Array.isArray(value) ? value : [value];
  if (list.length > MAX_ENTRANTS) throw new InputError(`${name} takes at most ${MAX_ENTRANTS}, not ${list.length}.`);
  return list;
}

export const ENTRANTS_OPTION: Option<unknown[]> = { value: 'ENTRANT', help: 'Who plays', read: readEntrantList };

export interface Cast {
  readonly entrants: Entrant[];
  readonly bundles: Bundles;
}

/** Loads the entrants that a study's `entrants` option lists. */
export async function readCast(
  inputs: readonly unknown[] | undefined,
  rules: Rules,
  controls: Controls,
  options: Resuming & { readonly 'move-timeout'?: number } = {},
): Promise<Cast> {
  if (!inputs?.length) {
    throw new InputError(
      'Name the entrants, such as pip-dump and random. "capicu strategies" lists the built-in ones.',
    );
  }
  try {
    const auditions = auditionsWithin(options['move-timeout']);
    const { warnings, ...cast } = await resolveEntrants(inputs, {
      rules,
      baseDir: controls.baseDir ?? '.',
      auditions,
    });
    for (const warning of warnings) controls.onWarning?.(warning);
    return { ...cast, entrants: withSavedNames(cast.entrants, options, controls.baseDir) };
  } catch (error) {
    throw under('entrants', error);
  }
}

export function checkSeats(entrants: readonly unknown[] = [], rules: Rules): void {
  const sides = sideCount(rules);
  if (entrants.length <= sides) return;
  const more = `${rules.teams ? 'teams=false and ' : ''}players=${entrants.length}`;
  // A stray word, or a comma in a YAML list, shows up here as an entrant.
  const read = entrants.every((entrant) => typeof entrant === 'string')
    ? ` (${entrants.map((entrant) => shown(entrant)).join(', ')})`
    : '';
  throw new InputError(
    `There are ${counted(entrants.length, 'entrant')}${read} and this game has ${sides} sides. ` +
      `Name fewer, play a tournament, or set ${more}.`,
    ['entrants'],
  );
}

/** The game in a few words, such as `fives with players=3`. */
export function gameText(rules: Rules): string {
  const changes = changedSwitches(rules);
  return changes.length > 0 ? `${rules.preset} with ${changes.join(', ')}` : rules.preset;
}
