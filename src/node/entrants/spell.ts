import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Player } from '../../core/chunks/entrant.js';
import { playerText, wrapped } from '../../core/bots/grammar.js';
import type { Choice } from '../../core/bots/params.js';
import { isShipped } from './models.js';
import { routeFrom } from '../files/paths.js';
import { PLAYBOOK } from '../../core/bots/shipped-playbooks.js';
import { spellProgram } from '../programs/command.js';

/** A player's strategy as it would be typed in `folder`. */
export function spellSource({ source }: Player, folder: string): string {
  if ('builtIn' in source) return source.builtIn;
  // Through a link, .. leads out of the folder that is linked to.
  const from = existsSync(folder) ? realpathSync(folder) : folder;
  if ('model' in source) return isShipped(source.model) ? source.model : routeFrom(from, resolve(source.model));
  if ('playbook' in source) return source.playbook === PLAYBOOK ? PLAYBOOK : routeFrom(from, resolve(source.playbook));
  return 'file' in source ? routeFrom(from, resolve(source.file)) : spellProgram(source.program, from);
}

/** Every parameter, those that are strategies as they would be typed in `folder`. */
export function spellParams({ params }: Player, folder: string): [string, Choice][] {
  return Object.entries(params).map(([name, value]) => [
    name,
    typeof value === 'object' ? spellPlayer(value, folder) : value,
  ]);
}

/** A player in full, as it would be typed in `folder`. */
export function spellPlayer(player: Player, folder: string): string {
  const settings = spellParams(player, folder).map(([key, value]) => ({
    key,
    value: wrapped(String(value)) || '()',
    path: [],
  }));
  return playerText({ name: spellSource(player, folder), settings });
}
