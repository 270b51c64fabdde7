import { dirname, isAbsolute, resolve } from 'node:path';
import { InputError, shown, under } from '../../core/text/errors.js';
import { findName } from '../../core/text/names.js';
import { resolveRules, type Rules } from '../../core/rules/rules.js';
import { readBuiltIn } from '../../core/bots/built-ins.js';
import type { Definition } from '../../core/bots/definition.js';
import { atBase, Trail } from './trail.js';
import { PLAYBOOK } from '../../core/bots/shipped-playbooks.js';
import { loadPlaybook, readShippedPlaybook } from './playbooks.js';
import type { Bundles, Entrant, PlaybookSource, Player } from '../../core/chunks/entrant.js';
import {
  commandOf,
  joinPartners,
  parseSinglePlayer,
  playerText,
  wrapped,
  type PlayerSpec,
  type Setting,
} from '../../core/bots/grammar.js';
import { readEntrant, type TypedEntrant } from './input.js';
import { checkModel, modelByName, otherRulesWarning } from '../../core/bots/models.js';
import { AUTO, isAuto, shippedModel, shippedName, type ShippedName } from '../../core/learning/shipped.js';
import { holdsModel, modelPlayer, modelValue, readModelFile } from './models.js';
import type { Model } from '../../core/learning/model.js';
import { explainError } from './modules.js';
import {
  fileNamed,
  findFile,
  fromWorkingDirectory,
  isPlaybook,
  isTuned,
  locateSource,
  looksLikePath,
} from '../files/paths.js';
import { checkProgram, readProgram, spellProgram } from '../programs/command.js';
import { programHash } from './code-hash.js';
import { atSetting, settleParams, typedValues, type Settled } from '../../core/bots/settle.js';
import { StrategyFiles, type Auditions } from './strategy-files.js';
import { readTuned } from './tuned.js';

export type { EntrantInput } from './input.js';

interface Context {
  /** Without them, a player has only the parameters that were typed, and no model is checked against a game. */
  readonly rules?: Rules;
  /** The folder that typed paths start from. */
  readonly baseDir: string;
  /** Without them, a file that hangs as it loads hangs this thread. */
  readonly auditions?: Auditions;
}

interface Found {
  readonly source: Player['source'];
  readonly definition: Definition;
}

interface Resolved {
  readonly player: Player;
  /** As it was typed, but with paths that start from the working directory. */
  readonly spec: PlayerSpec;
}

function resolveProgram(command: string, settings: readonly Setting[], baseDir: string): Resolved {
  if (settings.length > 0) {
    const fix = "Wrap it in a strategy file that declares them: export default { params: {…}, exec: '…' }.";
    throw atSetting(settings[0], new InputError(`An exec: entrant has no parameters. ${fix}`));
  }
  const program = readProgram(command, baseDir);
  checkProgram(program);
  const source = { program, hash: programHash(program) };
  return { player: { source, params: {} }, spec: { name: spellProgram(program, '.'), settings } };
}

/** Looks up one run's strategies, gathering the code of those that are files. */
class Resolver {
  readonly bundles: Bundles = {};
  readonly warnings: string[] = [];
  private readonly files: StrategyFiles;
  private readonly warn = (warning: string): void => {
    if (!this.warnings.includes(warning)) this.warnings.push(warning);
  };

  constructor(
    private readonly rules?: Rules,
    auditions?: Auditions,
  ) {
    this.files = new StrategyFiles(this.bundles, this.warn, rules, auditions);
  }

