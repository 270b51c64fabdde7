// The records file that is open. Its games stay here, and the page gets a line for each.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { loadGame, readRecords, type GameRecord, type PartialRecord } from 'capicu/game';
import { grouped, messageOf } from '../common/words.js';
import { fetched } from './catalog.js';
import { isTileTurn } from './story.js';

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
  readonly games: readonly Listing[];
  /** Why some lines could not be read. */
  readonly faults: readonly string[];
}

let open: { readonly place: string; readonly record: PartialRecord }[] = [];

function listing(game: number, { seats, scores, winner }: PartialRecord): Listing {
  const texts = (list: unknown): string[] => (Array.isArray(list) ? list.map(String) : []);
  // A record's numbers may be written as text.
  const side = Number.parseInt(String(winner));
  return { game, seats: texts(seats), scores: texts(scores), winner: Number.isNaN(side) ? undefined : side };
}

/** `source` is a picked file, or an address. If it holds no game, the file that was open stays so. */
export async function openRecords(name: string, source: Blob | string): Promise<Shelf> {
  const file = typeof source === 'string' ? await fetched(source) : source;
  // The command has checked the size of a file that it serves.
  if (file instanceof Blob && file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`${name} is larger than the limit of ${grouped(MAX_MEGABYTES)} MB. Split it at the end of a line.`);
  }
  const [found, games, faults]: [typeof open, Listing[], string[]] = [[], [], []];
  for (const entry of readRecords(legacyHookDecode(new Uint8Array(await file.arrayBuffer())))) {
    const place = `${name}, line ${entry.line}`;
    if ('error' in entry) faults.push(`${place}: ${entry.error}`);
    else {
      found.push({ place, record: entry.record });
      games.push(listing(entry.game, Object(entry.record) as PartialRecord));
    }
  }
  if (found.length === 0)
    throw new Error(faults[0] ?? `${name} holds no game records. A run writes them with --record N.`);
  const before = open;
  open = found;
  try {
    if (found.length === 1) checkedRecord(0, games[0].game);
  } catch (error) {
    open = before;
    throw error;
  }
  return { name, games, faults };
}

/** The open file's game at `index`, as the engine writes it. */
export function checkedRecord(index: number, game: number): GameRecord {
  const { place, record } = open[index];
  try {
    const checked = loadGame(
      record instanceof Object && !Array.isArray(record) ? { ...record, game } : record,
    ).record();
    // Where a record stops between rounds, the engine deals the next one.
    const isDealtOn = checked.rounds.length > 1 && !checked.rounds.at(-1)!.turns.some(isTileTurn);
    return isDealtOn ? { ...checked, rounds: checked.rounds.slice(0, -1) } : checked;
  } catch (error) {
    throw new Error(`${place}, ${messageOf(error)}`, { cause: error });
  }
}
