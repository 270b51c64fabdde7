// A network's rows: the policy's features in assembly/rows.ts, and then the critic's. Stored models depend on them, so
// any change needs a new model format. docs/tuning.md says what the groups are for.
import { tilesInSet } from '../rules/rules.js';
import { Row } from './assembly/rows.js';

/** The seats that a network knows of: the next, the one opposite and the previous. */
export const NEIGHBOURS = 3;

/** What the critic knows of the hidden tiles. All but the last two are by neighbour. */
export const enum Secret {
  Ends = 0,
  Covered = Ends + 3 * 64,
  Pips = Covered + 3 * 4,
  Spread = Pips + 3 * 16,
  Reply = Spread + 3 * 24,
  PipLead = Reply + 8,
  Length = PipLead + 16,
}

export function visibleRows(maxPip: number): number {
  return Row.Tiles + tilesInSet(maxPip);
}

export function allRows(maxPip: number): number {
  return visibleRows(maxPip) + Secret.Length;
}
