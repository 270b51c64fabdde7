import { InputError, messageOf, shown } from '../text/errors.js';
import { isMapping } from '../text/values.js';
import { gameNumber } from './read.js';
import type { PartialRecord } from './record.js';
import { parsePiece, Splitter, type Piece } from './split.js';

/** A record, parsed but not checked, or why there is none. `line` is where it begins, counted from 1. */
export type RecordEntry = { line: number; game: number; record: PartialRecord } | { line: number; error: string };

const MOST_ERRORS_IN_A_ROW = 100;
/** A longer text is not read line by line unless it has a record's key somewhere. */
const SHORT_TEXT = 1_000_000;
const ROUNDS = /"rounds"/i;
/** A line from the middle or the end of a pretty-printed record. */
const REMNANT = /^(\s(?!\s*\{")|[}\]])/;

/** The objects with rounds that begin inside a damaged piece, which may have run on over sound ones. */
function* recordsInside(text: string, line: number): Generator<Piece> {
  const opened: { at: number; line: number }[] = [];
  let record: (typeof opened)[number] | undefined;
  const upTo = (end?: number): Piece[] => (record?.at ? [parsePiece(text.slice(record.at, end), record.line)] : []);
  for (const { 0: token, index } of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}\n]/g)) {
    if (token === '\n') line++;
    else if (token === '{') opened.push({ at: index, line });
    else if (token === '}') {
      if (opened.pop() !== record) continue;
      yield* upTo(index + 1);
      record = undefined;
    } else if (ROUNDS.test(token) && opened.at(-1) !== record) {
      yield* upTo(opened.at(-1)?.at);
      record = opened.at(-1);
    }
  }
  yield* upTo();
}

function salvage(piece: Piece): Piece[] {
  if ('value' in piece || !ROUNDS.test(piece.text)) return [piece];
  const text = piece.text.trimStart();
  const inside = [...recordsInside(text, piece.line)];
  // The fault of a list is told at the record that has it.
  return text[0] === '[' && inside.some((each) => 'error' in each) ? inside : [piece, ...inside];
}

function* piecesOf(text: string): Generator<Piece> {
  const splitter = new Splitter();
  let failed = false;
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start) + 1 || text.length + 1;
    const line = text.slice(start, end - 1);
    for (const piece of splitter.take(failed && splitter.text === '' && REMNANT.test(line) ? '' : line)) {
      failed = 'error' in piece;
      yield* salvage(piece);
    }
  }
  yield* splitter.end().flatMap(salvage);
}

function entryOf(value: unknown, line: number, place: number): RecordEntry {
  if (!isMapping(value)) return { line, error: `A game record must be an object, not ${shown(value)}.` };
  try {
    return { line, game: gameNumber(value, place), record: value as unknown as PartialRecord };
  } catch (error) {
    return { line, error: messageOf(error) };
  }
}

/** The records of a file's text, numbered as the commands number them. A bad one is an error in its place. */
export function* readRecords(text: string): Iterable<RecordEntry> {
  if (typeof text !== 'string') throw new InputError(`readRecords needs a file's text, not ${shown(text)}.`);
  if (text.length > SHORT_TEXT && !ROUNDS.test(text)) {
    return yield { line: 1, error: 'This holds no game records. A run writes them with --record N.' };
  }
  let place = 0;
  let errors = 0;
  for (const piece of piecesOf(text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'))) {
    const { line } = piece;
    // Records may also come as one JSON list.
    for (const value of 'value' in piece ? [piece.value].flat() : [null]) {
      const entry = 'error' in piece ? { line, error: piece.error } : entryOf(value, line, place);
      place++;
      errors = 'error' in entry ? errors + 1 : 0;
      if (errors > MOST_ERRORS_IN_A_ROW) {
        return yield {
          line,
          error: `Reading stopped after ${errors} faults in a row. Is this a file of game records?`,
        };
      }
      yield entry;
    }
  }
}
