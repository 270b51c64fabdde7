import { grouped } from '../../core/text/values.js';
import { estimateText, intervalText, PERCENT, PLAIN, SIGNED, valueText } from '../../output/figures.js';
import type { Chart, Exhibits } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import { estimateIn } from '../../core/stats/columns.js';
import type { PairingRow, StandingRow } from './tables.js';

interface Found {
  readonly standings: readonly StandingRow[];
  readonly pairings: readonly PairingRow[];
  readonly anchor?: string;
}

export function standingsTable({ standings, anchor }: Found): TextTable {
  const rows = standings.map((row) => [
    String(row.rank),
    row.entrant,
    valueText(estimateIn(row, 'elo'), SIGNED),
    row.entrant === anchor ? 'anchor' : intervalText(estimateIn(row, 'elo'), SIGNED),
    estimateText(estimateIn(row, 'lead'), PLAIN),
    grouped(row.games),
    estimateText(estimateIn(row, 'win_rate'), PERCENT),
  ]);
  return { header: ['rank', 'entrant', 'Elo', '95% interval', 'lead over next', 'games', 'win rate'], rows };
}

function pairingsTable(pairings: readonly PairingRow[]): TextTable {
  const rows = pairings.map((row) => [
    row.entrant,
    row.opponent,
    estimateText(estimateIn(row, 'win_rate'), PERCENT),
    estimateText(estimateIn(row, 'round_win_rate'), PERCENT),
  ]);
  return { header: ['entrant', 'opponent', 'win rate', 'rounds won'], rows };
}

export function tournamentExhibits(found: Found): Exhibits {
  const { standings, pairings, anchor } = found;
  const [origin, axis] =
    anchor === undefined
      ? ['Their mean is 0', 'Rating (Elo)']
      : [`Each is the difference from ${anchor}`, `Elo above ${anchor}`];
  const labels = standings.map(({ entrant }) => entrant);
  const estimates = standings.map((row) => estimateIn(row, 'elo'));
  const ratings: Chart = {
    kind: 'intervals',
    title: 'Ratings',
    note: `With 95% intervals. ${origin}, and a lead of 100 Elo wins 64% of games.`,
    labelAxis: 'Entrant',
    labels,
    panels: [{ axis, style: SIGNED, reference: 0, estimates }],
  };
  const grid: Chart = {
    kind: 'grid',
    title: 'Head to head',
    note: "The row's win rate against the column, in percent: blue above 50 and orange below. Their intervals are among the figures below.",
    labels,
    cells: pairings
      .filter(({ entrant, opponent }) => labels.includes(entrant) && labels.includes(opponent))
      .map(({ entrant, opponent, win_rate }) => ({
        row: labels.indexOf(entrant),
        column: labels.indexOf(opponent),
        rate: win_rate!,
      })),
  };
  return {
    charts: [ratings, grid],
    tables: [standingsTable(found)],
    details: { 'Every pairing': pairingsTable(pairings) },
  };
}
