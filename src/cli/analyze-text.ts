import { grouped } from '../core/text/values.js';
import { counted, estimateText, PERCENT, PLAIN, SIGNED } from '../output/figures.js';
import { printable, renderTable } from '../output/table.js';
import type { AnalyzeResult } from '../studies/analyze/analyze.js';
import type { EntrantAnalysis } from '../studies/analyze/ledger.js';
import type { MoveRow, TurnAnalysis } from '../studies/analyze/turn.js';
import { estimateIn } from '../core/stats/columns.js';
import { areTied, FIGURE_TITLES, figureCells, FIGURES_NOTE, isClose, isSureWin } from './move-figures.js';
import { printableLines } from './terminal.js';

const MEAN_LOSS = { ...PLAIN, decimals: 2 };
const MEAN_CHANCE = { ...PERCENT, decimals: 2 };

const STAGE_WORDS: Record<string, string> = {
  early: 'early: 5 or more tiles',
  middle: 'middle: 3 or 4',
  late: 'late: 1 or 2',
};

function methodText({ policy, samples }: AnalyzeResult): string {
  return `${printable(policy)} plays out ${grouped(samples)} worlds that fit what the seat knew`;
}

/** As in "3", or "3 #2" for the second game of that number. */
function gameName({ game, nth }: Pick<TurnAnalysis, 'game' | 'nth'>): string {
  return nth === undefined ? String(game) : `${game} #${nth}`;
}

function positionText({ game, nth, round, turn, seat, entrant, position }: TurnAnalysis): string {
  const { hand, ends, seats, boneyard, scores } = position;
  const who = entrant === `seat ${seat}` ? entrant : `seat ${seat} (${printable(entrant)})`;
  const rows = seats.map(({ side, tiles, lacks, turns }, index) => [
    ...[index, side, tiles].map(String),
    lacks.join(' '),
    turns.join(' '),
  ]);
  return [
    `Game ${gameName({ game, nth })}, round ${round}, turn ${turn}: ${who} to move`,
    `  Hand:     ${hand.join(' ')}`,
    `  Ends:     ${ends.map(({ number, tile }) => `${number} on ${tile}`).join(', ') || 'none yet'}`,
    ...(boneyard > 0 ? [`  Boneyard: ${counted(boneyard, 'tile')}`] : []),
    `  Scores:   ${scores.join(' to ')}`,
    '',
    renderTable(['seat', 'side', 'tiles', 'lacks', 'turns so far'], rows),
  ].join('\n');
}

function moveCells(row: MoveRow): string[] {
  return [
    row.move,
    ...figureCells(row, row.picked),
    [row.best ? 'best' : row.picked && 'picked', row.played && 'played'].filter(Boolean).join(', '),
  ];
}

function namesOf(moves: MoveRow[], joint: string): string {
  return moves.map(({ move }) => move).join(` ${joint} `);
}

function overturnedVerdict(moves: MoveRow[], picked: MoveRow): string {
  const better = moves.filter((row) => row.win_chance_loss_high! < 0);
  return [
    `Other worlds picked ${picked.move}, so the losses are measured against it, but these show ${namesOf(better, 'and')} to be better.`,
    `${moves[0].move} has the highest chance here. Raise --samples to settle it.`,
  ].join('\n');
}

function bestVerdict([best, ...others]: MoveRow[]): string {
  const subject = best.played ? `The move played, ${best.move},` : best.move;
  if (isSureWin(best)) return `${subject} wins the game.`;
  const rivals = others.filter(isClose);
  if (rivals.length === 0) return `${subject} came out best.`;
  return rivals.some((row) => (row.win_chance_loss! || row.loss!) < 0)
    ? `${subject} is too close to tell from ${namesOf(rivals, 'or')}.`
    : `${subject} came out best, though it is not shown to beat ${namesOf(rivals, 'or')}.`;
}

function choiceVerdict(moves: MoveRow[]): string {
  const [best] = moves;
  if (!best.picked)
    return overturnedVerdict(
      moves,
      moves.find((row) => row.picked)!,
    );
  const played = moves.find((row) => row.played);
  if (!played || played.best) return bestVerdict(moves);
  const figure = areTied(played)
    ? `${estimateText(estimateIn(played, 'loss'), PLAIN)} points`
    : `${estimateText(estimateIn(played, 'win_chance_loss'), PERCENT)} of the games`;
  return !isClose(played)
    ? `The move played, ${played.move}, cost ${figure} against ${best.move}.`
    : `The move played, ${played.move}, is not shown to be worse than ${best.move}: it lost ${figure}.`;
}

