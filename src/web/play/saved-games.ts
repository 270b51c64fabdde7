import type { Rules } from 'capicu/game';
import { go } from '../common/route.js';
import { forget, isUnkept, keep, keptIds, newId, recall, useOtherTabs } from '../common/storage.js';
import { messageOf } from '../common/words.js';
import type { Sitting } from '../engine/games.js';
import { clerk } from '../engine/workers.js';

const KEY = 'game.';

export interface SavedGame extends Sitting {
  /** The round on the table, if not the record's last: the next is dealt before a result has been read. */
  readonly shown?: number;
}

/** Returns a warning if the game would not survive a reload. */
export function saveGame(id: string, game: SavedGame): string | undefined {
  keep(KEY + id, game);
  if (!isUnkept(KEY + id)) return undefined;
  return 'The browser would not keep this game, so a reload would lose it. Save its record, or delete older games.';
}

export const freshSeed = (): string => String(crypto.getRandomValues(new Uint32Array(1))[0] % 1_000_000);

/** Deals a game, saves it and goes to it. */
export async function beginGame(rules: Rules, entrants: Sitting['entrants'], seed = freshSeed()): Promise<void> {
  const isAlone = entrants.filter((entrant) => entrant === null).length === 1;
  const labels = entrants.map((entrant, seat) => entrant?.label ?? (isAlone ? 'You' : `Player ${seat}`));
  const record = await clerk.call('start', rules, seed, labels);
  const id = newId();
  saveGame(id, { record, entrants });
  go(`game/${id}`);
}

/** The game, or else why it cannot be opened. */
export function savedGame(id: string): SavedGame | string {
  try {
    const saved = recall<SavedGame>(KEY + id);
    if (!saved) return 'This browser has no such game. Games are kept for each address, its port included.';
    const { rules, rounds, scores, seats } = saved.record ?? {};
    if (rules && [saved.entrants, rounds, scores, seats].every(Array.isArray)) return saved;
    throw new Error('It is damaged.');
  } catch (error) {
    return `This saved game cannot be opened. ${messageOf(error)}`;
  }
}

export const useGameChange = (id: string, onChange: () => void): void => useOtherTabs(KEY + id, onChange);
export const savedGameIds = (): string[] => keptIds(KEY);
export const deleteGame = (id: string): void => forget(KEY + id);
