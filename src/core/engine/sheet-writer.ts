import { Ending } from './outcome.js';
import type { Round } from './round.js';
import { Column, Sheet } from '../rules/scoresheet.js';
import type { Setup } from './setup.js';

/** The words in a side's column, under rules with so many sources of points. */
export function columnWidth(sources: number): number {
  return Column.Points + sources;
}

/** Where a side's column begins, in the scoresheet that begins at `sheet`. */
export function columnOf(sheet: number, side: number, width: number): number {
  return sheet + Sheet.Columns + side * width;
}

/** Fills in a game's scoresheet as the plain engine plays it. */
export class SheetWriter {
  readonly words: Int32Array;
  private readonly width: number;

  constructor(private readonly setup: Setup) {
    this.width = columnWidth(setup.sources.length);
    this.words = new Int32Array(columnOf(0, setup.sides, this.width));
  }

  beginGame(): void {
    this.words.fill(0);
  }

  endRound({ outcome, opener, number }: Round): void {
    const { words } = this;
    const { sides } = this.setup;
    const side = outcome.winningSide;
    if (number === 1) {
      words[Sheet.FirstOpener] = opener;
      words[Sheet.FirstRoundWinner] = side;
    }
    words[Sheet.Blocked] += +(outcome.ending === Ending.Blocked);
    if (side < 0) {
      words[Sheet.Tied] += +(outcome.ending === Ending.Blocked);
      return;
    }
    const column = columnOf(0, side, this.width);
    words[column + Column.RoundsWon]++;
    words[column + Column.Capicus] += +outcome.capicu;
    words[column + Column.DoubleBlanks] += +outcome.doubleBlank;
    words[columnOf(0, (side - opener + 2 * sides) % sides, this.width) + Column.PlaceWins]++;
  }

  endGame({ outcome, number }: Round, winner: number): void {
    const { words } = this;
    words[Sheet.Rounds] = number;
    words[Sheet.FirstToHalfway] = outcome.firstToHalfway;
    words[Sheet.Winner] = winner;
    for (let side = 0; side < this.setup.sides; side++) {
      const column = columnOf(0, side, this.width);
      words[column + Column.Score] = outcome.scores[side];
      for (let source = 0; source < this.setup.sources.length; source++) {
        words[column + Column.Points + source] = outcome.bySource[outcome.placeOf(side, source)];
      }
    }
  }
}
