import { isMapping } from './core/text/values.js';
import { runAnalysis, type AnalyzeResult } from './studies/analyze/analyze.js';
import type { AnalyzeOptions } from './studies/analyze/options.js';
import { learnStudy, type LearnOptions, type LearnResult } from './studies/learn/learn.js';
import { matchStudy, type MatchOptions, type MatchResult } from './studies/match/match.js';
import type { Controls } from './studies/input/study.js';
import { tuneStudy, type TuneOptions, type TuneResult } from './studies/tune/tune.js';
import { variantsStudy, type VariantsOptions, type VariantsResult } from './studies/variants/variants.js';
import { tournamentStudy, type TournamentOptions, type TournamentResult } from './studies/tournament/tournament.js';
import { worthStudy, type WorthOptions, type WorthResult } from './studies/worth/worth.js';

export type { EntrantInput } from './node/entrants/resolve.js';
export * from './game.js';
export { replay, type ReplayOptions } from './node/files/replay.js';
export type { Progress } from './output/progress-event.js';
export type { AnalyzeOptions, AnalyzeResult, LearnOptions, LearnResult, WorthOptions, WorthResult };
export type { MatchOptions, MatchResult } from './studies/match/match.js';
export type { Controls } from './studies/input/study.js';
export type { TuneOptions, TuneResult } from './studies/tune/tune.js';
export type { VariantsOptions, VariantsResult } from './studies/variants/variants.js';
export type { TournamentOptions, TournamentResult } from './studies/tournament/tournament.js';

/** A study as a function. Its controls may stand among its options, or after them. */
function asFunction<Options, Result>(study: {
  run(input: unknown, controls: Controls): Promise<Result>;
}): (options: Options & Controls, controls?: Controls) => Promise<Result> {
  return async (input, controls = {}) => {
    if (!isMapping(input)) return study.run(input, controls);
    const { signal, onProgress, onWarning, baseDir, ...options } = input as Controls;
    return study.run(options, { signal, onProgress, onWarning, baseDir, ...controls });
  };
}

/** Plays entrants against each other, one a side. */
export const match = asFunction<MatchOptions, MatchResult>(matchStudy);

/** Plays every pair of entrants on the same deals, and rates them. */
export const tournament = asFunction<TournamentOptions, TournamentResult>(tournamentStudy);

/** Plays the same deals under the base rules and each combination of the varied switches. */
export const variants = asFunction<VariantsOptions, VariantsResult>(variantsStudy);

/** Searches a strategy's parameters, and checks the result on unseen deals. */
export const tune = asFunction<TuneOptions, TuneResult>(tuneStudy);

/** Plays a strategy with and without each of its lines, on the same deals, and says what each adds. */
export const worth = asFunction<WorthOptions, WorthResult>(worthStudy);

/** Trains a model by self-play under the rules given, and checks it on unseen deals. */
export const learn = asFunction<LearnOptions, LearnResult>(learnStudy);

/** Weighs each legal move of a recorded turn or, without a turn, finds each entrant's costliest moves. */
export const analyze = asFunction<AnalyzeOptions, AnalyzeResult>({ run: runAnalysis });
