import { createReadStream, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, messageOf } from '../../core/text/errors.js';
import { encoding, fileFault, textOf } from './files.js';
import { grouped } from '../../core/text/values.js';
import { gameNumber, within } from '../../core/records/read.js';

/** A game to the highest target takes a few million characters. */
const MAX_RECORD_LENGTH = 50_000_000;
const TOO_LONG = `it has a record of more than ${grouped(MAX_RECORD_LENGTH)} characters`;

const RUN_RECORDS = 'games.jsonl';

/** A record of a file, parsed but not yet checked. */
export interface FiledRecord {
  readonly value: unknown;
  readonly game: number;
  /** Its file and line, for messages. */
  readonly place: string;
}

async function* linesOf(file: string): AsyncGenerator<string> {
  const { getBOMEncoding, TextDecoder } = encoding();
  let marked: InstanceType<typeof TextDecoder> | false | undefined;
  // With no byte-order mark, bytes are kept as they are until their line is whole.
  const whole = (line: string): string => (marked ? line : textOf(Buffer.from(line, 'latin1')));
  let partial = '';
  let endedInReturn = false;
  for await (const bytes of createReadStream(file)) {
    marked ??= getBOMEncoding(bytes) !== null && new TextDecoder(getBOMEncoding(bytes)!);
    const text: string = marked ? marked.decode(bytes, { stream: true }) : bytes.toString('latin1');
    // One CRLF may be split between two reads.
    const lines = text.slice(+(endedInReturn && text.startsWith('\n'))).split(/\r\n?|\n/);
    endedInReturn = text.endsWith('\r');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    if (partial.length > MAX_RECORD_LENGTH) throw new Error(TOO_LONG);
    yield* lines.map(whole);
  }
  yield whole(partial);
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

/** What to do when `file` is a run's folder, or the records that a run did not write. */
function recordsHint(file: string): string {
  if (existsSync(join(file, RUN_RECORDS))) return ` Did you mean ${join(file, RUN_RECORDS)}?`;
  const run = basename(file) === RUN_RECORDS && !existsSync(file) ? dirname(file) : file;
  if (!existsSync(join(run, 'run.json'))) return '';
  return ' That run recorded no games. Play it again with --record N, and another --out.';
}

/** Each record's text and first line. A record runs on until its brackets close, so it may be pretty-printed. */
async function* textsOf(file: string): AsyncGenerator<{ text: string; line: number }> {
  let text = '';
  let line = 0;
  let linesRead = 0;
  let depth = 0;
  try {
    for await (const next of linesOf(file)) {
      linesRead++;
      if (text === '' && next.trim() === '') continue;
      // A whole record on a line of its own shows that the one before was cut short.
      if (text.startsWith('{') && /^\{"format"/.test(next)) break;
      if (text === '') line = linesRead;
      text += `${next}\n`;
      if (text.length > MAX_RECORD_LENGTH) throw new Error(TOO_LONG);
      depth += bracketsOpened(next);
      if (depth > 0) continue;
      yield { text, line };
      text = '';
    }
  } catch (error) {
    throw new InputError(`Cannot read ${file}: ${fileFault(error)}.${recordsHint(file)}`);
  }
  if (text !== '') yield { text, line };
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch (error) {
    const reason = messageOf(error).replace(/[\p{Cc}\s]+/gu, ' ');
    throw new InputError(`This is not JSON (${reason}). A records file has one game a line.`);
  }
}

/** Streams a file's records, or only those numbered `only`. It is an error for there to be none. */
export async function* recordsIn(file: string, only?: number, signal?: AbortSignal): AsyncGenerator<FiledRecord> {
  let count = 0;
  let found = false;
  let lowest = Infinity;
  let highest = 0;
  for await (const { text, line } of textsOf(file)) {
    signal?.throwIfAborted();
    const place = `${file}, line ${line}`;
    // Records may also come as one JSON list.
    for (const value of [within(place, () => parse(text))].flat()) {
      const game = within(place, () => gameNumber(value, count++));
      lowest = Math.min(lowest, game);
      highest = Math.max(highest, game);
      if (only !== undefined && game !== only) continue;
      found = true;
      yield { value, game, place };
    }
  }
  if (count === 0) throw new InputError(`${file} holds no game records. A run writes them with --record N.`);
  if (!found) throw new InputError(`${file} has no game ${only}. Its games are numbered from ${lowest} to ${highest}.`);
}
