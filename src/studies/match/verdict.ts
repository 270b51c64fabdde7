import { estimateText, intervalText, listed, PERCENT, PLAIN, valueText } from '../../output/figures.js';
import { estimateIn } from '../../core/stats/columns.js';
import type { SeatRow, SummaryRow } from './tables.js';

/** Who is ahead, or that the games cannot tell. One entrant is ahead of another when their intervals are apart. */
export function matchVerdict(summary: readonly SummaryRow[], seats: readonly SeatRow[]): string {
  if (summary.length === 1) {
    const opener = estimateText(estimateIn(seats[0], 'win_rate'), PERCENT);
    const length = estimateText(estimateIn(summary[0], 'rounds_per_game'), PLAIN);
    return `When ${summary[0].entrant} plays itself, a game lasts ${length} rounds, and the side that opens it wins ${opener}.`;
  }
  const [leader, ...others] = summary.toSorted((a, b) => b.win_rate! - a.win_rate!);
  const rate = estimateIn(leader, 'win_rate');
  const even = valueText({ value: leader.even_win_rate, low: null, high: null }, PERCENT);
  const figure = `${valueText(rate, PERCENT)} of its games (95% interval ${intervalText(rate, PERCENT)}; even is ${even})`;
  const close = others.filter((other) => other.win_rate_high! >= leader.win_rate_low!);
  if (close.length === 0) return `${leader.entrant} is ahead: it wins ${figure}.`;
  const names = listed([leader, ...close].map(({ entrant }) => entrant));
  return `These games cannot tell ${names} apart: ${leader.entrant} wins ${figure}.`;
}
