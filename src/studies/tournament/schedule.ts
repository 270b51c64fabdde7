import { GAMES_A_SET } from '../../core/stats/ratings.js';
import type { Rules } from '../../core/rules/rules.js';
import type { Entrant } from '../../core/chunks/entrant.js';
import { Tally } from '../../core/chunks/tally.js';
import type { Fixture } from '../../core/chunks/batch.js';
import type { Growable, Growth, Size } from '../resume/growth.js';

/** The entrants of a pairing, by their places in the list. */
export type Pair = readonly [first: number, second: number];

function pairsOf(entrants: number, gauntlet: boolean): Pair[] {
  const pairs: Pair[] = [];
  for (let first = 0; first < (gauntlet ? 1 : entrants); first++) {
    for (let second = first + 1; second < entrants; second++) pairs.push([first, second]);
  }
  return pairs;
}

/** How many entrants, from the first, have played all the same deals. Any others joined later, and are catching up. */
export function levelEntrants(pairs: readonly Pair[], tallies: readonly Tally[]): number {
  const behind = pairs.filter((_, index) => tallies[index].sets < tallies[0].sets);
  return Math.min(pairs.at(-1)![1] + 1, ...behind.map(([, second]) => second));
}

interface Terms {
  readonly rules: Rules;
  readonly entrants: readonly Entrant[];
  readonly games: number;
  readonly firstSet: number;
  readonly gauntlet: boolean;
}

/** A tournament's pairings, and the numbers of their games. */
export class Schedule implements Growable {
  readonly pairs: Pair[];
  readonly fixtures: Fixture[];
  private readonly span: number;

  constructor(private readonly terms: Terms) {
    const { rules, entrants, games, gauntlet } = terms;
    this.span = this.spanOf(games);
    this.pairs = pairsOf(entrants.length, gauntlet);
    this.fixtures = this.pairs.map((pair, index) => {
      const both = pair.map((place) => entrants[place]);
      return { rules, entrants: both, name: both.map(({ label }) => label).join(' vs '), firstGame: index * this.span };
    });
  }

  /** The logs go by deal set, then pairing, then rotation. */
  order(game: number): number {
    const pairing = Math.floor(game / this.span);
    const own = game - pairing * this.span;
    const dealSet = Math.floor(own / GAMES_A_SET);
    return (dealSet * this.pairs.length + pairing) * GAMES_A_SET + own - dealSet * GAMES_A_SET;
  }

  growthFrom({ entrants, games }: Size, kept: number): Growth {
    const placeOf = new Map(this.pairs.map((pair, place) => [String(pair), place]));
    const places = pairsOf(entrants, this.terms.gauntlet).map((pair) =>
      pair[1] < kept ? placeOf.get(String(pair)) : undefined,
    );
    const oldSpan = this.spanOf(games);
    const renumber = (game: number): number | undefined => {
      const pairing = Math.floor(game / oldSpan);
      if (pairing >= places.length) return NaN;
      const place = places[pairing];
      const own = game - pairing * oldSpan;
      return place === undefined || own >= this.span ? undefined : place * this.span + own;
    };
    return { places, renumber };
  }

  playedOf({ entrants }: Size, saved: readonly unknown[]): Size {
    const pairs = pairsOf(entrants, this.terms.gauntlet);
    const tallies = pairs.map(() => new Tally(this.fixtures[0]));
    tallies.forEach((tally, index) => tally.add((saved[index] ?? []) as string[]));
    return { entrants: levelEntrants(pairs, tallies), games: tallies[0].games };
  }

  /** How many game numbers each pairing has to itself. */
  private spanOf(games: number): number {
    return this.terms.firstSet * GAMES_A_SET + games;
  }
}
