import { messageOf } from '../text/errors.js';
import { commentFault, parseJson } from '../text/json.js';

/** The JSON that begins on a line, counted from 1: a record or a list of them, or else why its text cannot be read. */
export type Piece = { readonly line: number } & (
  { readonly value: unknown } | { readonly error: string; readonly text: string }
);

export function parsePiece(text: string, line: number): Piece {
  try {
    return { line, value: parseJson(text) };
  } catch (error) {
    const reason = messageOf(error).replace(/[\p{Cc}\s]+/gu, ' ');
    const fault = commentFault(text, line) ?? `This is not JSON (${reason}). A records file has one game a line.`;
    return { line, text, error: fault };
  }
}

/** How many more brackets a line of JSON opens than it closes. */
function bracketsOpened(line: string): number {
  let opened = 0;
  let inString = false;
  for (let at = 0; at < line.length; at++) {
    const character = line[at];
    if (character === '"') inString = !inString;
    else if (inString) at += +(character === '\\');
    else opened += +(character === '{' || character === '[') - +(character === '}' || character === ']');
  }
  return opened;
}

/** Cuts a records file into pieces, a line at a time. A piece runs on until its brackets close, so it may be pretty-printed. */
export class Splitter {
  /** The piece that is still open. */
  text = '';
  private line = 0;
  #linesRead = 0;
  #depth = 0;

  /** The pieces that the next line brings to an end. */
  take(next: string): Piece[] {
    // A whole record on a line of its own shows that the one before was cut short.
    const pieces = next.startsWith('{"format"') && this.text.startsWith('{') ? this.end() : [];
    this.#linesRead++;
    if (this.text === '') {
      const last = next.trimEnd().at(-1);
      if (last === undefined) return pieces;
      this.line = this.#linesRead;
      // Most lines are a whole record, and parsing one is quicker than counting its brackets.
      const whole = (last === '}' || last === ']') && parsePiece(next, this.line);
      if (whole && 'value' in whole) return [...pieces, whole];
    }
    this.text += `${next}\n`;
    this.#depth += bracketsOpened(next);
    return this.#depth > 0 ? pieces : [...pieces, ...this.end()];
  }

  /** The open piece, if there is one, as it stands. */
  end(): Piece[] {
    const { text, line } = this;
    this.text = '';
    this.#depth = 0;
    return text === '' ? [] : [parsePiece(text, line)];
  }
}
