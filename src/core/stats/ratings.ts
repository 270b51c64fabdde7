import type { Estimate } from './intervals.js';
import { criticalValue } from './normal.js';
import { fitStrengths, sensitivities, winChance, type Pairing } from './ratings-fit.js';
import { total } from './total.js';

const ELO_PER_LOGIT = 400 / Math.LN10;
/** Two entrants play each deal set from both sides. */
export const GAMES_A_SET = 2;
/** Games won, and as many lost, that are added to each entrant's record so that its rating is finite. */
const PRIOR_GAMES = 0.5;
/** The 95% lower limit of a count that was seen once. */
const FEWEST_GAMES = 0.025;

/** The share of games won by an entrant that is `elo` ahead. */
export function scoreAt(elo: number): number {
  return winChance(elo / ELO_PER_LOGIT);
}

/** A win rate over `games` games as an Elo difference. A rate of 0 or 1 is moved in by part of a game. */
export function eloOfRate({ value, low, high }: Estimate, games: number): Estimate {
  const elo = (rate: number | null, margin: number): number | null => {
    if (rate === null) return null;
    const inside = Math.min(Math.max(rate, margin / games), 1 - margin / games);
    return ELO_PER_LOGIT * Math.log(inside / (1 - inside));
  };
  return { value: elo(value, PRIOR_GAMES), low: elo(low, FEWEST_GAMES), high: elo(high, FEWEST_GAMES) };
}

/** Two entrants, by number, and the first's wins in each block of deal sets. */
export interface BlockedPairing {
  readonly first: number;
  readonly second: number;
  readonly wins: readonly number[];
}

export interface Block {
  readonly wins: number;
  readonly games: number;
}

/** A win rate over pairings that share their deals, from the scatter of the blocks, with one set won and one lost added. */
export function blockRate(blocks: readonly Block[], sets: number): Estimate {
  const allWins = total(blocks.map(({ wins }) => wins));
  const allGames = total(blocks.map(({ games }) => games));
  const value = allWins / allGames;
  const setSize = allGames / sets;
  const padded = allGames + 2 * setSize;
  const centre = (allWins + setSize) / padded;
  const scatter = total(blocks.map(({ wins, games }) => square(wins - value * games) / (1 - games / padded)));
  const added = square(setSize) * (square(centre) + square(1 - centre));
  const half = (criticalValue(blocks.length + 1) * Math.sqrt(scatter + added)) / padded;
  return { value, low: Math.max(0, Math.min(value, centre - half)), high: Math.min(1, Math.max(value, centre + half)) };
}

/** By pairing, its share of the games that are added to an entrant's record, which are spread over its opponents. */
function priorShares(entrants: number, pairings: readonly BlockedPairing[]): number[] {
  const opponents = new Array<number>(entrants).fill(0);
  for (const { first, second } of pairings) {
    opponents[first]++;
    opponents[second]++;
  }
  return pairings.map(({ first, second }) => 1 / Math.min(opponents[first], opponents[second]));
}

/**
 * Maximum-likelihood Elo ratings with a mean of 0, from pairings that all played the same deal sets.
 *
 * Intervals come from a jackknife that leaves a block of sets out of every pairing at once, and so allows for the
 * shared deals. As with a win rate, they are taken with one set won and one lost added to each entrant's record.
 */
export class Ratings {
  private readonly shares: number[];
  private readonly strengths: number[];
  private readonly padded: Pairing[];
  private readonly paddedStrengths: number[];
  private readonly jackknife: { weight: number; strengths: number[] }[];

  /** `blockSets` is the number of deal sets in each block, and none is 0. */
  constructor(
    entrants: number,
    private readonly pairings: readonly BlockedPairing[],
    private readonly blockSets: readonly number[],
  ) {
    this.shares = priorShares(entrants, pairings);
    this.strengths = fitStrengths(this.results(PRIOR_GAMES), new Array<number>(entrants).fill(0));
    this.padded = this.results(GAMES_A_SET);
    this.paddedStrengths = fitStrengths(this.padded, this.strengths);
    this.jackknife = blockSets.map((sets, block) => ({
      weight: 1 - sets / total(blockSets),
      strengths: fitStrengths(this.results(GAMES_A_SET, block), this.paddedStrengths),
    }));
  }

  of(entrant: number): Estimate {
    return this.estimate(this.strengths.map((_, other) => +(other === entrant) - 1 / this.strengths.length));
  }

  /** One rating less another. They move together, so their own intervals do not give this one. */
  lead(entrant: number, over: number): Estimate {
    return this.estimate(this.strengths.map((_, other) => +(other === entrant) - +(other === over)));
  }

  private results(added: number, withoutBlock?: number): Pairing[] {
    const kept = (values: readonly number[]): number =>
      total(values) - (withoutBlock === undefined ? 0 : values[withoutBlock]);
    const games = GAMES_A_SET * kept(this.blockSets);
    return this.pairings.map(({ first, second, wins }, index) => {
      const prior = added * this.shares[index];
      return { first, second, wins: kept(wins) + prior, games: games + 2 * prior };
    });
  }

  /** A sum of the ratings, by weights that add up to 0. */
  private estimate(weights: readonly number[]): Estimate {
    const inElo = (strengths: readonly number[]): number =>
      ELO_PER_LOGIT * total(strengths.map((strength, entrant) => strength * weights[entrant]));
    const value = inElo(this.strengths);
    const centre = inElo(this.paddedStrengths);
    const scatter = this.jackknife.map(({ weight, strengths }) => weight * square(inElo(strengths) - centre));
    const half = criticalValue(this.blockSets.length + 1) * Math.sqrt(total(scatter) + this.addedVariance(weights));
    return { value, low: Math.min(value, centre) - half, high: Math.max(value, centre) + half };
  }

  /** The scatter of the added sets, which the jackknife never leaves out. */
  private addedVariance(weights: readonly number[]): number {
    const strengths = this.paddedStrengths;
    const perWin = sensitivities(this.padded, strengths, weights);
    const terms = this.padded.map(({ first, second }, index) => {
      const chance = winChance(strengths[first] - strengths[second]);
      const perSet = ELO_PER_LOGIT * GAMES_A_SET * perWin[index];
      return this.shares[index] * square(perSet) * (square(chance) + square(1 - chance));
    });
    // A deal not yet seen may go the same way in all of an entrant's pairings, so more opponents are no substitute for
    // more sets. This is what the added sets give in an even match between two.
    const least = total(weights.map(square)) * square((ELO_PER_LOGIT * GAMES_A_SET) / (total(this.blockSets) + 2));
    return Math.max(total(terms), least);
  }
}

function square(value: number): number {
  return value * value;
}
