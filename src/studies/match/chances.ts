import { InputError } from '../../core/text/errors.js';
import { grouped, readBoolean } from '../../core/text/values.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import { estimateIn, withInterval, type WithInterval } from '../../core/stats/columns.js';
import { estimateRate } from '../../core/stats/intervals.js';
import type { Tally } from '../../core/chunks/tally.js';
import { estimateText, listed, PERCENT } from '../../output/figures.js';
import type { Chart } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import type { Option } from '../input/options.js';

/** The share of the target that the verdict takes as a sizeable lead: 200 of 500. */
const TELLING_LEAD = 0.4;

/** A row of chances.csv: the rounds that began with the scores in these bands, and the share whose game was won. */
export interface ChanceRow extends WithInterval<'win_rate'> {
  entrant: string;
  own_from: number;
  own_to: number;
  other_from: number;
  other_to: number;
  rounds: number;
}

/** A row of comebacks.csv: the games in which the entrant began some round at least `behind` points behind. */
export interface ComebackRow extends WithInterval<'win_rate'> {
  entrant: string;
  behind: number;
  games: number;
}

export interface ChanceFindings {
  readonly chances: ChanceRow[];
  readonly comebacks: ComebackRow[];
}

export const CHANCES_OPTION: Option<boolean> = {
  help: 'Write chances.csv and comebacks.csv: the chance of winning from each score (two sides)',
  read: readBoolean,
};

export function checkTwoSides(rules: Rules): void {
  const sides = sideCount(rules);
  if (sides === 2) return;
  throw new InputError(
    `chances needs a game with two sides, and this has ${sides}. Set players=2, or leave chances out.`,
    ['chances'],
  );
}

export function chanceFindings(tally: Tally): ChanceFindings {
  const { entrants, rules } = tally.fixture;
  const { chanceWidth: width, chanceBands } = tally.layout;
  const bands = Array.from({ length: chanceBands }, (_, band) => band);
  const lastOf = (band: number): number => Math.min((band + 1) * width, rules.target) - 1;
  const chances = entrants.flatMap(({ label }, entrant) =>
    bands.flatMap((own) =>
      bands.map((other) => {
        const sums = tally.fromScores(entrant, own, other);
        return {
          entrant: label,
          own_from: own * width,
          own_to: lastOf(own),
          other_from: other * width,
          other_to: lastOf(other),
          rounds: Number(sums.y),
          ...withInterval('win_rate', estimateRate(sums)),
        };
      }),
    ),
  );
  const comebacks = entrants.flatMap(({ label }, entrant) =>
    bands.map((band) => {
      const sums = tally.fromBehind(entrant, band);
      const rate = withInterval('win_rate', estimateRate(sums));
      return { entrant: label, behind: band * width, games: Number(sums.y), ...rate };
    }),
  );
  return { chances: chances.filter(({ rounds }) => rounds > 0), comebacks };
}

function playedFromBehind(comebacks: readonly ComebackRow[]): ComebackRow[] {
  return comebacks.filter(({ behind, games }) => behind > 0 && games > 0);
}

/** How safe a lead is. */
export function leadVerdict({ comebacks }: ChanceFindings, { target }: Rules): string {
  const distance = ({ behind }: ComebackRow): number => Math.abs(behind - TELLING_LEAD * target);
  const played = playedFromBehind(comebacks);
  const nearest = played.toSorted((a, b) => distance(a) - distance(b)).at(0);
  if (!nearest) return 'No round began with a side far behind, so these games cannot say how safe a lead is.';
  const rates = played
    .filter(({ behind }) => behind === nearest.behind)
    .map((row) => `${row.entrant} comes back to win ${estimateText(estimateIn(row, 'win_rate'), PERCENT)} of games`);
  return `How safe is a lead? After beginning a round ${grouped(nearest.behind)} or more behind, ${listed(rates)}.`;
}

/** One table, or none if nobody was ever behind. */
export function comebackTables(comebacks: readonly ComebackRow[]): TextTable[] {
  const rows = playedFromBehind(comebacks).map((row) => [
    row.entrant,
    grouped(row.behind),
    grouped(row.games),
    estimateText(estimateIn(row, 'win_rate'), PERCENT),
  ]);
  return rows.length === 0 ? [] : [{ header: ['entrant', 'behind by at least', 'games', 'still won'], rows }];
}

/** A heat map for each entrant. */
export function chanceCharts({ chances, comebacks }: ChanceFindings): Chart[] {
  return [...new Set(chances.map(({ entrant }) => entrant))].map((label) => ({
    kind: 'heat',
    title: `Chance of winning by score: ${label}`,
    note:
      'Games won (%), by the scores as a round begins. Each band is named by its lowest score. ' +
      'A figure in brackets has an interval over 20 points wide; chances.csv has every interval.',
    rowAxis: 'Own score',
    columnAxis: "The other side's score",
    bands: comebacks.filter(({ entrant }) => entrant === label).map(({ behind }) => behind),
    cells: chances
      .filter(({ entrant }) => entrant === label)
      .map((row) => ({
        row: row.own_from,
        column: row.other_from,
        rate: row.win_rate!,
        isRough: row.win_rate_high! - row.win_rate_low! > 0.2,
      })),
  }));
}
