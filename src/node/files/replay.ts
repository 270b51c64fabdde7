import { InputError } from '../../core/text/errors.js';
import { isMapping, readEntries, readInteger, readText } from '../../core/text/values.js';
import { recordsIn, type FiledRecord, type Selection } from './records.js';
import { gameNumber, within } from '../../core/records/read.js';
import type { GameRecord, PartialRecord } from '../../core/records/record.js';
import { referee, type Observer } from '../../core/records/referee.js';

export interface ReplayOptions {
  readonly file: string;
  /** Only the game with this number. */
  readonly game?: number;
  /** Of several games with that number, only this one, counted from 1. */
  readonly nth?: number;
  readonly signal?: AbortSignal;
}

export function readGameOption(game: unknown): number | undefined {
  return game === undefined ? undefined : readInteger(game, 'game', 0, Number.MAX_SAFE_INTEGER);
}

export function readNthOption(nth: unknown): number | undefined {
  return nth === undefined ? undefined : readInteger(nth, 'nth', 1, 1e9);
}

export function readSelection({ game, nth }: Readonly<Record<string, unknown>>): Selection {
  return { game: readGameOption(game), nth: readNthOption(nth) };
}

/** Any whole number will do here: only the record can say what the range is. */
export function readOrdinal(value: unknown, name: string): number {
  return /^-?\d{1,9}$/.test(String(value)) ? Number(value) : readInteger(value, name, 1, 1e9);
}

export function checkRange(owner: string, part: string, asked: number | undefined, count: number): void {
  if (asked === undefined || (asked >= 1 && asked <= count)) return;
  const range = count === 0 ? `It has no ${part}s.` : `Its ${part}s are numbered from 1 to ${count}.`;
  throw new InputError(`${owner} has no ${part} ${asked}. ${range}`);
}

export function replayFiled({ value, game, place }: FiledRecord, observer?: Observer): GameRecord {
  return within(place, () => referee(value, game, observer));
}

async function replayFile(options: ReplayOptions): Promise<GameRecord[]> {
  const entries = readEntries({ ...options }, ['file', 'game', 'nth', 'signal'], 'option');
  const { file, ...asked } = Object.fromEntries(entries.map(({ name, value }) => [name, value]));
  const records: GameRecord[] = [];
  for await (const filed of recordsIn(readText(file, 'file'), readSelection(asked), options.signal)) {
    records.push(replayFiled(filed));
  }
  return records;
}

/** Checks a game record against its rules, and returns it with every switch and result filled in. */
export function replay(record: PartialRecord): GameRecord;
/** Does the same for the records of a file. */
export function replay(options: ReplayOptions): Promise<GameRecord[]>;
export function replay(input: PartialRecord | ReplayOptions): GameRecord | Promise<GameRecord[]> {
  if (isMapping(input) && 'file' in input && !('rounds' in input)) return replayFile(input as unknown as ReplayOptions);
  return referee(input, gameNumber(input, 0));
}
