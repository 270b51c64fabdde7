// Text and tables as HTML that breaks only between words.
import { isNumeric, printable, type TextTable } from '../table.js';
import { columnsOf, LETTER, wordsOf } from './lettering.js';

// In pixels, as the page's style has them.
const TABLE_FONT = 14;
const CELL_PADDING = 24;
const NARROW_PAGE = 358;
const WIDE_PAGE = 928;

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Text whose lines may end after a separator, as in a strategy's parameters, but not at a hyphen. */
export function prose(text: string): string {
  const words = wordsOf(text).map((word) => escaped(word).replace(/^\S*-\S*/, '<span class="word">$&</span>'));
  return words.join('<wbr>').replaceAll(' <wbr>', ' ');
}

/** The least width of a column in which no word breaks, and no figure leaves its interval. */
function leastWidth(name: string, cells: string[], isFigures: boolean): number {
  const unbroken = [...wordsOf(name), ...(isFigures ? cells : cells.flatMap(wordsOf))];
  return CELL_PADDING + TABLE_FONT * LETTER * unbroken.reduce((most, text) => Math.max(most, columnsOf(text)), 0);
}

/** A table whose class says which page it is too wide for, and whose cells carry their columns' names for that case. */
export function tableHtml({ header, rows }: TextTable): string {
  const columns = header.map((_, column) => rows.map((row) => row[column]));
  const figures = columns.map(isNumeric);
  const width = header.reduce((sum, name, column) => sum + leastWidth(name, columns[column], figures[column]), 0);
  const fit = width > WIDE_PAGE ? 'over-wide' : width > NARROW_PAGE ? 'over-narrow' : 'fits';
  const kinds = figures.map((isFigures, column) => (isFigures ? 'figure' : column < 2 ? 'name' : 'text'));
  const head = header.map((name, column) => `<th class="${kinds[column]}">${prose(name)}</th>`).join('');
  const cellHtml = (cell: string, column: number): string => {
    const content = cell && `<span>${figures[column] ? escaped(cell) : prose(cell)}</span>`;
    return `<td class="${kinds[column]}" data-name="${escaped(header[column])}">${content}</td>`;
  };
  const body = rows.map((cells) => `<tr>${cells.map(cellHtml).join('')}</tr>`).join('\n');
  return `<table class="${fit}"><thead><tr>${head}</tr></thead><tbody>\n${body}\n</tbody></table>`;
}
