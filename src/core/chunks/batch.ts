import type { Bundles, Entrant, Player } from './entrant.js';
import type { Rules } from '../rules/rules.js';

/** Who plays, and under which rules. */
export interface Fixture {
  readonly rules: Rules;
  readonly entrants: readonly Entrant[];
  /** Tells this fixture's lines in the logs from those of the run's others. */
  readonly name?: string;
  /** The number of the first game of deal set 0, so that no two games of a run share a number. */
  readonly firstGame?: number;
  /** Whether to count who wins from each score that a round begins with. It takes two sides. */
  readonly chances?: boolean;
  /** Whether to count its games by their number of rounds. */
  readonly lengths?: boolean;
}

export interface LogPlan {
  /** How many games of each fixture go to games.jsonl. */
  readonly record: number;
  readonly perGame: boolean;
  readonly perRound: boolean;
  /** The most sides that any fixture of the run has. */
  readonly sides: number;
  /** The heading of the column that holds fixtures' names, if they have any. */
  readonly nameColumn?: string;
  /** The sources that users' bonuses add in any fixture of the run, by name, if there are any. */
  readonly bonuses?: readonly string[];
}

export type LogName = 'games.jsonl' | 'games.csv' | 'rounds.csv';

/** A range of deal sets, each played by every fixture. Fixtures after the first are paired with the first. */
export interface Batch {
  readonly seed: string;
  readonly fixtures: readonly Fixture[];
  readonly firstSet: number;
  readonly sets: number;
  readonly logs?: LogPlan;
  /** Its games are never logged, as a search's are not, so their numbers mean nothing to a program. */
  readonly unlisted?: boolean;
  /** Batches with the same pace cost about the same, so the size of one's chunks is a safe start for the next's. */
  readonly pace?: string;
}

/** Part of a batch, with all that is needed to play it anywhere. It is plain JSON, and so is its result. */
export interface Chunk {
  readonly batch: Batch;
  readonly from: number;
  readonly sets: number;
  readonly bundles: Bundles;
  /** The seconds that a bot may take over one move. */
  readonly moveTimeout: number;
}

/** A bot's failure, with enough to play its game again. */
export interface Fault {
  readonly fixture: number;
  readonly dealSet: number;
  readonly game: number;
  readonly round: number;
  /** None if the rules are at fault. */
  readonly entrant?: number;
  /** Completes a sentence that begins with the entrant's label, or else is one. */
  readonly what: string;
  readonly detail: string;
}

/** Which engines played a chunk. */
export interface Engines {
  readonly kernel: boolean;
  /** Each reason for which the plain engine played. */
  readonly plain: readonly string[];
  /** Why the kernel could not start, if it was wanted and could not. */
  readonly failure?: string;
}

export interface ChunkResult {
  /** By fixture, its tally's totals in decimal. */
  readonly tallies: readonly (readonly string[])[];
  readonly logs: Partial<Record<LogName, string>>;
  readonly fault?: Fault;
  readonly seconds: number;
  readonly engines?: Engines;
  /** By label, the seconds that each entrant took to choose its moves outside the kernel. */
  readonly thinking?: Readonly<Record<string, number>>;
  /** Of slips in the strategies' code. */
  readonly warnings?: readonly string[];
}

/** A way to play chunks. Which one is used never changes a result. */
export interface Executor {
  /** How many chunks it can play at once. */
  readonly slots: number;
  play(chunk: Chunk): Promise<ChunkResult>;
  close(): Promise<void>;
}

export function playersIn({ fixtures }: Batch): Player[] {
  return fixtures.flatMap(({ entrants }) => entrants.flatMap((entrant) => entrant.players));
}