  async player(typed: PlayerSpec, baseDir: string, trail = new Trail()): Promise<Resolved> {
    const command = commandOf(typed.name);
    if (command !== undefined) trail.refuseAsBase(typed.name);
    if (command !== undefined) return resolveProgram(command, typed.settings, baseDir);
    if (isTuned(typed.name)) {
      const path = fromWorkingDirectory(locateSource(typed.name, baseDir));
      if (!holdsModel(path)) return this.tuned(typed, baseDir, trail);
      trail.refuseAsBase(typed.name);
      return this.trained(typed, path);
    }
    const { source, definition } = await this.find(typed.name, baseDir, trail);
    const params: [string, Player['params'][string]][] = [];
    const respelled = new Map<Setting, Setting>();
    const values = this.rules
      ? settleParams(definition, typed.settings, this.rules, explainError)
      : typedValues(definition, typed.settings);
    if ('playbook' in source && !this.rules) {
      // Its base is the same under any rules, and may be a file.
      const all = settleParams(definition, typed.settings, resolveRules({}));
      values.push(...all.filter(({ type, setting }) => type === 'strategy' && !setting));
    }
    const path = 'file' in source ? source.file : 'playbook' in source ? source.playbook : undefined;
    for (const settled of values) {
      const { name, type, value, setting } = settled;
      // A path in a default starts from the file that declares it.
      const folder = !setting && path ? dirname(resolve(path)) : (setting?.baseDir ?? baseDir);
      const inner =
        type === 'strategy'
          ? await ('playbook' in source
              ? this.base(source, settled, folder, trail)
              : this.parameter(definition, settled, folder, trail))
          : type === 'model'
            ? this.model(definition, settled, folder)
            : undefined;
      params.push([name, inner?.player ?? (type === 'model' ? AUTO : value)]);
      const text = inner && playerText(inner.spec);
      if (setting && text && text !== value) respelled.set(setting, { ...setting, value: wrapped(text) });
    }
    const settings = typed.settings.map((setting) => respelled.get(setting) ?? setting);
    return {
      player: { source, params: Object.fromEntries(params) },
      spec: { name: path && !isAbsolute(typed.name) ? path : typed.name, settings },
    };
  }

  private readModel(path: string): Model {
    const model = readModelFile(path);
    return this.rules ? checkModel(path, model, this.rules, this.warn) : model;
  }

  /** A model.json as an entrant. */
  private trained({ name, settings }: PlayerSpec, path: string): Resolved {
    if (settings.length > 0)
      throw atSetting(settings[0], new InputError(`${name} is a model, which has no parameters.`));
    const player = modelPlayer(this.readModel(path), this.bundles, path);
    return { player, spec: { name: isAbsolute(name) ? name : path, settings } };
  }

  /** A model parameter's value, unless it is left to the rules and none suits them. */
  private model(owner: Definition, { value, setting }: Settled, baseDir: string): Resolved | undefined {
    const text = String(value);
    if (!this.rules && isAuto(text)) return undefined;
    try {
      const isFile = looksLikePath(text);
      const rules = this.rules ?? resolveRules({});
      const name = isFile ? fromWorkingDirectory(locateSource(text, baseDir)) : shippedName(text, rules);
      const shipped = (): Model | undefined =>
        this.rules ? modelByName(owner.name, text, rules, this.warn) : shippedModel(name as ShippedName);
      const model = isFile ? this.readModel(name!) : shipped();
      const spec = { name: isFile && !isAbsolute(text) ? name! : text, settings: [] };
      return model && { player: modelValue(model, this.bundles, name!), spec };
    } catch (error) {
      throw setting ? atSetting(setting, error) : error;
    }
  }

  /** The strategy that a best.json names, with the file's parameters but for those typed after it. */
  private async tuned(typed: PlayerSpec, baseDir: string, trail: Trail): Promise<Resolved> {
    const path = locateSource(typed.name, baseDir);
    const file = readTuned(path);
    const overrides = typed.settings.map((setting) => ({ baseDir, ...setting }));
    const typedKeys = overrides.map(({ key }) => key);
    const kept = file.player.settings.filter(({ key }) => !findName(key, typedKeys));
    const withSettings = (settings: Setting[]): Promise<Resolved> =>
      this.player({ name: file.player.name, settings }, dirname(path), trail.deeper());
    // The file is tried alone first, so that only its own faults are put down to it.
    const alone = await withSettings(kept).catch((error: unknown) => Promise.reject(file.locate(error)));
    const { player, spec } = overrides.length > 0 ? await withSettings([...kept, ...overrides]) : alone;
    await this.files.checkTuned(file, path);
    const warning =
      file.rules && this.rules && otherRulesWarning(`${fromWorkingDirectory(path)} was tuned`, file.rules, this.rules);
    if (warning) this.warn(warning);
    const name = isAbsolute(typed.name) ? typed.name : fromWorkingDirectory(path);
    return { player, spec: { name, settings: spec.settings.slice(kept.length) } };
  }

