import { readBonus, type Bonus } from './bonus-line.js';
import { SOURCES, type PointSource } from './sources.js';
import type { Rules } from './rules.js';

/** A source under some rules. Its amount is 0 where the position decides it. */
export interface Priced extends PointSource {
  readonly amount: number;
  /** Only for one of the rules' `bonuses`. */
  readonly bonus?: Bonus;
}

function bonusSource(bonus: Bonus): Priced {
  const { name, event, points } = bonus;
  return { name: name.replaceAll('-', '_'), label: name, switch: name, event, amount: points, bonus };
}

/** Every source of points under these rules, by its number: those of every game, and then the rules' `bonuses`. */
export function sourcesOf(rules: Rules): Priced[] {
  return [
    ...SOURCES.map((source) => ({ ...source, amount: 'switch' in source ? rules[source.switch] : 0 })),
    ...rules.bonuses.map(readBonus).map(bonusSource),
  ];
}
