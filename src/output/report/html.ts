// Text and tables as HTML that breaks only between words.
import { isNumeric, printable, type TextTable } from '../table.js';
import { columnsOf, LETTER, wordsOf } from './lettering.js';

// In pixels, as the page's style has them.
const TABLE_FONT = 14;
const CELL_PADDING = 24;
const NARROW_PAGE = 358;
const WIDE_PAGE = 928;
/** Stops, spaces and brackets make a figure narrower than as many letters. */
const FIGURE_SHARE = 0.85;

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Text whose lines may end after a separator, as in a strategy's parameters, but not at a hyphen. */
export function prose(text: string): string {
  const words = wordsOf(text).map((word) => escaped(word).replace(/^\S*-\S*/, '<span class="word">$&</span>'));
  return words.join('<wbr>').replaceAll(' <wbr>', ' ');
}

/** A figure's value, and its interval if it has one. */
const partsOf = (figure: string): string[] => figure.split(/ (?=\()/);

function widest(texts: string[]): number {
  return TABLE_FONT * LETTER * texts.reduce((most, text) => Math.max(most, columnsOf(text)), 0);
}

/** Which page the table is too wide for. A tight one fits the wide page with each interval under its value. */
function fitOf(header: string[], columns: string[][], figures: boolean[]): string {
  const leastWidth = (unbroken: (figure: string) => string[]): number =>
    columns.reduce((sum, cells, column) => {
      const body = figures[column] ? FIGURE_SHARE * widest(cells.flatMap(unbroken)) : widest(cells.flatMap(wordsOf));
      return sum + CELL_PADDING + Math.max(widest(wordsOf(header[column])), body);
    }, 0);
  const width = leastWidth((figure) => [figure]);
  if (width <= NARROW_PAGE) return 'fits';
  if (width <= WIDE_PAGE) return 'over-narrow';
  return leastWidth(partsOf) <= WIDE_PAGE ? 'over-narrow tight' : 'over-wide';
}

function figureHtml(figure: string): string {
  return partsOf(figure)
    .map((part) => `<span class="word">${escaped(part)}</span>`)
    .join(' ');
}

/** A table whose class says which page it is too wide for, and whose cells carry their columns' names for that case. */
export function tableHtml({ header, rows }: TextTable): string {
  const columns = header.map((_, column) => rows.map((row) => row[column]));
  const figures = columns.map(isNumeric);
  const fit = fitOf(header, columns, figures);
  const kinds = figures.map((isFigures, column) => (isFigures ? 'figure' : column < 2 ? 'name' : 'text'));
  const head = header.map((name, column) => `<th class="${kinds[column]}">${prose(name)}</th>`).join('');
  const cellHtml = (cell: string, column: number): string => {
    const content = cell && `<span>${figures[column] ? figureHtml(cell) : prose(cell)}</span>`;
    return `<td class="${kinds[column]}" data-name="${escaped(header[column])}">${content}</td>`;
  };
  const body = rows.map((cells) => `<tr>${cells.map(cellHtml).join('')}</tr>`).join('\n');
  return `<table class="${fit}"><thead><tr>${head}</tr></thead><tbody>\n${body}\n</tbody></table>`;
}
