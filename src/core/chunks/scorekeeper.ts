import { Column, Sheet, Source } from '../rules/scoresheet.js';
import { columnOf, columnWidth } from '../engine/sheet-writer.js';
import { sideCount } from '../rules/rules.js';
import { SCORE_BANDS } from './bands.js';
import type { Fixture } from './batch.js';
import { lengthBand } from './lengths.js';
import type { Standings } from './standings.js';
import { ChanceCount, EntrantCount, GameCount, Moment, PlaceCount, Tally, type TallyLayout } from './tally.js';

/** Doubles hold whole numbers exactly up to twice this, and no one deal set adds as much. */
const EXACT_LIMIT = 0x10_0000_0000_0000;
/** Users' bonuses can make a deal set's count larger than this, and then its products go straight to the tally. */
const LARGE_COUNT = 0x40_0000;

/** Counts a fixture's games, from their scoresheets. */
export class Scorekeeper {
  private readonly tally: Tally;
  readonly layout: TallyLayout;
  /** The counts of the current deal set. */
  private readonly counts: Float64Array;
  /** What has not yet been added to the tally, whose BigInts are too slow for every set. */
  private readonly pending: Float64Array;
  /** No pending total is larger. */
  private bound = 0;
  /** By rotation, the side that won it in the current deal set. */
  private readonly winners: Int32Array;
  private readonly width: number;

  /** `base` keeps the fixture that this one is paired with, and is always a deal set ahead of it. */
  constructor(
    fixture: Fixture,
    private readonly base?: Scorekeeper,
  ) {
    this.tally = new Tally(fixture);
    this.layout = this.tally.layout;
    this.width = columnWidth(this.layout.sources);
    this.counts = new Float64Array(this.layout.counts);
    this.pending = new Float64Array(this.layout.length);
    this.winners = new Int32Array(sideCount(fixture.rules));
  }

  beginSet(): void {
    this.counts.fill(0);
  }

  /** Counts the game whose scoresheet begins at `sheets[sheet]`. */
  countGame(sheets: Int32Array, sheet: number, entrantOfSide: Int32Array, rotation: number): void {
    const { counts, base, layout } = this;
    const sides = entrantOfSide.length;
    const winner = sheets[sheet + Sheet.Winner];
    counts[GameCount.Games]++;
    counts[GameCount.Rounds] += sheets[sheet + Sheet.Rounds];
    counts[GameCount.Blocked] += sheets[sheet + Sheet.Blocked];
    counts[GameCount.Tied] += sheets[sheet + Sheet.Tied];
    counts[GameCount.Comebacks] += +(sheets[sheet + Sheet.FirstToHalfway] !== winner);
    counts[GameCount.FirstRoundsWon] += +(sheets[sheet + Sheet.FirstRoundWinner] >= 0);
    counts[GameCount.FirstRoundWinnerWon] += +(sheets[sheet + Sheet.FirstRoundWinner] === winner);
    if (base?.winners.length === sides) counts[GameCount.WinnerChanged] += +(base.winners[rotation] !== winner);
    this.winners[rotation] = winner;
    if (layout.length > layout.firstLength)
      this.pending[layout.firstLength + lengthBand(sheets[sheet + Sheet.Rounds])]++;
    // Partners share their side's wins, so only the first `sides` places are counted.
    counts[layout.place((winner - sheets[sheet + Sheet.FirstOpener] + 2 * sides) % sides) + PlaceCount.GamesWon]++;
    for (let side = 0; side < sides; side++) {
      counts[layout.place(side) + PlaceCount.RoundsWon] += sheets[columnOf(sheet, side, this.width) + Column.PlaceWins];
      this.countSide(sheets, sheet, side, entrantOfSide[side]);
    }
  }

