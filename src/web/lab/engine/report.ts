// What the page shows of a run. The rows, the verdicts and the CSV come from the commands' own code.
import { gamesPerSet } from '../../../core/chunks/seating.js';
import type { Tally } from '../../../core/chunks/tally.js';
import { sourcesOf } from '../../../core/rules/prices.js';
import { estimateIn } from '../../../core/stats/columns.js';
import type { Estimate } from '../../../core/stats/intervals.js';
import type { Seen } from '../../../core/worth/choices.js';
import type { Example } from '../../../core/worth/example.js';
import { liveLines } from '../../../core/worth/lines.js';
import { worthRows, type Finding } from '../../../core/worth/rows.js';
import { adviseCommand, commandLine, optionWords, ruleWords } from '../../../output/command-words.js';
import { csvTable } from '../../../output/csv.js';
import { intervalText, PERCENT, PLAIN, POINTS, SIGNED, valueText, type Style } from '../../../output/figures.js';
import { seatRows, summaryRow } from '../../../studies/match/tables.js';
import { matchVerdict } from '../../../studies/match/verdict.js';
import { worthVerdict } from '../../../studies/worth/report.js';
import { ITSELF } from '../work.js';
import type { Trial } from './question.js';

/** An estimate, with its words. */
export interface Figure extends Estimate {
  readonly text: string;
  readonly interval: string;
}

interface Told {
  readonly games: number;
  readonly plannedGames: number;
  /** It plays just the games that were played. */
  readonly command: string;
  readonly notes: readonly string[];
  readonly verdict: string;
  /** Missing until it is the command's. */
  readonly csv?: { readonly name: string; readonly text: string };
}

export interface MatchReport extends Told {
  readonly study: 'match';
  readonly winRate: Figure;
  readonly even: number;
  readonly labels: readonly string[];
  /** With a figure for each entrant. */
  readonly rows: readonly { readonly name: string; readonly figures: readonly Figure[] }[];
}

export interface LineReport {
  readonly name: string;
  readonly adds: Figure;
  readonly changesMove: Figure;
  readonly finding: Finding;
  readonly example?: Example;
}

export interface WorthReport extends Told {
  readonly study: 'worth';
  readonly lines: readonly LineReport[];
}

export type Report = MatchReport | WorthReport;

function figure(estimate: Estimate, style: Style): Figure {
  return { ...estimate, text: valueText(estimate, style), interval: intervalText(estimate, style) };
}

function commandOf({ question: { study, opponent }, batch }: Trial, { fixture, games }: Tally): string {
  const [subject, other] = fixture.entrants.map(({ spec }) => spec);
  const against = study === 'match' ? [other] : opponent === ITSELF ? [] : optionWords('against', other);
  const options = [...ruleWords(fixture.rules), ...optionWords('games', games), ...optionWords('seed', batch.seed)];
  return commandLine([study, subject, ...against, ...options]);
}

function matchReport(
  { question }: Trial,
  tally: Tally,
): Omit<MatchReport, 'games' | 'plannedGames' | 'command' | 'notes'> {
  const summary = tally.fixture.entrants.map((_, entrant) => summaryRow(tally, entrant));
  const row = (name: string, column: string, style: Style): MatchReport['rows'][number] => ({
    name,
    figures: summary.map((each) => figure(estimateIn(each, column as 'win_rate'), style)),
  });
  const sources = sourcesOf(tally.fixture.rules).filter(({ name }) => summary.some((each) => each[`points_${name}`]));
  return {
    study: 'match',
    winRate: figure(estimateIn(summary[0], 'win_rate'), PERCENT),
    even: summary[0].even_win_rate,
    labels: [question.name, question.opponent === ITSELF ? 'itself' : question.opponent],
    rows: [
      row('Games won', 'win_rate', PERCENT),
      row('Rounds won', 'round_win_rate', PERCENT),
      row('Rounds a game', 'rounds_per_game', PLAIN),
      row('Final score', 'mean_score', PLAIN),
      row('Final margin', 'mean_margin', SIGNED),
      ...sources.map(({ name }) => row(`Points: ${name.replaceAll('_', ' ')}`, `points_${name}`, PLAIN)),
    ],
    verdict: matchVerdict(summary, seatRows(tally)),
    csv: { name: 'summary.csv', text: csvTable(summary) },
  };
}

function worthReport(
  { lines }: Trial,
  tallies: readonly Tally[],
  sample?: readonly Seen[],
): Pick<WorthReport, 'study' | 'lines' | 'verdict' | 'csv'> {
  const [{ fixture }] = tallies;
  const rows = worthRows(lines, tallies, sample, (position) => adviseCommand(position, fixture.rules));
  const sampledGames = gamesPerSet(fixture) * Number(sample?.[0].changes.sets ?? 0);
  const live = liveLines(lines);
  return {
    study: 'worth',
    lines: rows.map((row, place) => ({
      name: row.line,
      adds: figure(estimateIn(row, 'win_rate_change'), POINTS),
      changesMove: figure(estimateIn(row, 'changes_rate'), PERCENT),
      finding: row.finding,
      example: sample?.[live.indexOf(lines[place])]?.example,
    })),
    verdict: worthVerdict({ lines: rows }, fixture.entrants[0].label, sampledGames),
    csv: sample && { name: 'worth.csv', text: csvTable(rows) },
  };
}

export function reportOf(trial: Trial, tallies: readonly Tally[], notes: string[], sample?: readonly Seen[]): Report {
  const [whole] = tallies;
  return {
    ...(trial.question.study === 'match' ? matchReport(trial, whole) : worthReport(trial, tallies, sample)),
    games: whole.games,
    plannedGames: trial.batch.sets * gamesPerSet(whole.fixture),
    command: commandOf(trial, whole),
    notes,
  };
}
