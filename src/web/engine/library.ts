// The records file that is open. Its games stay here, and the page gets a line for each.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { loadGame, readRecords, type GameRecord, type PartialRecord } from 'capicu/game';
import { fingerprint } from '../common/fingerprint.js';
import { grouped, messageOf } from '../common/words.js';
import { tileOfTurn } from '../table/moves.js';
import { fetched } from './catalog.js';

/** A browser's longest text is little more. */
const MAX_MEGABYTES = 500;

/** What a record claims of itself. It is checked only when it is opened. */
export interface Listing {
  readonly game: number;
  /** By seat. */
  readonly seats: readonly string[];
  /** By side. */
  readonly scores: readonly string[];
  readonly winner?: number;
}

export interface Shelf {
  readonly name: string;
  /** Tells a picked file from any other. The one that the command named has none. */
  readonly mark: string;
  readonly games: readonly Listing[];
  /** Why some lines could not be read. */
  readonly faults: readonly string[];
}

interface Found {
  readonly place: string;
  readonly game: number;
  readonly record: PartialRecord;
}

let open: Found[] = [];

function listing(game: number, { seats, scores, winner }: PartialRecord): Listing {
  const texts = (list: unknown): string[] => (Array.isArray(list) ? list.map(String) : []);
  // A record's numbers may be written as text.
  const side = Number.parseInt(String(winner));
  return { game, seats: texts(seats), scores: texts(scores), winner: Number.isNaN(side) ? undefined : side };
}

function checked({ place, game, record }: Found): GameRecord {
  try {
    const whole = loadGame({ ...record, game }).record();
    // Where a record stops between rounds, the engine deals the next one.
    const isDealtOn = whole.rounds.length > 1 && !whole.rounds.at(-1)!.turns.some(tileOfTurn);
    return isDealtOn ? { ...whole, rounds: whole.rounds.slice(0, -1) } : whole;
  } catch (error) {
    throw new Error(`${place}, ${messageOf(error)}`, { cause: error });
  }
}

function opens(found: Found): boolean {
  try {
    return Boolean(checked(found));
  } catch {
    return false;
  }
}

/** `source` is a picked file, or an address. If it holds no game, the file that was open stays so. */
export async function openRecords(name: string, source: Blob | string): Promise<Shelf> {
  const file = typeof source === 'string' ? await fetched(source) : source;
  // The command has checked the size of a file that it serves.
  if (file instanceof Blob && file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`${name} is larger than the limit of ${grouped(MAX_MEGABYTES)} MB. Split it at the end of a line.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const [found, faults]: [Found[], string[]] = [[], []];
  for (const entry of readRecords(legacyHookDecode(bytes))) {
    const place = `${name}, line ${entry.line}`;
    if ('error' in entry) faults.push(`${place}: ${entry.error}`);
    else if (Object.keys(entry.record).some((key) => /^\s*rounds\s*$/i.test(key))) found.push({ ...entry, place });
    else faults.push(`${place}: This is not a game record, which has rounds. A run writes them with --record N.`);
  }
  if (found.length === 0)
    throw new Error(faults[0] ?? `${name} holds no game records. A run writes them with --record N.`);
  // Where no game opens, the first says why.
  if (!found.some(opens)) checked(found[0]);
  open = found;
  const games = found.map(({ game, record }) => listing(game, record));
  return { name, games, faults, mark: typeof source === 'string' ? '' : fingerprint(bytes) };
}

/** The open file's game at `index`, as the engine writes it. */
export function checkedRecord(index: number): GameRecord {
  return checked(open[index]);
}
