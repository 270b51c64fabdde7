import { MAX_LINE_LENGTH } from '../language/read-line.js';
import { InputError, shown } from '../text/errors.js';
import { nearestName } from '../text/names.js';
import { grouped } from '../text/values.js';
import { readWeightedLine, type WeightedLine } from './line.js';

export const MAX_LINES = 256;
export const MAX_PLAYBOOK_LENGTH = 1_000_000;

/** Where something starts in a playbook's text. Both count from 1. */
export interface Place {
  readonly row: number;
  readonly column: number;
}

/** A playbook's text, as data. */
export interface Playbook {
  readonly lines: readonly (WeightedLine & Pick<Place, 'row'>)[];
  /** An entrant as it was typed, which is still to be looked up. */
  readonly base?: Place & { readonly entrant: string };
}

/** A line that is named base has a weight after it. */
const BASE = /^(\s*base(?![\p{L}\d_-])\s*(?![\s=:]*[=:]\s*[-+\u2010-\u2014\u2212]?\s*\d)[=:]?\s*)(.*)$/isu;

/** A playbook that was copied from a page may bring these along. */
const FENCE = /^\s*(```|~~~)[\w`~ ]*$/;
export const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]/g;
const QUOTED = /^["'\u2018\u201c](.+)["'\u2019\u201d]$/s;

/** Marks of text that is no line at all, which the grammar would only stumble over. */
const STRAYS: readonly (readonly [mark: RegExp, cause: string])[] = [
  [/\/[/*]|^(--|;)/, 'a comment starts with #.'],
  [/;/, 'each line stands by itself, with no ; after it.'],
  [/^(for each|if|times|and|or)\s+[^\s=:]/i, 'a line cannot go on from the one above. Join the two.'],
];

/** The error's `path` is its row and its column, for an editor. */
export function playbookFault(file: string | undefined, { row, column }: Place, cause: string): InputError {
  const place = file === undefined ? `In the playbook's line ${row}, at column ${column}` : `${file}:${row}:${column}`;
  return new InputError(`${place}: ${cause}`, [row, column]);
}

export function rowsOf(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r\n|[\r\n]/);
}

/** `file` names it in messages. */
export function parsePlaybook(text: string, file?: string): Playbook {
  if (text.length > MAX_PLAYBOOK_LENGTH) {
    throw new InputError(
      `${file ?? 'The playbook'} is longer than the limit of ${grouped(MAX_PLAYBOOK_LENGTH)} characters.`,
    );
  }
  if (/^\{\\rtf|\0/.test(text)) {
    throw playbookFault(file, { row: 1, column: 1 }, 'this is not plain text. Save it as plain text, in UTF-8.');
  }
  const lines: Playbook['lines'][number][] = [];
  let base: Playbook['base'];
  for (const [index, typed] of rowsOf(text).entries()) {
    const row = index + 1;
    const faultAt = (column: number, cause: string): InputError => playbookFault(file, { row, column }, cause);
    const code = typed.split('#', 1)[0].replace(INVISIBLE, '').trimEnd();
    const start = code.search(/\S/) + 1;
    if (start === 0 || FENCE.test(code)) continue;
    if (code.trim().length > MAX_LINE_LENGTH) {
      throw faultAt(start + MAX_LINE_LENGTH, `a line takes at most ${MAX_LINE_LENGTH} characters. Split it into two.`);
    }
    const [, word, entrant] = BASE.exec(code) ?? [];
    if (word !== undefined) {
      if (base) throw faultAt(start, `a playbook has one base, and line ${base.row} gives it. Keep one.`);
      if (entrant === '') throw faultAt(word.length + 1, 'base needs a bot after it, such as "base heuristic".');
      base = { entrant: entrant.replace(QUOTED, '$1'), row, column: word.length + 1 };
      continue;
    }
    if (lines.length === MAX_LINES) throw faultAt(start, `a playbook has at most ${MAX_LINES} lines. Remove some.`);
    const [mark, cause] = STRAYS.find(([each]) => each.test(code.trim())) ?? [];
    if (mark) throw faultAt(start + code.trim().search(mark), cause!);
    const [, first] = /^\s*(\p{L}+)\s+[\p{L}.][^\s=]*(:\S+)?$/u.exec(code) ?? [];
    if (first && nearestName(first, ['base'])) throw faultAt(start, `unknown word ${shown(first)}. Did you mean base?`);
    const line = readWeightedLine(code, faultAt);
    const twin = lines.find(({ name }) => name === line.name);
    if (twin) throw faultAt(start, `line ${twin.row} is named ${shown(line.name)} too. Rename one.`);
    lines.push({ ...line, row });
  }
  return { lines, base };
}
