import { SOURCES, type PointSource } from '../scoring/sources.js';
import type { Switches } from './switches.js';

/** A source under some rules. Its amount is 0 where the position decides it. */
export interface Priced extends PointSource {
  readonly amount: number;
}

/** Every source of points under these rules, by its number. */
export function sourcesOf(rules: Switches): Priced[] {
  return SOURCES.map((source) => ({ ...source, amount: 'switch' in source ? rules[source.switch] : 0 }));
}
