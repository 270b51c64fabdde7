// A model is data. It goes with a run by its hash, as a strategy file does, but nothing in it is run.
import { createHash } from 'node:crypto';
import { LEARNED } from '../../core/bots/models.js';
import { modelText, readModel } from '../../core/learning/model-file.js';
import type { Model } from '../../core/learning/model.js';
import { SHIPPED_NAMES, shippedModel, type ShippedName } from '../../core/learning/shipped.js';
import { InputError, RunError } from '../../core/text/errors.js';
import { readSmallFile } from '../files/files.js';
import { isModel, MODEL_MARK, type Bundles, type ModelSource, type Player } from '../../core/chunks/entrant.js';

const MAX_BYTES = 20_000_000;
/** A thread keeps this many models parsed, since a study may train one for each of its variants. */
const REMEMBERED = 64;

const hashes = new WeakMap<Model, string>();
const parsed = new Map<string, Model>();

/** Of the model as capicu writes it, so that it does not matter how the file was saved. */
function hashOf(model: Model): string {
  if (!hashes.has(model)) hashes.set(model, MODEL_MARK + createHash('sha256').update(modelText(model)).digest('hex'));
  return hashes.get(model)!;
}

/** Whether a .json is a model, even a damaged one, and not a tuned strategy. */
export function holdsModel(path: string): boolean {
  const text = readSmallFile(path, MAX_BYTES);
  const hasKey = (key: string): boolean => new RegExp(`\\b(${key})["']?\\s*:`, 'i').test(text);
  return !hasKey('strategy') && (hasKey('checksum|weights') || /model\.json$/i.test(path));
}

export function readModelFile(path: string): Model {
  const text = readSmallFile(path, MAX_BYTES);
  try {
    return readModel(text);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

/** A model as a parameter's value. `name` is its path or, if it is shipped, its name. */
export function modelValue(model: Model, bundles: Bundles, name: string): Player {
  const hash = hashOf(model);
  if (!isShipped(name)) bundles[hash] ??= modelText(model);
  return { source: { model: name, hash }, params: {} };
}

export function isShipped(name: string): name is ShippedName {
  return SHIPPED_NAMES.some((shipped) => shipped === name);
}

/** A player of `model`, which is added to `bundles`. */
export function modelPlayer(model: Model, bundles: Bundles, path = './model.json'): Player {
  return { source: { builtIn: LEARNED }, params: { model: modelValue(model, bundles, path) } };
}

export function loadModel({ model: name, hash }: ModelSource, bundles: Bundles): Model {
  if (isShipped(name)) {
    if (hashOf(shippedModel(name)) === hash) return shippedModel(name);
    throw new RunError(`The shipped ${name} model here is not the run's. Install the same capicu everywhere.`);
  }
  if (!parsed.has(hash)) {
    if (!(hash in bundles)) throw new RunError(`The model ${name} did not come with the run.`);
    if (parsed.size >= REMEMBERED) parsed.delete(parsed.keys().next().value!);
    parsed.set(hash, readModel(bundles[hash]));
  }
  return parsed.get(hash)!;
}

/** The model that a player plays as it is: that of `learned`, or of a model.json. */
export function modelOf({ source, params: { model } }: Player, bundles: Bundles): Model | undefined {
  const isLearned = 'builtIn' in source && source.builtIn === LEARNED;
  return isLearned && isModel(model) ? loadModel(model.source, bundles) : undefined;
}
