import { dirname } from 'node:path';
import { fallback, optional, unknown } from 'valibot';
import { readDocument, type SettingsDocument } from '../files/document.js';
import { InputError } from '../../core/text/errors.js';
import { readRuleChanges, resolveRules, type Rules } from '../../core/rules/rules.js';
import { read } from '../../core/text/schema.js';
import { fields, knownFormat, mapping } from '../../core/text/values.js';
import type { Player } from '../../core/chunks/entrant.js';
import type { PlayerSpec } from '../../core/bots/grammar.js';
import { readEntrant } from './input.js';
import { fromWorkingDirectory } from '../files/paths.js';
import { spellParams, spellSource } from './spell.js';

const FORMAT = 1;

/** What a best.json holds. Its paths start from its own folder. */
export interface Tuned extends Pick<SettingsDocument, 'locate'> {
  readonly player: PlayerSpec;
  /** Those that it was tuned under, if it says. */
  readonly rules?: Rules;
  /** By path, the hash that each strategy file had when it was tuned. */
  readonly code: Readonly<Record<string, unknown>>;
}

function codeOf(player: Player, folder: string): [string, string][] {
  const nested = Object.values(player.params).flatMap((value) =>
    typeof value === 'object' ? codeOf(value, folder) : [],
  );
  return 'hash' in player.source && !('model' in player.source)
    ? [[spellSource(player, folder), player.source.hash], ...nested]
    : nested;
}

/** The text of a best.json that is to lie in `folder`. */
export function tunedFile(player: Player, folder: string, provenance: object): string {
  const file = {
    format: FORMAT,
    strategy: spellSource(player, folder),
    params: Object.fromEntries(spellParams(player, folder)),
    ...provenance,
    code: Object.fromEntries(codeOf(player, folder)),
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

const NOT_TUNED = 'This is not a tuned strategy, which is {"format": 1, "strategy": "…", "params": {…}}.';
const otherFormat = (given: string, isNewer: boolean): string =>
  `This file has format ${given}, and this capicu reads format ${FORMAT}. ` +
  (isNewer ? 'Update capicu to read it.' : 'Correct it, or tune again.');

const FILE = fields(
  {
    format: optional(knownFormat(FORMAT, otherFormat)),
    strategy: optional(unknown()),
    params: optional(unknown()),
    rules: optional(unknown()),
    code: fallback(mapping(NOT_TUNED), {}),
  },
  NOT_TUNED,
);

/** The rules serve only for a warning, so a file whose rules cannot be read still plays. */
function rulesOf(written: unknown): Rules | undefined {
  try {
    return resolveRules(readRuleChanges(written));
  } catch {
    return undefined;
  }
}

function readFields(value: unknown, folder: string): Omit<Tuned, 'locate'> {
  const { strategy = null, params, rules, code } = read(FILE, value);
  if (strategy === null) throw new InputError(NOT_TUNED);
  const [player, ...partners] = readEntrant({ strategy, params }, folder).players;
  if (partners.length > 0) throw new InputError('strategy must be one strategy, not partners.', ['strategy']);
  return { player, rules: rulesOf(rules), code };
}

/** Reads the best.json at the real, absolute `path`. */
export function readTuned(path: string): Tuned {
  const { value, locate } = readDocument(fromWorkingDirectory(path));
  try {
    return { ...readFields(value, dirname(path)), locate };
  } catch (error) {
    throw locate(error);
  }
}