function turnBlocks(analysis: TurnAnalysis, result: AnalyzeResult): string[] {
  const { kind, made, seat, moves } = analysis;
  const position = positionText(analysis);
  const [has, is] = made ? ['had', 'was'] : ['has', 'is'];
  if (kind === 'draw' || kind === 'pass')
    return [position, `Seat ${seat} ${has} no legal move, and ${has} to ${kind}.`];
  const method = `${FIGURES_NOTE}\nwhen ${methodText(result)}.`;
  if (kind === 'forced') {
    const margin = estimateText(estimateIn(moves[0], 'margin'), SIGNED);
    const figures = `Its win chance is ${figureCells(moves[0], true)[0]}, and its margin is ${margin}.`;
    return [position, method, `${moves[0].move} ${is} forced: it ${is} the only legal move. ${figures}`];
  }
  const table = renderTable(['move', ...FIGURE_TITLES, ''], moves.map(moveCells));
  return [position, method, table, choiceVerdict(moves)];
}

function entrantCells(row: EntrantAnalysis): string[] {
  const share = row.choices > 0 ? ` (${Math.round((100 * row.best_choices) / row.choices)}%)` : '';
  const counts = [grouped(row.choices), grouped(row.best_choices) + share];
  return [
    row.entrant,
    ...counts,
    estimateText(estimateIn(row, 'mean_win_chance_loss'), MEAN_CHANCE),
    estimateText(estimateIn(row, 'mean_loss'), MEAN_LOSS),
  ];
}

/** A column for each entrant, and a row for each stage in which any of them lost. */
function stagesBlocks(entrants: EntrantAnalysis[]): string[] {
  const rows = entrants[0].stages.flatMap(({ kind }, index) => {
    const parts = entrants.map((entrant) => entrant.stages[index]);
    const cells = parts.map((part) => (part.moves > 0 ? estimateText(estimateIn(part, 'mean_loss'), MEAN_LOSS) : ''));
    return parts.some(({ moves }) => moves > 0) ? [[STAGE_WORDS[kind] ?? kind, ...cells]] : [];
  });
  return rows.length > 0
    ? [renderTable(['those points, by stage', ...entrants.map(({ entrant }) => entrant)], rows)]
    : [];
}

/** What is not a line is a comment, so that the whole block can be pasted into a playbook. */
function linesBlocks({ entrant, choices, best_choices, lines }: EntrantAnalysis): string[] {
  const name = printable(entrant);
  if (choices === best_choices) return [];
  if (lines.length === 0)
    return [`No one line is shown to account for the losses of ${name}. More games may show one.`];
  const rows = lines.flatMap((each) => [
    `  # ${each.habit}: ${estimateText(estimateIn(each, 'mean_loss'), MEAN_LOSS)} points a choice.`,
    `  ${each.line}`,
  ]);
  return [
    [`Playbook lines that best account for the losses of ${name}; capicu tune fits their weights`, ...rows].join('\n'),
  ];
}

function costliestBlocks({ entrant, choices, costliest }: EntrantAnalysis): string[] {
  const name = printable(entrant);
  if (costliest.length === 0)
    return [`${name} ${choices === 0 ? 'had no choice to make' : 'always played the move picked as best'}.`];
  const rows = costliest.map((move) => [
    ...[gameName(move), move.round, move.turn, move.seat].map(String),
    move.played,
    move.best,
    estimateText(estimateIn(move, 'win_chance_loss'), PERCENT),
    estimateText(estimateIn(move, 'loss'), PLAIN),
  ]);
  const table = renderTable(['game', 'round', 'turn', 'seat', 'played', 'best', 'chance lost', 'points lost'], rows);
  const notes = costliest
    .filter(({ best, picked }) => best !== picked)
    .map(
      ({ game, nth, round, turn, picked }) =>
        `In game ${gameName({ game, nth })}, round ${round}, turn ${turn}, the loss is against ${picked}, which other worlds picked.`,
    );
  return [
    [`Costliest moves of ${name}`, table, ...notes].join('\n'),
    costliest.map(({ command }) => `  ${printableLines(command)}`).join('\n'),
  ];
}

function surveyBlocks(result: AnalyzeResult): string[] {
  const { games, entrants } = result;
  return [
    `Choices in ${counted(games, 'game')}. A loss is what a move gives up against the best one, in the chance of\nwinning the game or in the round's points. Each has its 95% interval,\nwhen ${methodText(result)}.`,
    renderTable(
      ['entrant', 'choices', 'best played', 'chance lost a choice', 'points lost a choice'],
      entrants.map(entrantCells),
    ),
    ...stagesBlocks(entrants),
    ...entrants.flatMap(linesBlocks),
    ...entrants.flatMap(costliestBlocks),
  ];
}

/** An analysis for a person to read. */
export function analysisText(result: AnalyzeResult): string {
  const blocks =
    result.turns.length > 0 ? result.turns.flatMap((turn) => turnBlocks(turn, result)) : surveyBlocks(result);
  return `${blocks.join('\n\n')}\n`;
}
