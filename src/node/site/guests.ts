// Turns each entrant of --with into a module for the page. The rules are chosen there, so only typed values are set.
import { basename, dirname, resolve } from 'node:path';
import { BUILT_INS } from '../../core/bots/built-ins.js';
import type { Definition } from '../../core/bots/definition.js';
import { commandOf } from '../../core/bots/grammar.js';
import { modelText } from '../../core/learning/model-file.js';
import type { Model } from '../../core/learning/model.js';
import { PRESET_NAMES } from '../../core/rules/presets.js';
import { resolveRules, type Rules } from '../../core/rules/rules.js';
import { settleParams } from '../../core/bots/settle.js';
import { InputError, shown } from '../../core/text/errors.js';
import { findName } from '../../core/text/names.js';
import type { Plan, StrategyPlan } from '../../web/manifest.js';
import {
  modelsOf,
  needsCode,
  needsProgram,
  playbooksOf,
  type Bundles,
  type Player,
} from '../../core/chunks/entrant.js';
import { checkNesting, readEntrant } from '../entrants/input.js';
import { loadDefinition } from '../entrants/load.js';
import { isShipped, loadModel, readModelFile } from '../entrants/models.js';
import { locateSource, looksLikePath } from '../files/paths.js';
import { resolveEntrants } from '../entrants/resolve.js';
import { auditionsWithin } from '../threads/auditions.js';
import { spellPlayer } from '../entrants/spell.js';
import { guestCode, type Line } from './guest-code.js';
import type { GuestCode } from './site.js';

function refuseProgram(typed: string): never {
  const fix = 'Record its games with capicu match --record N, and watch those with capicu play FILE.';
  throw new InputError(`${shown(typed)} needs a program, which a browser cannot run. ${fix}`);
}

/** Before anything is looked up, so that the user mends no fault of an entrant that could never sit down. */
function checkSeatable(typed: string): void {
  const { players } = readEntrant(typed, '.');
  if (players.some(({ name }) => commandOf(name) !== undefined)) refuseProgram(typed);
  if (players.length > 1) {
    const fix = 'Name each by itself, as in --with A B, and seat them together in the page.';
    throw new InputError(`${shown(typed)} names partners, and the table is filled seat by seat. ${fix}`);
  }
}

const modelPlan = (model: Model): Plan => ({ model: JSON.parse(modelText(model)) as object });

function needsFiles(player: Player): boolean {
  return needsCode(player) || playbooksOf(player).length > 0 || modelsOf(player).some(({ model }) => !isShipped(model));
}

/** The defaults that a parameter has under any of these rules. The page reports a `defaults` function that fails. */
function defaultsOf(definition: Definition, key: string, games: readonly Rules[]): string[] {
  const suited = games.flatMap((rules) => {
    try {
      return settleParams(definition, [], rules).filter(({ name }) => name === key);
    } catch {
      return [];
    }
  });
  return [...new Set([definition.params[key].default, ...suited.map(({ value }) => value)].map(String))];
}

/** Plans one guest, gathering the strategy files that it needs. */
class Planner {
  readonly files: string[] = [];

  constructor(
    private readonly typed: string,
    private readonly bundles: Bundles,
    private readonly games: readonly Rules[],
  ) {}

  async plan(player: Player, depth = 0): Promise<Plan> {
    checkNesting(depth);
    const { source, params } = player;
    if (needsProgram(player)) refuseProgram(this.typed);
    if ('model' in source) return isShipped(source.model) ? source.model : modelPlan(loadModel(source, this.bundles));
    if (!needsFiles(player)) return spellPlayer(player, '.');
    const definition = await loadDefinition(player, this.bundles);
    const values: Record<string, StrategyPlan['values'][string]> = {};
    for (const [key, value] of Object.entries(params)) {
      values[key] = typeof value === 'object' ? await this.plan(value, depth + 1) : value;
    }
    if ('playbook' in source)
      return { name: basename(source.playbook), playbook: this.bundles[source.hash], values, named: {} };
    if (!('file' in source)) return { name: definition.name, values, named: {} };
    const path = resolve(source.file);
    if (!this.files.includes(path)) this.files.push(path);
    const named: Record<string, Record<string, Plan>> = {};
    for (const [key, { type }] of Object.entries(definition.params)) {
      if (key in params || (type !== 'strategy' && type !== 'model')) continue;
      named[key] = {};
      for (const text of defaultsOf(definition, key, this.games)) {
        const plan = await (type === 'model' ? this.model(text, path) : this.strategy(text, path, depth));
        if (typeof plan !== 'string') named[key][text] = plan;
      }
    }
    return { name: definition.strategy.name || basename(path), file: this.files.indexOf(path), values, named };
  }

  private model(text: string, owner: string): Plan {
    return looksLikePath(text) ? modelPlan(readModelFile(locateSource(text, dirname(owner)))) : text;
  }

  private async strategy(text: string, owner: string, depth: number): Promise<Plan> {
    const { entrants, bundles } = await resolveEntrants([text], {
      baseDir: dirname(owner),
      auditions: auditionsWithin(),
    });
    Object.assign(this.bundles, bundles);
    return this.plan(entrants[0].players[0], depth + 1);
  }
}

/** The text of a `GuestModule`. */
async function moduleOf(plan: Plan, files: readonly string[]): Promise<string> {
  const functions = await Promise.all(files.map(guestCode));
  const lines: Line[] = [{ text: 'export const files = [' }, ...functions.flat(), { text: '];' }];
  const places = Object.fromEntries(lines.flatMap(({ place }, index) => (place ? [[index + 1, place]] : [])));
  const data = Object.entries({ plan, places }).map(
    ([name, value]) => `export const ${name} = ${JSON.stringify(value)};`,
  );
  return [...lines.map(({ text }) => text), ...data, ''].join('\n');
}

/** The page lists the built-ins beside the guests. */
function distinctLabel(label: string, taken: string[]): string {
  while (
    findName(
      label,
      BUILT_INS.map(({ name }) => name),
    ) ||
    taken.includes(label)
  )
    label += ' (guest)';
  return label;
}

/** Reads the entrants of --with. `rules` are those that the page offers first. */
export async function readGuests(
  inputs: readonly string[],
  rules?: Rules,
): Promise<{ guests: GuestCode[]; warnings: string[] }> {
  inputs.forEach(checkSeatable);
  const { entrants, bundles, warnings } = await resolveEntrants(inputs, { baseDir: '.', auditions: auditionsWithin() });
  const games = PRESET_NAMES.map((preset) => resolveRules({ preset })).concat(rules ?? []);
  const guests: GuestCode[] = [];
  for (const {
    label,
    spec,
    players: [player],
  } of entrants) {
    const planner = new Planner(spec, bundles, games);
    const plan = await planner.plan(player);
    const { description } = await loadDefinition(player, bundles);
    guests.push({
      label: distinctLabel(
        label,
        guests.map((guest) => guest.label),
      ),
      description: description || undefined,
      code: await moduleOf(plan, planner.files),
    });
  }
  return { guests, warnings };
}
