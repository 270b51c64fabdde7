import { Ending, Source, SOURCE_NAMES } from '../engine/outcome.js';
import type { Round } from '../engine/round.js';
import type { Fixture } from './batch.js';
import type { Seating } from './seating.js';
import { EntrantCount, GameCount, Moment, PlaceCount, Tally, type TallyLayout } from './tally.js';

/** Doubles hold whole numbers exactly up to twice this, and no one deal set adds as much. */
const EXACT_LIMIT = 0x10_0000_0000_0000;

/** Counts a fixture's games as they are played. */
export class Scorekeeper {
  private readonly tally: Tally;
  private readonly layout: TallyLayout;
  /** The counts of the current deal set. */
  private readonly counts: Int32Array;
  /** What has not yet been added to the tally, whose BigInts are too slow for every set. */
  private readonly pending: Float64Array;
  /** By rotation, the side that won it in the current deal set. */
  private readonly winners: Int32Array;
  private firstOpener = 0;
  private firstRoundWinner = -1;

  /** `base` keeps the fixture that this one is paired with, and is always a deal set ahead of it. */
  constructor(
    fixture: Fixture,
    private readonly seating: Seating,
    private readonly base?: Scorekeeper,
  ) {
    this.tally = new Tally(fixture);
    this.layout = this.tally.layout;
    this.counts = new Int32Array(this.layout.counts);
    this.pending = new Float64Array(this.layout.length);
    this.winners = new Int32Array(seating.entrantOfSide.length);
  }

  beginSet(): void {
    this.counts.fill(0);
  }

  endRound({ outcome, opener, number, setup }: Round): void {
    const { counts, layout } = this;
    const side = outcome.winningSide;
    if (number === 1) {
      this.firstOpener = opener;
      this.firstRoundWinner = side;
    }
    counts[GameCount.Blocked] += +(outcome.ending === Ending.Blocked);
    if (side < 0) {
      counts[GameCount.Tied] += +(outcome.ending === Ending.Blocked);
      return;
    }
    const winner = layout.entrant(this.seating.entrantOfSide[side]);
    counts[winner + EntrantCount.RoundsWon]++;
    if (outcome.capicu) counts[winner + EntrantCount.Capicus]++;
    if (outcome.doubleBlank) counts[winner + EntrantCount.DoubleBlanks]++;
    this.creditPlace(side, opener, setup.sides, PlaceCount.RoundsWon);
  }

  endGame(round: Round, winner: number, rotation: number): void {
    const { counts, base } = this;
    const { sides } = round.setup;
    counts[GameCount.Games]++;
    counts[GameCount.Rounds] += round.number;
    counts[GameCount.Comebacks] += +(round.outcome.firstToHalfway !== winner);
    counts[GameCount.FirstRoundsWon] += +(this.firstRoundWinner >= 0);
    counts[GameCount.FirstRoundWinnerWon] += +(this.firstRoundWinner === winner);
    if (base?.winners.length === sides) counts[GameCount.WinnerChanged] += +(base.winners[rotation] !== winner);
    this.winners[rotation] = winner;
    this.creditPlace(winner, this.firstOpener, sides, PlaceCount.GamesWon);
    for (let side = 0; side < sides; side++) this.countSide(round, side, winner);
  }

  endSet(): void {
    const { counts, pending, layout } = this;
    const baseCounts = this.base?.counts ?? counts;
    let overflowing = false;
    for (let count = 0; count < counts.length; count++) {
      const value = counts[count];
      const at = count * Moment.Length;
      pending[at + Moment.Sum] += value;
      pending[at + Moment.Square] += value * value;
      pending[at + Moment.WithDenominator] += value * counts[layout.denominators[count]];
      if (count < baseCounts.length) pending[at + Moment.WithBase] += value * baseCounts[count];
      if (pending[at + Moment.Square] > EXACT_LIMIT || pending[at + Moment.WithBase] > EXACT_LIMIT) overflowing = true;
    }
    pending[layout.block(pending[layout.sets])] += counts[layout.entrant(0) + EntrantCount.Wins];
    pending[layout.sets]++;
    if (overflowing) this.total();
  }

  /** The tally of all the finished deal sets. */
  total(): Tally {
    this.tally.add(this.pending);
    this.pending.fill(0);
    return this.tally;
  }

  /** Partners share their side's wins, so only the first `sides` places are counted. */
  private creditPlace(side: number, opener: number, sides: number, count: PlaceCount): void {
    this.counts[this.layout.place((side - opener + 2 * sides) % sides) + count]++;
  }

  private countSide({ outcome: { scores, bySource }, number }: Round, side: number, winner: number): void {
    const { counts, pending, layout } = this;
    const entrant = this.seating.entrantOfSide[side];
    const first = layout.entrant(entrant);
    const score = scores[side];
    let bestOther = 0;
    for (let other = 0; other < scores.length; other++)
      if (other !== side) bestOther = Math.max(bestOther, scores[other]);

    counts[first + EntrantCount.Games]++;
    counts[first + EntrantCount.Wins] += +(side === winner);
    counts[first + EntrantCount.Score] += score;
    counts[first + EntrantCount.Margin] += score - bestOther;
    counts[first + EntrantCount.Rounds] += number;
    for (let source = 0; source < SOURCE_NAMES.length; source++) {
      counts[first + EntrantCount.Points + source] += bySource[(side << 3) | source];
    }
    counts[GameCount.Points] += score;
    counts[GameCount.BonusPoints] +=
      score - bySource[(side << 3) | Source.Award] - bySource[(side << 3) | Source.Count];
    pending[layout.scoreSquares(entrant)] += score * score;
    pending[layout.scoreBand(entrant, Math.floor(score / layout.bandWidth))]++;
  }
}
