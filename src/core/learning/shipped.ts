import { addressOf, importFrom } from './apart.js';
import { fetchKernel } from '../kernel/start.js';
import type { Rules } from '../rules/rules.js';
import { InputError, messageOf, RunError, shown } from '../text/errors.js';
import { findName } from '../text/names.js';
import { readModel } from './model-file.js';
import type { Model } from './model.js';

/** A model parameter's value when the rules are to choose. */
export const AUTO = 'auto';

export type ShippedName = 'quinientos' | 'partnership' | 'fives';

/** The build writes these modules. Spelt like this, a bundler may copy them but does not take them in. */
const MODULES: Record<ShippedName, () => URL> = {
  quinientos: () => new URL('./models/quinientos.js', import.meta.url),
  partnership: () => new URL('./models/partnership.js', import.meta.url),
  fives: () => new URL('./models/fives.js', import.meta.url),
};

export const SHIPPED_NAMES = Object.keys(MODULES) as ShippedName[];

/** The little that is used of Node, whose types the core does without. */
interface NodeProcess {
  getBuiltinModule?(id: 'module'): { createRequire(from: string): (id: string) => unknown };
}

/** The core's one use of Node. It is asked for and not imported, so that a page loads the same file. */
function nodeRequire(): ((id: string) => unknown) | undefined {
  const { process } = globalThis as { process?: NodeProcess };
  return process?.getBuiltinModule?.('module').createRequire(import.meta.url);
}

const loaded = new Map<ShippedName, Model>();

function suitedName(rules: Rules): ShippedName | undefined {
  if (rules['max-pip'] !== 6 || rules.spinner !== 'none') return undefined;
  if (rules.teams && rules['hand-size'] === 7 && rules['score-multiple'] === 0) {
    return rules['capicu-bonus'] > 0 ? 'quinientos' : 'partnership';
  }
  return rules.players === 2 && rules['score-multiple'] === 5 && rules.draw !== 'none' ? 'fives' : undefined;
}

export function isAuto(text: string): boolean {
  return findName(text, [AUTO]) !== undefined;
}

/** The shipped model that `text` names. `auto` names the one that suits the rules, if any does. */
export function shippedName(text: string, rules: Rules): ShippedName | undefined {
  if (isAuto(text)) return suitedName(rules);
  const name = findName(text, SHIPPED_NAMES);
  if (name) return name;
  throw new InputError(
    `Unknown model ${shown(text)}. Name ${AUTO} or one of ${SHIPPED_NAMES.join(', ')}. ` +
      'A command also takes the path of a model.json, and code takes what readModel makes of one.',
  );
}

export function shippedModel(name: ShippedName): Model {
  if (!loaded.has(name)) {
    const require = nodeRequire();
    if (!require) throw new RunError(`The ${name} model is not loaded. Call "await loadModels()" before asking.`);
    loaded.set(name, readModel(require(`capicu/models/${name}`)));
  }
  return loaded.get(name)!;
}

/**
 * Fetches the shipped models, which Node reads for itself, and for a bundle the kernel. `folder` is the address of a copy of
 * their folder, for a bundle that has none beside it.
 */
export async function loadModels(folder?: string | URL): Promise<void> {
  if (nodeRequire()) return;
  const load = async (name: ShippedName): Promise<void> => {
    const href = addressOf(name, MODULES[name], folder);
    const module = await importFrom<{ default: unknown }>(href).catch((error: unknown) => {
      const fix = "Serve capicu's dist/src/core/learning/models there, or give loadModels that folder's address.";
      throw new RunError(`Cannot load ${href} (${messageOf(error)}). ${fix}`);
    });
    loaded.set(name, readModel(module.default));
  };
  await Promise.all([fetchKernel(folder), ...SHIPPED_NAMES.filter((name) => !loaded.has(name)).map(load)]);
}