  private async find(name: string, baseDir: string, trail: Trail): Promise<Found> {
    if (!looksLikePath(name)) {
      const definition = readBuiltIn(name, () => fileNamed(name, baseDir));
      trail.checkBuiltIn(definition);
      if (definition.name === PLAYBOOK && this.rules) {
        const source = readShippedPlaybook(this.rules, this.bundles);
        return { source, definition: loadPlaybook(source, this.bundles).definition };
      }
      return { source: { builtIn: definition.name }, definition };
    }
    const path = locateSource(name, baseDir);
    if (!isPlaybook(path)) trail.refuseAsBase(name);
    return this.files.at(path);
  }

  private named(text: string, baseDir: string, trail: Trail): Promise<Resolved> {
    const typed = parseSinglePlayer(text, (path) => findFile(path, baseDir) !== undefined);
    return this.player(typed, baseDir, trail);
  }

  private async base(
    owner: PlaybookSource,
    { value, setting }: Settled,
    baseDir: string,
    trail: Trail,
  ): Promise<Resolved> {
    try {
      return await this.named(String(value), baseDir, trail.toBase(setting ? undefined : owner.playbook));
    } catch (error) {
      if (setting) throw atSetting(setting, error);
      throw atBase(owner.playbook, loadPlaybook(owner, this.bundles).playbook, error);
    }
  }

  private async parameter(owner: Definition, settled: Settled, baseDir: string, trail: Trail): Promise<Resolved> {
    try {
      return await this.named(String(settled.value), baseDir, trail.deeper());
    } catch (error) {
      if (settled.setting) throw atSetting(settled.setting, error);
      if (trail.depth > 0 || !(error instanceof InputError)) throw error;
      throw new InputError(
        `The default of ${owner.name}'s ${settled.name} is read as a strategy, since it lists no choices. ${error.message}`,
      );
    }
  }
}

function checkPartners({ text, players }: TypedEntrant, rules?: Rules): void {
  if (players.length > 2) throw new InputError(`${shown(text)} names ${players.length} partners, and a team has two.`);
  if (players.length === 2 && !rules?.teams) {
    throw new InputError(`${shown(text)} names partners, and this game has no teams. Name one, or set teams=true.`);
  }
}

async function resolveEntrant(input: unknown, resolver: Resolver, { rules, baseDir }: Context): Promise<Entrant> {
  const typed = readEntrant(input, baseDir);
  const resolved: Resolved[] = [];
  try {
    checkPartners(typed, rules);
    for (const player of typed.players) resolved.push(await resolver.player(player, baseDir));
  } catch (error) {
    const placed = error instanceof InputError && error.path.length > 0;
    throw placed || typed.strategyKey === undefined ? error : under(typed.strategyKey, error);
  }
  return {
    label: typed.label ?? typed.text,
    spec: resolve(baseDir) === process.cwd() ? typed.text : joinPartners(resolved.map(({ spec }) => playerText(spec))),
    players: resolved.map(({ player }) => player),
  };
}

/** Numbers each repeat of a label, passing over numbers that the user's own labels have taken. */
export function withUniqueLabels(entrants: Entrant[]): Entrant[] {
  const taken = new Set(entrants.map(({ label }) => label));
  return entrants.map((entrant, index) => {
    if (entrants.findIndex(({ label }) => label === entrant.label) === index) return entrant;
    let number = 2;
    while (taken.has(`${entrant.label}#${number}`)) number++;
    const label = `${entrant.label}#${number}`;
    taken.add(label);
    return { ...entrant, label };
  });
}

/** Reads entrants as the user gave them. An input error's path starts at the entrant's index. */
export async function resolveEntrants(
  inputs: readonly unknown[],
  context: Context,
): Promise<{ entrants: Entrant[]; bundles: Bundles; warnings: string[] }> {
  const resolver = new Resolver(context.rules, context.auditions);
  const entrants: Entrant[] = [];
  for (const [index, input] of inputs.entries()) {
    try {
      entrants.push(await resolveEntrant(input, resolver, context));
    } catch (error) {
      throw under(index, error);
    }
  }
  return { entrants: withUniqueLabels(entrants), bundles: resolver.bundles, warnings: resolver.warnings };
}
