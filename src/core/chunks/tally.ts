import { sourcesOf } from '../rules/prices.js';
import type { Sums } from '../stats/intervals.js';
import { chanceBandWidth, SCORE_BANDS, scoreBandWidth } from './bands.js';
import type { Fixture } from './batch.js';
import { LENGTH_BANDS } from './lengths.js';

/** What is counted of a fixture's games as a whole. */
export const enum GameCount {
  Games,
  Rounds,
  Blocked,
  Tied,
  Points,
  BonusPoints,
  Comebacks,
  FirstRoundsWon,
  FirstRoundWinnerWon,
  WinnerChanged,
  Length,
}

/** What is counted for each entrant, once for each side that it plays. */
export const enum EntrantCount {
  Games,
  Wins,
  Score,
  Margin,
  Rounds,
  RoundsWon,
  Capicus,
  DoubleBlanks,
  /** The first of a count for each of the rules' sources. */
  Points,
}

/** What is counted for each place in turn order after the opener. */
export const enum PlaceCount {
  GamesWon,
  RoundsWon,
  Length,
}

/** What is counted of each standing that an entrant may find itself in. */
export const enum ChanceCount {
  Times,
  /** Those after which it won the game. */
  Wins,
  Length,
}

/** The totals kept of each count, over deal sets: itself, its square, and its products with two others. */
export const enum Moment {
  Sum,
  Square,
  WithDenominator,
  /** With the same count of the same set in the batch's first fixture. */
  WithBase,
  Length,
}

/** Odd, so that each block holds both seatings of unlike partners. */
const BLOCKS = 101;

/** Where each figure lies in a fixture's tally: first the moments of every count, then the plain totals. */
export class TallyLayout {
  readonly counts: number;
  /** By count, the count that it is measured against. */
  readonly denominators: Int32Array;
  readonly bandWidth: number;
  readonly sets: number;
  readonly firstBlock: number;
  /** The bands of games' lengths come last, if the fixture counts them. */
  readonly firstLength: number;
  readonly length: number;
  readonly sources: number;
  readonly chanceWidth: number;
  /** 0, unless the fixture counts its chances. */
  readonly chanceBands: number;
  private readonly firstPlace: number;
  private readonly firstChance: number;

  constructor({ rules, entrants, chances, lengths }: Fixture) {
    this.sources = sourcesOf(rules).length;
    this.chanceWidth = chanceBandWidth(rules);
    this.chanceBands = chances ? Math.ceil(rules.target / this.chanceWidth) : 0;
    this.firstPlace = this.entrant(entrants.length);
    this.firstChance = this.place(rules.players);
    this.counts = this.fromScores(entrants.length, 0, 0);
    this.bandWidth = scoreBandWidth(rules);
    this.sets = this.counts * Moment.Length;
    this.firstBlock = this.scoreSquares(entrants.length);
    this.firstLength = this.firstBlock + BLOCKS;
    this.length = this.firstLength + (lengths ? LENGTH_BANDS : 0);

    const per = (this.denominators = new Int32Array(this.counts).fill(GameCount.Games));
    per[GameCount.Blocked] = per[GameCount.Tied] = GameCount.Rounds;
    per[GameCount.BonusPoints] = GameCount.Points;
    per[GameCount.FirstRoundWinnerWon] = GameCount.FirstRoundsWon;
    for (let entrant = 0; entrant < entrants.length; entrant++) {
      const first = this.entrant(entrant);
      per.fill(first + EntrantCount.Games, first, this.entrant(entrant + 1));
      per[first + EntrantCount.RoundsWon] = first + EntrantCount.Rounds;
    }
    for (let place = 0; place < rules.players; place++)
      per[this.place(place) + PlaceCount.RoundsWon] = GameCount.Rounds;
    for (let first = this.firstChance; first < this.counts; first += ChanceCount.Length)
      per[first + ChanceCount.Wins] = first + ChanceCount.Times;
  }

  /** The first of an entrant's counts. */
  entrant(entrant: number): number {
    return GameCount.Length + entrant * (EntrantCount.Points + this.sources);
  }

  /** The first of a place's counts. */
  place(place: number): number {
    return this.firstPlace + place * PlaceCount.Length;
  }

  /** The first count of the rounds that an entrant began with the scores in these bands. */
  fromScores(entrant: number, own: number, other: number): number {
    const bands = this.chanceBands;
    return this.firstChance + ((entrant * (bands + 1) + own) * bands + other) * ChanceCount.Length;
  }

  /** The first count of the games in which it began a round at least so many bands' widths behind. */
  fromBehind(entrant: number, widths: number): number {
    return this.fromScores(entrant, this.chanceBands, widths);
  }

  scoreSquares(entrant: number): number {
    return this.sets + 1 + entrant * (1 + SCORE_BANDS);
  }

