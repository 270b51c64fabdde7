import type { EntrantInput } from '../entrants/resolve.js';
import { grouped } from '../input/values.js';
import { counted, estimateText, intervalText, PERCENT, SIGNED, valueText } from '../output/figures.js';
import { csvTable } from '../records/csv.js';
import { gamesPerSet, setsFor } from '../runner/seating.js';
import type { Tally } from '../runner/tally.js';
import { checkSeats, ENTRANTS_OPTION, gameText, readCast } from './cast.js';
import { estimateIn } from './columns.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Findings, type Plan } from './conduct.js';
import { scoreRows, seatRows, summaryRow, type ScoreRow, type SeatRow, type SummaryRow } from './match-tables.js';
import { matchVerdict } from './match-verdict.js';
import { readOptions, RUN_OPTIONS, type RunOptions } from './options.js';
import { readRules } from './rules-option.js';
import type { Controls, Study, StudyResult, TextTable } from './study.js';

export interface MatchOptions extends RunOptions {
  /** One a side. The last fills any sides left over, and one alone plays itself. */
  readonly entrants: readonly EntrantInput[];
}

export interface MatchResult extends StudyResult {
  readonly summary: SummaryRow[];
  readonly scores: ScoreRow[];
  readonly seats: SeatRow[];
}

const MATCH_OPTIONS = { entrants: ENTRANTS_OPTION, ...RUN_OPTIONS };

function findings(tally: Tally, seed: string): Findings<MatchResult> {
  const summary = tally.fixture.entrants.map((_, entrant) => summaryRow(tally, entrant));
  const seats = seatRows(tally);
  return {
    heading: `${counted(tally.games, 'game')} of ${gameText(tally.fixture.rules)}, seed ${seed}`,
    verdict: matchVerdict(summary, seats),
    summary,
    scores: scoreRows(tally),
    seats,
  };
}

async function run(input: unknown, controls: Controls): Promise<MatchResult> {
  const options = readOptions(MATCH_OPTIONS, input);
  const { games = DEFAULT_GAMES, seed = DEFAULT_SEED, 'first-set': firstSet = 0 } = options;
  const rules = readRules(options, controls.baseDir);
  checkSeats(options.entrants?.length ?? 0, rules);
  const { entrants, bundles } = await readCast(options.entrants, rules, controls);
  const fixture = { rules, entrants };
  const sets = setsFor(games, fixture);
  const totalGames = sets * gamesPerSet(fixture);
  const logs = planLogs(options, [fixture]);
  const plan: Plan<MatchResult> = {
    command: 'match',
    settings: { seed, games: totalGames, firstSet, rules, entrants },
    bundles,
    totalGames,
    logs,
    files: {
      'summary.csv': ({ summary }) => csvTable(summary),
      'scores.csv': ({ scores }) => csvTable(scores),
      'seats.csv': ({ seats }) => csvTable(seats),
    },
    async play(session) {
      const [[tally]] = await session.play([{ seed, fixtures: [fixture], firstSet, sets, logs }]);
      return findings(tally, seed);
    },
  };
  return conduct(plan, options, controls);
}

function present({ summary }: MatchResult): TextTable[] {
  const rows = summary.map((row) => [
    row.entrant,
    grouped(row.wins),
    valueText(estimateIn(row, 'win_rate'), PERCENT),
    intervalText(estimateIn(row, 'win_rate'), PERCENT),
    estimateText(estimateIn(row, 'mean_margin'), SIGNED),
    estimateText(estimateIn(row, 'round_win_rate'), PERCENT),
  ]);
  return [{ header: ['entrant', 'wins', 'win rate', '95% interval', 'mean margin', 'rounds won'], rows }];
}

export const matchStudy: Study<MatchResult> = { name: 'match', options: MATCH_OPTIONS, run, present };
