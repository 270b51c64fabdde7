import expert from '../../../strategies/expert.js';
import greedy from '../../../strategies/greedy.js';
import heuristic from '../../../strategies/heuristic.js';
import learned from '../../../strategies/learned.js';
import master from '../../../strategies/master.js';
import monteCarlo from '../../../strategies/monte-carlo.js';
import pipDump from '../../../strategies/pip-dump.js';
import random from '../../../strategies/random.js';
import { InputError, shown } from '../text/errors.js';
import { findName, suggestion } from '../text/names.js';
import { readDefinition, type Definition } from './definition.js';
import { shippedPlaybook } from './shipped-playbooks.js';

/** In the order that `capicu strategies` lists them. */
export const BUILT_INS: readonly Definition[] = [
  random,
  pipDump,
  greedy,
  heuristic,
  shippedPlaybook,
  monteCarlo,
  expert,
  learned,
  master,
].map((strategy) => readDefinition(strategy, strategy.name!));

/** If there is no such built-in, any file that `findFile` gives is offered. */
export function readBuiltIn(typed: string, findFile?: () => string | undefined): Definition {
  const names = BUILT_INS.map(({ name }) => name);
  const name = findName(typed, names);
  if (name !== undefined) return BUILT_INS[names.indexOf(name)];
  const file = findFile?.();
  throw new InputError(
    `Unknown strategy ${shown(typed)}. ${file ? `Did you mean ${file}?` : suggestion(typed, names)}`,
  );
}
