import { createHash } from 'node:crypto';
import { InputError } from '../../core/text/errors.js';
import { read } from '../../core/text/schema.js';
import { grouped, isMapping, knownFormat } from '../../core/text/values.js';
import type { Signature } from '../chunks/signature.js';
import { stagedName, type RunFolder } from './folder.js';

const FORMAT = 2;
/** It lacks only keys that are optional. */
const FIRST_FORMAT = 1;
export const MANIFEST = 'run.json';
export const CHECKPOINT = 'checkpoint.json';
/** A log with a line for each batch before the checkpoint's own. */
export const JOURNAL = 'checkpoint-journal.jsonl';

/** By name, each thing that decides a run's results. */
export type Identity = Readonly<Record<string, string>>;

/** How far a batch has got. */
export interface Standing<Totals = readonly string[]> {
  readonly tallies: readonly Totals[];
  /** The stopping rule's state after its last scheduled look, and whether that look ended play. */
  look?: { readonly state: unknown; readonly stopped: boolean };
  /** By fixture, for those that have played enough for one. */
  signatures?: (Signature | null)[];
}

/** A run as it stood when it last finished. */
interface Finished extends Pick<Checkpoint, 'latest' | 'lengths'> {
  readonly entrants: number;
  readonly games: number;
}

export interface Checkpoint {
  readonly identity: Identity;
  /** By log, the bytes that the tallies account for. */
  readonly lengths: Readonly<Record<string, number>>;
  readonly journalHash: string;
  /** The last batch to have played anything. */
  readonly latest?: Standing<unknown>;
  /** While a run grows: by log, where the lines begin that were added since. Those before and after are each in order. */
  readonly lateFrom?: Readonly<Record<string, number>>;
  /** The logs whose staged versions, where they are still there, are the ones that count. */
  readonly staged?: readonly string[];
  /** Once a run has been extended, what it can go back to. */
  readonly finished?: Finished;
  /** Whether the run has failed since its code last changed. */
  readonly mayMend?: boolean;
}

export interface SavedRun {
  readonly checkpoint: Checkpoint;
  readonly journal: string;
}

export function hashOf(text: string | Uint8Array): string {
  return createHash('sha256').update(text).digest('hex');
}

export function checkpointText(checkpoint: Checkpoint): string {
  const text = JSON.stringify(checkpoint);
  return `{"format":${FORMAT},"sha256":"${hashOf(text)}","checkpoint":${text}}\n`;
}

export function unusable(folder: RunFolder, name: string, fault: string): InputError {
  return new InputError(
    `Cannot resume: ${folder.pathOf(name)} ${fault}. Nothing was changed. ` +
      'Put back a good copy, or start again with another --out.',
  );
}

/** The keys of a JSON object, and none if the text is anything else. */
export function fieldsOf(json: Uint8Array | undefined): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(new TextDecoder().decode(json));
    return isMapping(value) ? value : {};
  } catch {
    return {};
  }
}

/** Refuses a saved file whose `format` is not the `known` one. */
export function checkFormat(folder: RunFolder, name: string, format: unknown, known: number): void {
  const newer = (given: string): string =>
    `Cannot resume: ${folder.pathOf(name)} is in format ${given}, from a newer capicu, ` +
    `and this one reads format ${known}. Upgrade capicu.`;
  read(
    knownFormat(known, (given, isNewer) => (isNewer ? newer(given) : unusable(folder, name, 'is damaged').message)),
    format,
  );
}

function parseCheckpoint(folder: RunFolder, bytes: Uint8Array): Checkpoint {
  const { format, sha256, checkpoint = null } = fieldsOf(bytes);
  if (format !== FIRST_FORMAT) checkFormat(folder, CHECKPOINT, format, FORMAT);
  if (sha256 !== hashOf(JSON.stringify(checkpoint))) throw unusable(folder, CHECKPOINT, 'is damaged');
  return checkpoint as Checkpoint;
}

/** What the folder has saved, if anything, checked against its logs. It changes nothing. */
export function readSavedRun(folder: RunFolder): SavedRun | undefined {
  const bytes = folder.read(CHECKPOINT);
  if (!bytes) return undefined;
  const checkpoint = parseCheckpoint(folder, bytes);
  for (const [name, length] of Object.entries(checkpoint.lengths)) {
    const size =
      (checkpoint.staged?.includes(name) ? folder.sizeOf(stagedName(name)) : undefined) ?? folder.sizeOf(name);
    if ((size ?? 0) >= length) continue;
    const short = `is shorter than the checkpoint records (${grouped(size ?? 0)} bytes of ${grouped(length)})`;
    throw unusable(folder, name, size === undefined ? 'is missing' : short);
  }
  const journal = new TextDecoder().decode(folder.read(JOURNAL)?.subarray(0, checkpoint.lengths[JOURNAL] ?? 0));
  if (hashOf(journal) !== checkpoint.journalHash) throw unusable(folder, JOURNAL, 'is damaged');
  return { checkpoint, journal };
}
