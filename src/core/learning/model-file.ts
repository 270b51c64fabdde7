import { optional, unknown } from 'valibot';
import { readRuleChanges, resolveRules, writtenRules } from '../rules/rules.js';
import { at, InputError } from '../text/errors.js';
import { commentFault, parseJson } from '../text/json.js';
import { read } from '../text/schema.js';
import { anyText, fields, knownFormat, readInteger } from '../text/values.js';
import { Model } from './model.js';
import { packedLength, shapeFor } from '../network/weights.js';

const FORMAT = 1;
const FIX = 'Copy it afresh, or train it again with capicu learn.';
const NOT_A_MODEL = 'This is not a model, which is the model.json that capicu learn writes.';
const DAMAGED = `This model is damaged: its weights do not match its checksum and its rules. ${FIX}`;

const otherFormat = (given: string, isNewer: boolean): string =>
  `This model has format ${given}, and this capicu reads format ${FORMAT}. ` +
  (isNewer ? 'Update capicu to read it.' : FIX);

const FILE = fields(
  {
    format: optional(knownFormat(FORMAT, otherFormat)),
    rules: optional(unknown()),
    rounds: optional(unknown()),
    checksum: optional(unknown()),
    weights: optional(anyText(DAMAGED)),
  },
  NOT_A_MODEL,
);

/** FNV-1a, which any one changed character changes. A page has no digest that it need not wait for. */
function checksumOf(text: string): string {
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return `fnv1a-${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

/** The text of a model.json. */
export function modelText(model: Model): string {
  const { rules, rounds } = model;
  const weights = model.toBase64();
  const file = { format: FORMAT, rules: writtenRules(rules), rounds, checksum: checksumOf(weights), weights };
  return `${JSON.stringify(file, null, 2)}\n`;
}

function parsed(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    throw new InputError(commentFault(text) ?? `This model is damaged or cut short: it is not valid JSON. ${FIX}`);
  }
}

/** Reads a model.json, as text or parsed. */
export function readModel(value: unknown): Model {
  const file = read(FILE, typeof value === 'string' ? parsed(value) : value);
  const { weights } = file;
  if (weights === undefined) throw new InputError(NOT_A_MODEL);
  const missing = (['format', 'rules', 'rounds', 'checksum'] as const).find((key) => file[key] === undefined);
  if (missing) throw new InputError(`This model is damaged: it has no ${missing}. ${FIX}`);
  const rules = at('rules', () => resolveRules(readRuleChanges(file.rules)));
  const rounds = readInteger(file.rounds, 'rounds', 0, Number.MAX_SAFE_INTEGER);
  const length = 4 * Math.ceil(packedLength(shapeFor(rules['max-pip'])) / 3);
  const isWhole = weights.length === length && /^[A-Za-z\d+/]*={0,2}$/.test(weights);
  if (!isWhole || checksumOf(weights) !== file.checksum) throw new InputError(DAMAGED);
  return Model.fromBase64(rules, rounds, weights);
}