  /** The first entrant's wins in the block that a tally's `set`th deal set belongs to. */
  block(set: number): number {
    return this.firstBlock + (set % BLOCKS);
  }

  scoreBand(entrant: number, band: number): number {
    return this.scoreSquares(entrant) + 1 + band;
  }
}

/** All that a fixture's games add up to. They are whole numbers, so it cannot matter how they were split into chunks. */
export class Tally {
  readonly layout: TallyLayout;
  private readonly totals: bigint[];

  constructor(readonly fixture: Fixture) {
    this.layout = new TallyLayout(fixture);
    this.totals = new Array<bigint>(this.layout.length).fill(0n);
  }

  /** Adds the totals of the deal sets that come next, whose blocks go on from where this tally's left off. */
  add(totals: ArrayLike<string | number>): void {
    const { layout, sets } = this;
    for (let index = 0; index < totals.length; index++) {
      if (totals[index] === 0 || totals[index] === '0') continue;
      const isBlock = index >= layout.firstBlock && index < layout.firstLength;
      const at = isBlock ? layout.block(sets + index - layout.firstBlock) : index;
      this.totals[at] += BigInt(totals[index]);
    }
  }

  /** Adds to a moment a product that may be too large for a double. */
  addProduct(count: number, moment: Moment, a: number, b: number): void {
    this.totals[count * Moment.Length + moment] += BigInt(a) * BigInt(b);
  }

  /** Without the bands beyond its longest game. */
  toJSON(): string[] {
    const end = Math.max(this.layout.firstLength, this.totals.findLastIndex((total) => total !== 0n) + 1);
    return this.totals.slice(0, end).map(String);
  }

  get sets(): number {
    return Number(this.totals[this.layout.sets]);
  }

  get games(): number {
    return Number(this.ofGames(GameCount.Games).x);
  }

  /** Deal sets go into a fixed number of blocks in turn. This is how many each block holds, if it holds any. */
  get blockSets(): number[] {
    return Array.from({ length: Math.min(this.sets, BLOCKS) }, (_, block) => Math.ceil((this.sets - block) / BLOCKS));
  }

  /** The first entrant's wins in each of those blocks. */
  get blockWins(): number[] {
    const { firstBlock } = this.layout;
    return this.totals.slice(firstBlock, firstBlock + Math.min(this.sets, BLOCKS)).map(Number);
  }

  /** Its games by band of length, or no bands unless all were counted, as those saved by 0.3.0 were not. */
  get lengthBands(): number[] {
    const bands = this.totals.slice(this.layout.firstLength).map(Number);
    return bands.reduce((sum, games) => sum + games, 0) === this.games ? bands : [];
  }

  ofGames(count: GameCount): Sums {
    return this.sums(count);
  }

  ofEntrant(entrant: number, count: EntrantCount): Sums {
    return this.sums(this.layout.entrant(entrant) + count);
  }

  ofPlace(place: number, count: PlaceCount): Sums {
    return this.sums(this.layout.place(place) + count);
  }

  fromScores(entrant: number, own: number, other: number): Sums {
    return this.sums(this.layout.fromScores(entrant, own, other) + ChanceCount.Wins);
  }

  fromBehind(entrant: number, widths: number): Sums {
    return this.sums(this.layout.fromBehind(entrant, widths) + ChanceCount.Wins);
  }

  /** The sum over deal sets of the first entrant's wins times its wins in the batch's first fixture. */
  get winsWithBase(): bigint {
    return this.moment(this.layout.entrant(0) + EntrantCount.Wins, Moment.WithBase);
  }

  /** The same for the number of rounds. */
  get roundsWithBase(): bigint {
    return this.moment(GameCount.Rounds, Moment.WithBase);
  }

  /** Whether no count tells its games from those of `other`, which has the same rules and deal sets. */
  isAlike(other: Tally): boolean {
    return this.totals.every(
      (total, at) => total === other.totals[at] || (at < this.layout.sets && at % Moment.Length === Moment.WithBase),
    );
  }

  scoreSquares(entrant: number): bigint {
    return this.totals[this.layout.scoreSquares(entrant)];
  }

  /** By band of `layout.bandWidth` points, how many of the entrant's final scores fell in it. */
  scoreBands(entrant: number): number[] {
    const first = this.layout.scoreBand(entrant, 0);
    return this.totals.slice(first, first + SCORE_BANDS).map(Number);
  }

  private moment(count: number, moment: Moment): bigint {
    return this.totals[count * Moment.Length + moment];
  }

  private sums(count: number): Sums {
    const per = this.layout.denominators[count];
    return {
      sets: this.totals[this.layout.sets],
      x: this.moment(count, Moment.Sum),
      y: this.moment(per, Moment.Sum),
      xx: this.moment(count, Moment.Square),
      xy: this.moment(count, Moment.WithDenominator),
      yy: this.moment(per, Moment.Square),
    };
  }
}
