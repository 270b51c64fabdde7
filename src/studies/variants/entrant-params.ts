// `--vary LABEL:PARAM=…` varies an entrant's parameter, or a playbook's line, as a switch is varied.
import { parse } from 'node:path';
import type { Definition } from '../../core/bots/definition.js';
import { joinPartners } from '../../core/bots/grammar.js';
import { allowedValues, type Choice, type Declared } from '../../core/bots/params.js';
import type { Entrant } from '../../core/chunks/entrant.js';
import { InputError, shown } from '../../core/text/errors.js';
import { findName, suggestion } from '../../core/text/names.js';
import { loadDefinition } from '../../node/entrants/load.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import { listed } from '../../output/figures.js';
import type { Cast } from '../input/cast.js';

export interface EntrantParam {
  /** `LABEL:PARAM`, with both as the run spells them. */
  readonly name: string;
  /** The entrant's. */
  readonly place: number;
  readonly key: string;
  readonly declared: Declared;
}

/** An entrant, with what each of its partners declares. */
export interface Declaring {
  readonly label: string;
  readonly definitions: readonly Definition[];
}

export function declarationsOf({ entrants, bundles }: Cast): Promise<Declaring[]> {
  return Promise.all(
    entrants.map(async ({ label, players }) => ({
      label,
      definitions: await Promise.all(players.map((player) => loadDefinition(player, bundles))),
    })),
  );
}

/** A label may also be typed without its parameters, its folder or its file's ending, if no other is then the same. */
function placeOf(typed: string, labels: readonly string[]): number {
  if (labels.includes(typed)) return labels.indexOf(typed);
  const fitting = labels.filter((label) => {
    const [strategy] = label.split(':');
    const { base, name } = parse(strategy);
    return findName(typed, [label, strategy, base, name]);
  });
  if (fitting.length === 1) return labels.indexOf(fitting[0]);
  const fault = fitting.length > 1 ? 'More than one entrant goes by' : 'No entrant is labelled';
  throw new InputError(`${fault} ${shown(typed)}. The labels are ${listed(labels.map((label) => shown(label)))}.`);
}

export function readEntrantParam(typed: string, entrants: readonly Declaring[]): EntrantParam {
  const colon = typed.lastIndexOf(':');
  const place = placeOf(
    typed.slice(0, colon).trim(),
    entrants.map(({ label }) => label),
  );
  const { label, definitions } = entrants[place];
  const params = new Map(definitions.toReversed().flatMap((definition) => Object.entries(definition.params)));
  const [given, keys] = [typed.slice(colon + 1).trim(), [...params.keys()]];
  const key = findName(given, keys);
  if (key === undefined) {
    const fix = keys.length > 0 ? suggestion(given, keys) : 'It has none to vary.';
    throw new InputError(`${label} has no parameter ${shown(given)}. ${fix}`);
  }
  const declared = params.get(key)!;
  if (declared.type !== 'strategy' && declared.type !== 'model')
    return { name: `${label}:${key}`, place, key, declared };
  throw new InputError(
    `${label}'s ${key} is ${allowedValues(declared)}, and only numbers and choices can be varied. Play a tournament of them.`,
  );
}

/** Its value among `entrants`, or nothing if it has none under their rules. */
export function valueIn(entrants: readonly Entrant[], { place, key }: EntrantParam): Choice | undefined {
  return entrants[place].players.find(({ params }) => Object.hasOwn(params, key))?.params[key] as Choice | undefined;
}

/** `entrants`, with the value given to each partner that has the parameter. */
export function withValue(entrants: readonly Entrant[], param: EntrantParam, value: Choice): Entrant[] {
  const { place, key, name } = param;
  const entrant = entrants[place];
  if (valueIn(entrants, param) === undefined)
    throw new InputError(`${entrant.label} has no ${key} under those rules.`, [name]);
  const players = entrant.players.map((player) =>
    Object.hasOwn(player.params, key) ? { ...player, params: { ...player.params, [key]: value } } : player,
  );
  const spec = joinPartners(players.map((player) => spellPlayer(player, '.')));
  return entrants.with(place, { ...entrant, spec, players });
}
