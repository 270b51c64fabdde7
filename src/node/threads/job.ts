import type { Rules } from '../../core/rules/rules.js';
import { playersIn, type Chunk, type ChunkResult, type Fault } from '../chunks/batch.js';
import { filesOf, type Bundles, type FileSource } from '../entrants/entrant.js';

/** A strategy file to load and, given rules, to ask for its defaults. It plays nothing. */
export interface Audition {
  readonly source: FileSource;
  readonly rules?: Rules;
  readonly bundles: Bundles;
  readonly moveTimeout: number;
}

export type Job = Chunk | Audition;

/** Does one job at a time. */
export interface Runner {
  /** Whether it can take no more. */
  readonly isSpent: boolean;
  run(job: Job): Promise<ChunkResult>;
  close(): Promise<unknown>;
}

/** The job's strategy files, each once. */
export function filesIn(job: Job): FileSource[] {
  if ('source' in job) return [job.source];
  const sources = playersIn(job.batch).flatMap(filesOf);
  return [...new Map(sources.map((source) => [`${source.hash} ${source.file}`, source])).values()];
}

export function failed(fault: Fault): ChunkResult {
  return { tallies: [], logs: {}, seconds: 0, fault };
}

/** The fault of a file before any game. `sentence` follows the file's name. */
export function loadingFault(job: Job, { file }: FileSource, sentence: string): Fault {
  const place = { fixture: 0, dealSet: 0, game: 0, round: 0, what: `${file} ${sentence}`, detail: '' };
  if ('source' in job) return place;
  const fixture = job.batch.fixtures.findIndex(({ entrants }) =>
    entrants.some(({ players }) => players.flatMap(filesOf).some((source) => source.file === file)),
  );
  return { ...place, fixture, dealSet: job.from };
}
