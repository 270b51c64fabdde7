import { grouped } from '../../core/text/values.js';
import { estimateText, intervalText, PERCENT, PLAIN, SIGNED, valueText } from '../../output/figures.js';
import type { Chart, Exhibits } from '../../output/report/chart.js';
import type { TextTable } from '../../output/table.js';
import { estimateIn } from '../../core/stats/columns.js';
import type { PairingRow, StandingRow } from './tables.js';

export function standingsTable(standings: readonly StandingRow[]): TextTable {
  const rows = standings.map((row) => [
    String(row.rank),
    row.entrant,
    valueText(estimateIn(row, 'elo'), SIGNED),
    intervalText(estimateIn(row, 'elo'), SIGNED),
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

export function tournamentExhibits(found: { standings: StandingRow[]; pairings: PairingRow[] }): Exhibits {
  const { standings, pairings } = found;
  const labels = standings.map(({ entrant }) => entrant);
  const estimates = standings.map((row) => estimateIn(row, 'elo'));
  const ratings: Chart = {
    kind: 'intervals',
    title: 'Ratings',
    note: 'With 95% intervals. Their mean is 0, and a lead of 100 Elo wins 64% of games.',
    labelAxis: 'Entrant',
    labels,
    panels: [{ axis: 'Rating (Elo)', style: SIGNED, reference: 0, estimates }],
  };
  const grid: Chart = {
    kind: 'grid',
    title: 'Head to head',
    note: "The row's win rate against the column, in percent: blue above 50 and orange below. Their intervals are among the figures below.",
    labels,
    cells: pairings
      .filter(({ games }) => games > 0)
      .map(({ entrant, opponent, win_rate }) => ({
        row: labels.indexOf(entrant),
        column: labels.indexOf(opponent),
        rate: win_rate!,
      })),
  };
  return {
    charts: [ratings, grid],
    tables: [standingsTable(standings)],
    details: { 'Every pairing': pairingsTable(pairings) },
  };
}
