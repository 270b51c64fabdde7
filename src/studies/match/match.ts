import type { EntrantInput } from '../../node/entrants/resolve.js';
import { counted } from '../../output/figures.js';
import { csvTable } from '../../output/csv.js';
import type { Batch } from '../../core/chunks/batch.js';
import { entrantWord } from '../../node/chunks/commands.js';
import { optionWords, ruleWords } from '../../output/command-words.js';
import { gamesPerSet, setsFor } from '../../core/chunks/seating.js';
import type { Session } from '../run/session.js';
import type { Tally } from '../../core/chunks/tally.js';
import { checkSeats, ENTRANTS_OPTION, gameText, readCast } from '../input/cast.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Findings, type Plan } from '../run/conduct.js';
import { chanceFindings, CHANCES_OPTION, checkTwoSides, leadVerdict, type ChanceFindings } from './chances.js';
import { matchExhibits, matchTables } from './report.js';
import { scoreRows, seatRows, summaryRow, type ScoreRow, type SeatRow, type SummaryRow } from './tables.js';
import { matchVerdict } from './verdict.js';
import { readOptions, RUN_OPTIONS, type RunOptions } from '../input/options.js';
import { readRules } from '../input/rules-option.js';
import {
  checkTestable,
  readTest,
  SPRT_GAMES,
  SPRT_OPTIONS,
  sprtFindings,
  sprtRule,
  sprtVerdict,
  unmetExpectation,
  unusualRates,
  type SprtFindings,
  type Test,
} from './sprt.js';
import type { Controls, Study, StudyResult } from '../input/study.js';

export interface MatchOptions extends RunOptions {
  /** One a side. The last fills any sides left over, and one alone plays itself. */
  readonly entrants: readonly EntrantInput[];
  /**
   * Two Elo leads for the first entrant, as `[0, 10]` or `'0,10'`. The match stops once a sequential test decides
   * between them, and `games` is a cap: 1,000,000 by default.
   */
  readonly sprt?: string | readonly (number | string)[];
  /** The test's chance of deciding H1 when the lead is the lower bound: 0.05 by default, from 0.0001 to 0.25. */
  readonly alpha?: number | string;
  /** Its chance of deciding H0 when the lead is the upper bound, likewise. */
  readonly beta?: number | string;
  /** The decision to expect of the test. The result's `expectation` says whether it was met; nothing is thrown. */
  readonly expect?: 'H0' | 'H1';
  /** Counts the chance of winning from each score, in a game with two sides. */
  readonly chances?: boolean;
}

/** It has `sprt`, `sprtTrace` and `errorRates` after a sequential test, and `chances` and `comebacks` if asked. */
export interface MatchResult extends StudyResult, Partial<SprtFindings>, Partial<ChanceFindings> {
  readonly summary: SummaryRow[];
  readonly scores: ScoreRow[];
  readonly seats: SeatRow[];
}

const MATCH_OPTIONS = { entrants: ENTRANTS_OPTION, ...RUN_OPTIONS, ...SPRT_OPTIONS, chances: CHANCES_OPTION };

const SPRT_FILES: Plan<MatchResult>['files'] = {
  'sprt.csv': ({ sprt }) => csvTable([sprt!]),
  'sprt-trace.csv': ({ sprtTrace }) => csvTable(sprtTrace!),
};

const CHANCE_FILES: Plan<MatchResult>['files'] = {
  'chances.csv': ({ chances }) => csvTable(chances!),
  'comebacks.csv': ({ comebacks }) => csvTable(comebacks!),
};

function findings(tally: Tally, seed: string, verdict?: string): Findings<MatchResult> {
  const summary = tally.fixture.entrants.map((_, entrant) => summaryRow(tally, entrant));
  const seats = seatRows(tally);
  const chances = tally.fixture.chances ? chanceFindings(tally) : undefined;
  const remark = chances ? `\n${leadVerdict(chances, tally.fixture.rules)}` : '';
  return {
    heading: `${counted(tally.games, 'game')} of ${gameText(tally.fixture.rules)}, seed ${seed}`,
    verdict: (verdict ?? matchVerdict(summary, seats)) + remark,
    summary,
    scores: scoreRows(tally),
    seats,
    ...chances,
  };
}

async function playTest(session: Session, batch: Batch, test: Test): Promise<Findings<MatchResult>> {
  const rule = sprtRule(test);
  const [[tally]] = await session.play([batch], rule);
  const found = sprtFindings(tally, test, rule.state);
  const [first, second] = tally.fixture.entrants;
  return { ...findings(tally, batch.seed, sprtVerdict(found, first.label, second.label)), ...found };
}

async function run(input: unknown, controls: Controls): Promise<MatchResult> {
  const options = readOptions(MATCH_OPTIONS, input);
  const { sprt, games = sprt ? SPRT_GAMES : DEFAULT_GAMES, seed = DEFAULT_SEED, 'first-set': firstSet = 0 } = options;
  const test = readTest(options);
  const rates = unusualRates(test);
  const rules = readRules(options, controls.baseDir);
  if (sprt) checkTestable(options.entrants?.length ?? 0, rules);
  // Left undefined when off, since runs saved without it must still match.
  const chances = options.chances || undefined;
  if (chances) checkTwoSides(rules);
  checkSeats(options.entrants, rules);
  const { entrants, bundles } = await readCast(options.entrants, rules, controls, options);
  const fixture = { rules, entrants, chances };
  const sets = setsFor(games, fixture);
  const totalGames = sets * gamesPerSet(fixture);
  const logs = planLogs(options, [fixture]);
  const plan: Plan<MatchResult> = {
    command: 'match',
    settings: { seed, games: totalGames, firstSet, sprt, ...rates, chances, rules, entrants },
    words: [
      ...entrants.map(entrantWord),
      ...ruleWords(rules),
      ...optionWords('games', totalGames),
      ...(sprt ? optionWords('sprt', sprt.join()) : []),
      ...Object.entries(rates).flatMap(([name, rate]) => optionWords(name, rate)),
      ...(chances ? ['--chances'] : []),
    ],
    bundles,
    totalGames,
    stopsEarly: sprt !== undefined,
    logs,
    files: {
      'summary.csv': ({ summary }) => csvTable(summary),
      'scores.csv': ({ scores }) => csvTable(scores),
      'seats.csv': ({ seats }) => csvTable(seats),
      ...(sprt && SPRT_FILES),
      ...(chances && CHANCE_FILES),
    },
    exhibits: (found) => matchExhibits(found, rules),
    async play(session) {
      const batch = { seed, fixtures: [fixture], firstSet, sets, logs };
      if (test) return playTest(session, batch, test);
      const [[tally]] = await session.play([batch]);
      return findings(tally, seed);
    },
  };
  return conduct(plan, options, controls);
}

export const matchStudy: Study<MatchResult> = {
  name: 'match',
  options: MATCH_OPTIONS,
  run,
  present: matchTables,
  unmet: unmetExpectation,
};
