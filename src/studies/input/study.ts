import type { TextTable } from '../../output/table.js';
import type { Progress } from '../../output/progress-event.js';
import type { OptionTable } from './options.js';

/** How a caller follows and stops a study. */
export interface Controls {
  /** Aborting it stops the study, which resolves with the games so far, marked `partial`. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
  readonly onWarning?: (text: string) => void;
  /** The folder that relative paths start from. The default is the working directory. */
  readonly baseDir?: string;
}

/** Where warnings go without `onWarning`. */
export function printWarning(text: string): void {
  process.stderr.write(`Warning: ${text}\n`);
}

/** What the command line needs besides. */
export interface Hooks extends Controls {
  /** Called with the run's folder once the input is checked and the strategies are loaded. */
  readonly onPlanned?: (out: string | undefined) => void;
  /** Called with the result once its tables are saved, and before its report is drawn. */
  readonly onResult?: (result: StudyResult) => void;
}

/** What every study resolves to, beside its own tables. */
export interface StudyResult {
  /** What was played, in a line. */
  readonly heading: string;
  /** What was found and how sure it is, in a sentence or two. */
  readonly verdict: string;
  /** The folder that the files went to. */
  readonly out: string | undefined;
  /** Whether the study was stopped before its end. */
  readonly partial: boolean;
  /** A shell command that plays the same games from the working directory, and finds the same. */
  readonly command: string;
  readonly games: number;
  /** Those of the games that a resumed run had already played. `seconds` does not cover them. */
  readonly resumedGames: number;
  readonly seconds: number;
}

export interface Study<Result extends StudyResult> {
  readonly name: string;
  readonly options: OptionTable;
  run(input: unknown, controls: Hooks): Promise<Result>;
  /** The result's main figures, for a terminal. */
  present(result: Result): TextTable[];
  /** What a person can do with a finished run's folder. */
  nextStep?(out: string, result: Result): string;
  /** What to say if a finished run did not find what the user said to expect. */
  unmet?(result: Result): string | undefined;
}
