import { dirname } from 'node:path';
import { readDocument, type SettingsDocument } from '../files/document.js';
import { InputError, shown } from '../../core/text/errors.js';
import { findName } from '../../core/text/names.js';
import { isMapping, toNumber } from '../../core/text/values.js';
import type { Player } from './entrant.js';
import type { PlayerSpec } from '../../core/bots/grammar.js';
import { readEntrant } from './input.js';
import { fromWorkingDirectory } from './paths.js';
import { spellParams, spellSource } from './spell.js';

const FORMAT = 1;

/** What a best.json holds. Its paths start from its own folder. */
export interface Tuned extends Pick<SettingsDocument, 'locate'> {
  readonly player: PlayerSpec;
  /** By path, the hash that each strategy file had when it was tuned. */
  readonly code: Readonly<Record<string, unknown>>;
}

function codeOf(player: Player, folder: string): [string, string][] {
  const nested = Object.values(player.params).flatMap((value) =>
    typeof value === 'object' ? codeOf(value, folder) : [],
  );
  return 'hash' in player.source ? [[spellSource(player, folder), player.source.hash], ...nested] : nested;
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

function checkFormat(format: unknown): void {
  if (format === undefined || toNumber(format) === FORMAT) return;
  const fix = toNumber(format) > FORMAT ? 'Update capicu to read it.' : 'Correct it, or tune again.';
  throw new InputError(`This file has format ${shown(format)}, and this capicu reads format ${FORMAT}. ${fix}`, [
    'format',
  ]);
}

function readFields(value: unknown, folder: string): Omit<Tuned, 'locate'> {
  const fields = isMapping(value) ? value : {};
  const [format, strategy, params, code] = ['format', 'strategy', 'params', 'code'].map((name) => {
    const key = findName(name, Object.keys(fields));
    return key === undefined ? undefined : fields[key];
  });
  checkFormat(format);
  if (strategy === undefined || strategy === null) {
    throw new InputError('This is not a tuned strategy, which is {"format": 1, "strategy": "…", "params": {…}}.');
  }
  const [player, ...partners] = readEntrant({ strategy, params }, folder).players;
  if (partners.length > 0) throw new InputError('strategy must be one strategy, not partners.', ['strategy']);
  return { player, code: isMapping(code) ? code : {} };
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
