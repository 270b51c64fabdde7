import { createReadStream, existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../core/text/errors.js';
import { encoding, fileFault, textOf } from './files.js';
import { grouped } from '../../core/text/values.js';
import { gameNumber, within } from '../../core/records/read.js';
import { Splitter, type Piece } from '../../core/records/split.js';

/** A game to the highest target takes a few million characters. */
const MAX_RECORD_LENGTH = 50_000_000;
const MOST_BYTES_A_CHARACTER = 3;
const TOO_LONG = `it has a record of more than ${grouped(MAX_RECORD_LENGTH)} characters`;

const RUN_RECORDS = 'games.jsonl';

/** A record of a file, parsed but not yet checked. */
export interface FiledRecord {
  readonly value: unknown;
  readonly game: number;
  /** Its place among the file's games of that number, from 1. Files that were joined repeat their numbers. */
  readonly nth: number;
  /** Its file and line, for messages. */
  readonly place: string;
}

/** Which of a file's games are wanted. By default, all are. */
export interface Selection {
  readonly game?: number;
  readonly nth?: number;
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
    if (partial.length > MAX_RECORD_LENGTH * (marked ? 1 : MOST_BYTES_A_CHARACTER)) throw new Error(TOO_LONG);
    yield* lines.map(whole);
  }
  yield whole(partial);
}

/** What to do when `file` is a run's folder, or the records that a run did not write. */
function recordsHint(file: string): string {
  if (existsSync(join(file, RUN_RECORDS))) return ` Did you mean ${join(file, RUN_RECORDS)}?`;
  const run = basename(file) === RUN_RECORDS && !existsSync(file) ? dirname(file) : file;
  if (!existsSync(join(run, 'run.json'))) return '';
  return ' That run recorded no games. Play it again with --record N, and another --out.';
}

async function* piecesOf(file: string): AsyncGenerator<Piece> {
  const splitter = new Splitter();
  try {
    for await (const line of linesOf(file)) {
      if (splitter.text.length + line.length > MAX_RECORD_LENGTH) throw new Error(TOO_LONG);
      for (const piece of splitter.take(line)) yield piece;
    }
  } catch (error) {
    throw new InputError(`Cannot read ${file}: ${fileFault(error)}.${recordsHint(file)}`);
  }
  yield* splitter.end();
}

function valueOf(piece: Piece): unknown {
  if ('error' in piece) throw new InputError(piece.error);
  return piece.value;
}

/** Streams a file's records, or only those selected. It is an error for there to be none. */
export async function* recordsIn(
  file: string,
  { game: only, nth: wanted }: Selection = {},
  signal?: AbortSignal,
): AsyncGenerator<FiledRecord> {
  if (wanted !== undefined && only === undefined) {
    throw new InputError('--nth picks among the games that have one number. Say which number with --game N.');
  }
  /** By game number. */
  const seen: number[] = [];
  let count = 0;
  let found = false;
  let lowest = Infinity;
  let highest = 0;
  for await (const piece of piecesOf(file)) {
    signal?.throwIfAborted();
    const place = `${file}, line ${piece.line}`;
    // Records may also come as one JSON list.
    for (const value of [within(place, () => valueOf(piece))].flat()) {
      const game = within(place, () => gameNumber(value, count++));
      lowest = Math.min(lowest, game);
      highest = Math.max(highest, game);
      if (only !== undefined && game !== only) continue;
      const nth = (seen[game] = (seen[game] ?? 0) + 1);
      if (wanted !== undefined && nth !== wanted) continue;
      found = true;
      yield { value, game, nth, place };
    }
  }
  if (count === 0) throw new InputError(`${file} holds no game records. A run writes them with --record N.`);
  if (!found && seen[only!]) throw new InputError(`--nth can be at most ${seen[only!]} for game ${only} of ${file}.`);
  if (!found) throw new InputError(`${file} has no game ${only}. Its games are numbered from ${lowest} to ${highest}.`);
}