  /** Counts a game of two sides by how it stood as each round began. */
  countChances({ words, stride }: Standings, game: number, entrantOfSide: Int32Array, winner: number): void {
    const { layout } = this;
    const bands = layout.chanceBands;
    for (let first = 0, at = game * stride + 2; first < bands; first++) {
      for (let second = 0; second < bands; second++, at++) {
        if (words[at] === 0) continue;
        this.countChance(layout.fromScores(entrantOfSide[0], first, second), words[at], winner === 0);
        this.countChance(layout.fromScores(entrantOfSide[1], second, first), words[at], winner === 1);
      }
    }
    for (let side = 0; side < 2; side++) {
      for (let band = Math.floor(words[game * stride + side] / layout.chanceWidth); band >= 0; band--) {
        this.countChance(layout.fromBehind(entrantOfSide[side], band), 1, winner === side);
      }
    }
  }

  endSet(): void {
    const { counts, pending, layout } = this;
    const { denominators } = layout;
    const baseCounts = this.base?.counts ?? counts;
    let { bound } = this;
    for (let count = 0; count < counts.length; count++) {
      const value = counts[count];
      if (value === 0) continue;
      const at = count * Moment.Length;
      const inBase = count < baseCounts.length ? baseCounts[count] : 0;
      const denominator = counts[denominators[count]];
      pending[at + Moment.Sum] += value;
      bound += value * value + Math.abs(value * inBase);
      if (Math.abs(value) > LARGE_COUNT) {
        this.tally.addProduct(count, Moment.Square, value, value);
        this.tally.addProduct(count, Moment.WithDenominator, value, denominator);
        this.tally.addProduct(count, Moment.WithBase, value, inBase);
      } else {
        pending[at + Moment.Square] += value * value;
        pending[at + Moment.WithDenominator] += value * denominator;
        pending[at + Moment.WithBase] += value * inBase;
      }
    }
    this.bound = bound;
    pending[layout.block(pending[layout.sets] | 0)] += counts[layout.entrant(0) + EntrantCount.Wins];
    pending[layout.sets]++;
    if (bound > EXACT_LIMIT) this.total();
  }

  /** The tally of all the finished deal sets. */
  total(): Tally {
    this.tally.add(this.pending);
    this.pending.fill(0);
    this.bound = 0;
    return this.tally;
  }

  private countChance(first: number, times: number, isWon: boolean): void {
    this.counts[first + ChanceCount.Times] += times;
    this.counts[first + ChanceCount.Wins] += times * +isWon;
  }

  private countSide(sheets: Int32Array, sheet: number, side: number, entrant: number): void {
    const { counts, pending, layout } = this;
    const first = layout.entrant(entrant);
    const column = columnOf(sheet, side, this.width);
    const points = column + Column.Points;
    const score = sheets[column + Column.Score];
    let bestOther = 0;
    for (let other = 0; other < this.winners.length; other++)
      if (other !== side) bestOther = Math.max(bestOther, sheets[columnOf(sheet, other, this.width) + Column.Score]);

    counts[first + EntrantCount.Games]++;
    counts[first + EntrantCount.Wins] += +(side === sheets[sheet + Sheet.Winner]);
    counts[first + EntrantCount.Score] += score;
    counts[first + EntrantCount.Margin] += score - bestOther;
    counts[first + EntrantCount.Rounds] += sheets[sheet + Sheet.Rounds];
    counts[first + EntrantCount.RoundsWon] += sheets[column + Column.RoundsWon];
    counts[first + EntrantCount.Capicus] += sheets[column + Column.Capicus];
    counts[first + EntrantCount.DoubleBlanks] += sheets[column + Column.DoubleBlanks];
    // This is more than the score once a reset has wiped some.
    let earned = 0;
    for (let source = 0; source < layout.sources; source++) {
      counts[first + EntrantCount.Points + source] += sheets[points + source];
      earned += sheets[points + source];
    }
    counts[GameCount.Points] += earned;
    counts[GameCount.BonusPoints] += earned - sheets[points + Source.Award] - sheets[points + Source.Count];
    pending[layout.scoreSquares(entrant)] += score * score;
    pending[layout.scoreBand(entrant, Math.min((score / layout.bandWidth) | 0, SCORE_BANDS - 1))]++;
  }
}
