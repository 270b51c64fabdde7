import { resolve } from 'node:path';
import {
  commandOf,
  joinPartners,
  parseSinglePlayer,
  playerText,
  wrapped,
  type PlayerSpec,
} from '../../core/bots/grammar.js';
import { readEntrant, type EntrantInput } from '../../node/entrants/input.js';
import { findFile, looksLikePath } from '../../node/files/paths.js';
import { readProgram, spellProgram } from '../../node/programs/command.js';

const here = (path: string): string | undefined => findFile(path, '.');

/** A parameter's value is taken for a strategy file only if it names one. */
function anchorValue(value: string): string {
  if (!/\.[a-z]{2,8}\b|exec:/i.test(value)) return value;
  const inner = parseSinglePlayer(value, (path) => here(path) !== undefined);
  return here(inner.name) || commandOf(inner.name) || inner.settings.length > 0 ? wrapped(anchorPlayer(inner)) : value;
}

function anchorPlayer({ name, settings }: PlayerSpec): string {
  const command = commandOf(name);
  if (command !== undefined) return spellProgram(readProgram(command, '.'));
  return playerText({
    name: looksLikePath(name) ? (here(name) ?? resolve(name)) : name,
    settings: settings.map((setting) => ({ ...setting, value: anchorValue(setting.value) })),
  });
}

/** An entrant typed in the working directory, with its paths made absolute and its label kept. */
export function anchorEntrant(typed: string): EntrantInput {
  const { label, text, players } = readEntrant(typed, '.');
  return { label: label ?? text, strategy: joinPartners(players.map(anchorPlayer)) };
}
