import { mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadPlayer } from '../../../dist/src/node/entrants/load.js';
import { resolveEntrants } from '../../../dist/src/node/entrants/resolve.js';
import { resolveRules } from '../../../dist/src/core/rules/rules.js';
import { scratch } from '../../support/cli.js';

export const QUINIENTOS = resolveRules({});
export const FIVES = resolveRules({ preset: 'fives' });

export function project(files) {
  const folder = realpathSync(scratch());
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A strategy file whose bots show the values that they were made with. */
export function showing(params = '{}', more = '') {
  return `export default { params: ${params}, ${more} create: (params) => ({ params, choose: (view) => view.move(0) }) };`;
}

export function resolveAll(inputs, baseDir = process.cwd(), rules = QUINIENTOS) {
  return resolveEntrants(inputs, { rules, baseDir });
}

export async function resolveOne(input, baseDir?, rules?) {
  return (await resolveAll([input], baseDir, rules)).entrants[0];
}

/** The entrant's bot, loaded from JSON as a worker would. */
export async function botOf(input, baseDir?, rules = QUINIENTOS) {
  const { entrants, bundles } = JSON.parse(JSON.stringify(await resolveAll([input], baseDir, rules)));
  return (await loadPlayer(entrants[0].players[0], bundles)).create({}, rules);
}
