// A failed game may have had models that only its run knows, and the command that plays it again must name them.
import { resolve } from 'node:path';
import { joinPartners } from '../../core/bots/grammar.js';
import { optionWords } from '../../output/command-words.js';
import type { Entrant, Player } from '../../core/chunks/entrant.js';
import { fromWorkingDirectory } from '../../node/files/paths.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import { DEFAULT_SEED, type Plan } from './conduct.js';

/** `entrant` spelt in full, with the file that `saved` gives for any player in place of that player. */
export function respelled(entrant: Entrant, saved: ReadonlyMap<Player, string>): Entrant {
  const spell = (player: Player): string =>
    saved.has(player) ? fromWorkingDirectory(resolve(saved.get(player)!)) : spellPlayer(player, '.');
  return { ...entrant, spec: joinPartners(entrant.players.map(spell)) };
}

/** The whole study again, for a fault that no match can repeat. */
export function studyWords(
  { command, words }: Pick<Plan<unknown>, 'command' | 'words'>,
  { seed = DEFAULT_SEED, 'first-set': firstSet }: { seed?: string; 'first-set'?: number },
): string[] {
  return [command, ...words, ...optionWords('seed', seed), ...(firstSet ? optionWords('first-set', firstSet) : [])];
}
