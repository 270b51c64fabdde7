import { RunError } from '../../core/text/errors.js';
import type { Strategy } from '../../core/strategy/types.js';
import { asksForChange, bind } from '../../core/bots/bind.js';
import { warn } from '../../core/bots/warnings.js';
import { readBuiltIn } from '../../core/bots/built-ins.js';
import { programDefinition, readDefinition, type Definition } from '../../core/bots/definition.js';
import { isModel, type Bundles, type FileSource, type Player } from '../../core/chunks/entrant.js';
import { loadModel } from './models.js';
import { importBundle } from './modules.js';
import { loadPlaybook } from './playbooks.js';
import { programBots } from '../programs/protocol.js';

export { explainError } from './modules.js';

/** A strategy file's default export. */
export async function loadFile(source: FileSource, bundles: Bundles): Promise<unknown> {
  if (!(source.hash in bundles)) throw new RunError(`The code of ${source.file} did not come with the run.`);
  return importBundle(source, bundles[source.hash]);
}

export async function loadDefinition({ source }: Player, bundles: Bundles): Promise<Definition> {
  if ('builtIn' in source) return readBuiltIn(source.builtIn);
  if ('model' in source) throw new RunError(`The model ${source.model} stands where a strategy should.`);
  if ('playbook' in source) return loadPlaybook(source, bundles).definition;
  if (!('file' in source)) return programDefinition(source.program.command);
  return readDefinition(await loadFile(source, bundles), source.file);
}

/**
 * A strategy that plays as `player` does. `role` names the parameters that lead to it, so that
 * a program that plays a bot's playouts never shares a process with one in the real game. `watch` wraps each
 * strategy that comes from a file.
 */
export async function loadPlayer(
  player: Player,
  bundles: Bundles,
  role = '',
  watch?: (strategy: Strategy) => Strategy,
): Promise<Strategy> {
  const { source, params } = player;
  if ('program' in source && source.program) {
    const { program, hash } = source;
    const botFor = programBots(program, hash + role, params);
    return {
      name: program.command,
      create(overrides, rules) {
        if (asksForChange(overrides))
          warn(`${program.command} is a program, so create ignores its values. Set them where it is named.`);
        return botFor(rules);
      },
    };
  }
  const definition = await loadDefinition(player, bundles);
  const values: [string, unknown][] = [];
  for (const [name, value] of Object.entries(params)) {
    if (definition.params[name]?.type === 'model')
      values.push([name, isModel(value) ? loadModel(value.source, bundles) : undefined]);
    else
      values.push([
        name,
        typeof value === 'object' ? await loadPlayer(value, bundles, `${role}:${name}`, watch) : value,
      ]);
  }
  const strategy = bind(definition, values);
  return watch && 'file' in source ? watch(strategy) : strategy;
}
