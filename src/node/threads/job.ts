import type { Rules } from '../../core/rules/rules.js';
import { playersIn, type Chunk, type ChunkResult, type Fault } from '../../core/chunks/batch.js';
import { filesOf, type Bundles, type FileSource, type Player } from '../../core/chunks/entrant.js';

/** A strategy file to load and, given rules, to ask for its defaults. It plays nothing. */
export interface Audition {
  readonly source: FileSource;
  readonly rules?: Rules;
  readonly bundles: Bundles;
  readonly moveTimeout: number;
}

/** Work other than a match, in which a policy plays out sampled deals. */
export interface Errand<Input = unknown> {
  /** The name by which the thread knows the work. */
  readonly errand: string;
  readonly input: Input;
  /** Names the policy in a fault. */
  readonly label: string;
  /** The policy, once for each set of rules. */
  readonly players: readonly Player[];
  readonly bundles: Bundles;
  readonly moveTimeout: number;
}

export type Job = Chunk | Audition | Errand;

/** The fault of a job that is no chunk has no place, and its `what` is a whole sentence. */
export interface JobResult extends ChunkResult {
  /** What an errand gave. */
  readonly value?: unknown;
}

/** Does one job at a time. */
export interface Runner {
  /** Whether it can take no more. */
  readonly isSpent: boolean;
  run(job: Job): Promise<JobResult>;
  close(): Promise<unknown>;
}

export function playersOf(job: Job): readonly Player[] {
  return 'batch' in job ? playersIn(job.batch) : 'errand' in job ? job.players : [];
}

/** The job's strategy files, each once. */
export function filesIn(job: Job): FileSource[] {
  if ('source' in job) return [job.source];
  const sources = playersOf(job).flatMap(filesOf);
  return [...new Map(sources.map((source) => [`${source.hash} ${source.file}`, source])).values()];
}

export function failed(fault: Fault): ChunkResult {
  return { tallies: [], logs: {}, seconds: 0, fault };
}

export function unplacedFault(what: string, detail = ''): Fault {
  return { fixture: 0, dealSet: 0, game: 0, round: 0, what, detail };
}

/** The fault of a file before any game. `sentence` follows the file's name. */
export function loadingFault(job: Job, { file }: FileSource, sentence: string): Fault {
  const place = unplacedFault(`${file} ${sentence}`);
  if (!('batch' in job)) return place;
  const fixture = job.batch.fixtures.findIndex(({ entrants }) =>
    entrants.some(({ players }) => players.flatMap(filesOf).some((source) => source.file === file)),
  );
  return { ...place, fixture, dealSet: job.from };
}
