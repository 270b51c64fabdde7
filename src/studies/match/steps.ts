// How far one event that the games have yet to show would move a deal set's total. It gives a thin mean its width.
import { sideCount, type Rules } from '../../core/rules/rules.js';
import type { Priced } from '../../core/rules/prices.js';
import type { Fixture } from '../../core/chunks/batch.js';

/** About one round's points. */
export function scoreStep({ target }: Rules): number {
  return Math.ceil(target / 10);
}

/** A game that goes the other way. One entrant on both sides has a margin of exactly 0. */
export function marginStep({ rules, entrants }: Fixture): number {
  return entrants.length === 1 && sideCount(rules) === 2 ? 0 : rules.target;
}

/** One payment, or 0 where the rules never pay it. */
export function pointsStep({ name, amount, mostTimes = 1, bonus }: Priced, rules: Rules): number {
  if (bonus) return amount * (typeof bonus.amount === 'number' ? bonus.amount : rules['max-pip']);
  if (name === 'award') return rules.award === 'none' ? 0 : scoreStep(rules);
  if (name === 'count') return rules['score-multiple'];
  if (name === 'round_bonus') return Math.max(0, ...rules['round-bonuses']);
  return amount * mostTimes;
}
