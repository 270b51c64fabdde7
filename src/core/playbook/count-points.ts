import type { Setup } from '../engine/setup.js';
import { Fact, factsNamed, Payouts } from '../rules/payouts.js';

const tables = new WeakMap<Setup, Int32Array>();

/** By count, what it scores, with those of users' `lay` bonuses that depend on the count alone. */
export function pointsByCount(setup: Setup): Int32Array {
  let table = tables.get(setup);
  if (table) return table;
  const bonuses = setup.sources.flatMap(({ bonus }, source) =>
    bonus?.event === 'lay' && factsNamed([bonus]) === 1 << Fact.count ? [{ bonus, source }] : [],
  );
  const payouts = new Payouts(bonuses, setup.ceilings);
  table = setup.countPoints.map(
    (points, count) => points + (bonuses.length > 0 ? payouts.rows[payouts.rowForCount(count)] : 0),
  );
  tables.set(setup, table);
  return table;
}
