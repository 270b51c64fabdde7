import { forget, keep, keptKeys, recall, watchKept } from '../common/storage.js';
import { messageOf } from '../common/words.js';
import type { Sitting } from '../engine/games.js';

const KEY = 'game.';

export interface SavedGame extends Sitting {
  /** The round on the table, if not the record's last: the next is dealt before a result has been read. */
  readonly shown?: number;
}

/** Ids sort by when their games began. Each game has its own key, so no game or tab writes over another. */
export const newGameId = (): string => Date.now().toString(36);

/** The games that the browser refused to keep. They last as long as the page. */
const unkept = new Map<string, SavedGame>();

/** Returns a warning if the game would not survive a reload. */
export function saveGame(id: string, game: SavedGame): string | undefined {
  const refusal = keep(KEY + id, game);
  if (refusal === undefined) return void unkept.delete(id);
  unkept.set(id, game);
  return 'The browser would not keep this game, so a reload would lose it. Save its record, or delete older games.';
}

/** The game, or else why it cannot be opened. */
export function savedGame(id: string): SavedGame | string {
  try {
    const saved = unkept.get(id) ?? recall<SavedGame>(KEY + id);
    if (!saved) return 'This browser has no such game. Games are kept for each address, its port included.';
    const { rules, rounds, scores, seats } = saved.record ?? {};
    if (rules && [saved.entrants, rounds, scores, seats].every(Array.isArray)) return saved;
    throw new Error('It is damaged.');
  } catch (error) {
    return `This saved game cannot be opened. ${messageOf(error)}`;
  }
}

export const watchGame = (id: string, onChange: () => void): (() => void) => watchKept(KEY + id, onChange);

/** The newest first. */
export function savedGameIds(): string[] {
  const kept = keptKeys().flatMap((key) => (key.startsWith(KEY) ? [key.slice(KEY.length)] : []));
  return [...new Set([...kept, ...unkept.keys()])].sort().reverse();
}

export function deleteGame(id: string): void {
  unkept.delete(id);
  forget(KEY + id);
}
