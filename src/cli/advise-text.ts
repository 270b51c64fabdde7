import type { Advice, TileChance } from '../core/game/advice.js';
import { estimateIn } from '../core/stats/columns.js';
import { grouped } from '../core/text/values.js';
import { counted, estimateText, listed, PERCENT, PLAIN } from '../output/figures.js';
import { printable, renderTable } from '../output/table.js';
import type { AdviseResult } from '../studies/advise/advise.js';
import { areTied, FIGURE_TITLES, figureCells, FIGURES_NOTE, isClose, isSureWin } from './move-figures.js';

function seatLabel(seat: number, { rules }: AdviseResult): string {
  if (seat === 0) return 'you';
  const role = rules.teams && seat === 2 ? ' (partner)' : seat === 1 ? ' (next)' : '';
  return `seat ${seat}${role}`;
}

function positionText(result: AdviseResult): string {
  const { hand, ends, seats, boneyard, scores } = result.position;
  const rows = seats.map(({ tiles, lacks, turns }, seat) => [
    seatLabel(seat, result),
    String(tiles),
    seat === 0 ? '' : lacks.join(' '),
    turns.join(' '),
  ]);
  return [
    `Round ${result.round} of ${result.rules.preset}${result.bonus > 0 ? `, for a round bonus of ${result.bonus}` : ''}`,
    `  Hand:     ${hand.join(' ')}`,
    `  Ends:     ${ends.map(({ number, tile }) => `${number} on ${tile}`).join(', ') || 'none yet'}`,
    ...(boneyard > 0 ? [`  Boneyard: ${counted(boneyard, 'tile')}`] : []),
    `  Scores:   ${scores.join(' to ')}, yours first`,
    '',
    renderTable(['', 'tiles', 'lacks', 'turns so far'], rows),
  ].join('\n');
}

function verdict({ best, moves }: Advice): string {
  if (moves[0].margin === null) return `You have no tile to play, so you must ${best}.`;
  if (moves.length === 1) return `Play ${best}: it is your only move.`;
  if (isSureWin(moves[0])) return `Play ${best}: it wins the game.`;
  const close = moves.slice(1).filter(isClose);
  if (close.length > 0)
    return `Play ${best}, though it is too close to call against ${listed(close.map(({ move }) => move))}.`;
  const next = moves[1];
  return areTied(next)
    ? `Play ${best}. The chances tie, and it is worth ${estimateText(estimateIn(next, 'loss'), PLAIN)} points more than ${next.move}.`
    : `Play ${best}. It wins ${estimateText(estimateIn(next, 'win_chance_loss'), PERCENT)} more of the games than ${next.move}.`;
}

function movesBlocks({ moves, policy, samples }: Advice): string[] {
  if (moves[0].margin === null) return [];
  return [
    renderTable(
      ['move', ...FIGURE_TITLES],
      moves.map((row, rank) => [row.move, ...figureCells(row, rank === 0)]),
    ),
    `${FIGURES_NOTE}\nas ${printable(policy)} plays out ${grouped(samples)} deals that fit what you know.`,
  ];
}

function chanceText({ chance, chance_low, chance_high }: TileChance): string {
  if (chance === 0) return '-';
  return `${Math.round(100 * chance!)}% (${Math.floor(100 * chance_low!)} to ${Math.ceil(100 * chance_high!)})`;
}

function holdsBlocks(result: AdviseResult): string[] {
  const { holds, boneyard, samples } = result.advice;
  const columns = result.position.seats.slice(1).map((_, place) => ({
    title: seatLabel(place + 1, result),
    chances: holds.filter(({ seat }) => seat === place + 1) as TileChance[],
  }));
  if (boneyard.length > 0) columns.push({ title: 'boneyard', chances: boneyard });
  const rows = columns[0].chances.map(({ tile }, row) => [
    tile,
    ...columns.map(({ chances }) => chanceText(chances[row])),
  ]);
  return [
    renderTable(['who holds', ...columns.map(({ title }) => title)], rows),
    `Shares of ${grouped(samples)} deals, with 95% intervals; a dash is none of them. Every deal that fits\n` +
      'the lead, the passes and the draws counts alike: nothing is read into which tiles the others chose.',
  ];
}

/** Advice for a player to read. The verdict is last, where a terminal leaves it in sight. */
export function adviceText(result: AdviseResult): string {
  return [positionText(result), ...holdsBlocks(result), ...movesBlocks(result.advice), verdict(result.advice)].join(
    '\n\n',
  );
}
