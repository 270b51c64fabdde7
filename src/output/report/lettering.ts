// How wide text is, and where it may break, reckoned without a font so that every machine draws the same.
import stringWidth from 'string-width';
import { printable } from '../table.js';

/** The width of an ordinary letter, as a share of the font's size. */
export const LETTER = 0.56;
const LABEL_COLUMNS = 32;
const LABEL_LINES = 5;

/** The width of `text` in ordinary letters. */
export function columnsOf(text: string): number {
  const broadLetters = text.match(/[\p{Lu}mw%@&]/gu)?.length ?? 0;
  // The library takes long over each letter, and most text has only those of one column.
  return text.replace(/[^ -~]+/g, (others) => ' '.repeat(stringWidth(others))).length + 0.54 * broadLetters;
}

/** The pieces that a line may end after: at a space, or at a separator that is no part of a number. */
export function wordsOf(text: string): string[] {
  return printable(text).split(/(?<= )|(?<=[,:+/])(?![\d ])/);
}

/** `text` in up to `most` lines of up to `columns`. Only a word that is longer than a line is broken. */
export function wrapped(text: string, columns = LABEL_COLUMNS, most = LABEL_LINES): string[] {
  const lines = [''];
  for (const word of wordsOf(text)) {
    for (const piece of columnsOf(word.trimEnd()) > columns ? [...word] : [word]) {
      if (columnsOf((lines.at(-1) + piece).trimEnd()) > columns) lines.push('');
      lines[lines.length - 1] += piece;
    }
  }
  // Similar labels tend to differ at their ends, so it is the middle that goes.
  if (lines.length > most) lines.splice(2, lines.length - most + 1, '…');
  return lines.map((line) => line.trim());
}
