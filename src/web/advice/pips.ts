// Which pips must be counted at a real table before a round can be scored.
import type { Rules } from 'capicu/game';
import { halvesOf } from '../board/pips.js';
import { namesOf } from '../table/names.js';
import type { Standing } from './notes.js';

/** Hands that score as one, and the pips that they can have. */
export interface Pile {
  readonly seats: readonly number[];
  readonly least: number;
  readonly most: number;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The pips that the hands of `seats` can have, if they hold unseen tiles. */
function pileOf(seats: readonly number[], { unseen, sizes }: Standing): Pile {
  const weights = unseen.map((tile) => sum(halvesOf(tile))).sort((a, b) => a - b);
  const tiles = sum(seats.map((seat) => sizes[seat]));
  return { seats, least: sum(weights.slice(0, tiles)), most: sum(weights.slice(weights.length - tiles)) };
}

/** The other hands, kept apart only as far as the score needs. The side that went out comes last. */
function pilesOf(standing: Standing, rules: Rules): Pile[] {
  const { sideOf } = namesOf(rules);
  const out = standing.sizes.indexOf(0);
  const award = rules.bonuses.some((line) => line.includes('_pips')) ? 'difference' : rules.award;
  if (out >= 0 && award === 'none') return [];
  function keyOf(seat: number): number {
    if (out >= 0) return Number(award !== 'all' && sideOf(seat) === sideOf(out));
    return rules['block-winner'] === 'lightest-side' ? sideOf(seat) : seat;
  }
  const holders = [...standing.sizes.keys()].filter((seat) => seat > 0 && seat !== out);
  const keys = [...new Set(holders.map(keyOf))].sort();
  return keys.map((key) =>
    pileOf(
      holders.filter((seat) => keyOf(seat) === key),
      standing,
    ),
  );
}

/** Without a boneyard, the last pile has whatever the others lack. */
export function pilesToCount(standing: Standing, rules: Rules): Pile[] {
  const piles = pilesOf(standing, rules);
  return standing.boneyard === 0 ? piles.slice(0, -1) : piles;
}

/** By seat, with a pile's pips at its first. `counts` are those of `pilesToCount`; if they cannot all be so, nothing. */
export function pipsBySeat(standing: Standing, rules: Rules, counts: readonly number[]): number[] | undefined {
  const piles = pilesOf(standing, rules);
  const { least, most } = pileOf(
    piles.flatMap(({ seats }) => seats),
    standing,
  );
  const all = piles.map((_, index) => counts[index] ?? most - sum(counts));
  const isPossible = piles.every((pile, index) => all[index] >= pile.least && all[index] <= pile.most);
  if (!isPossible || sum(all) < least || sum(all) > most) return undefined;
  return standing.sizes.map((_, seat) => all[piles.findIndex(({ seats }) => seats[0] === seat)] ?? 0);
}
