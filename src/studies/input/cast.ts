import { leavingModelsOpen } from '../../core/bots/models.js';
import type { Bundles, Entrant } from '../../core/chunks/entrant.js';
import { resolveEntrants } from '../../node/entrants/resolve.js';
import { auditionsWithin } from '../../node/threads/auditions.js';
import { InputError, shown, under } from '../../core/text/errors.js';
import { counted } from '../../output/figures.js';
import { changedSwitches, sideCount, type Rules } from '../../core/rules/rules.js';
import type { Option } from './options.js';
import { hadStandIn, withSavedNames, type Resuming } from './saved-names.js';
import type { Controls } from './study.js';

const MAX_ENTRANTS = 64;
const STAND_IN_WARNING =
  "No shipped model suits this run's rules, so an earlier release played heuristic's games under the name learned. It cannot be extended.";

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

type CastOptions = Resuming & { readonly 'move-timeout'?: number };

/** Loads the entrants that a study's `entrants` option lists. */
export async function readCast(
  inputs: readonly unknown[] | undefined,
  rules: Rules,
  controls: Controls,
  options: CastOptions = {},
): Promise<Cast> {
  if (!inputs?.length) {
    throw new InputError(
      'Name the entrants, such as pip-dump and random. "capicu strategies" lists the built-in ones.',
    );
  }
  try {
    const isStandIn = hadStandIn(options, controls.baseDir);
    const auditions = auditionsWithin(options['move-timeout']);
    const { warnings, ...cast } = await resolveEntrants(inputs, {
      rules: isStandIn ? leavingModelsOpen(rules) : rules,
      baseDir: controls.baseDir ?? '.',
      auditions,
    });
    if (isStandIn) warnings.push(STAND_IN_WARNING);
    for (const warning of warnings) controls.onWarning?.(warning);
    return { ...cast, entrants: withSavedNames(cast.entrants, options, controls.baseDir) };
  } catch (error) {
    throw under('entrants', error);
  }
}

/** The one strategy that `study` examines, and then its opponents. Those that are `undefined` only keep their places in errors. */
export async function readSubjectCast(
  study: string,
  [subject, ...against]: readonly unknown[],
  ...rest: [rules: Rules, controls: Controls, options: CastOptions]
): Promise<Cast> {
  const places = [...against.keys()].filter((place) => against[place] !== undefined);
  const cast = await readCast([subject, ...places.map((place) => against[place])], ...rest).catch((error: unknown) => {
    if (!(error instanceof InputError) || !error.path[1]) throw error;
    throw new InputError(error.message, ['against', places[Number(error.path[1]) - 1], ...error.path.slice(2)]);
  });
  const [{ spec, players }] = cast.entrants;
  if (players.length === 1) return cast;
  throw new InputError(`${shown(spec)} names partners, and ${study} takes one strategy. Name one.`, ['entrants']);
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
