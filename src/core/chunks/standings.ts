import type { Scoresheets } from '../kernel/kernel.js';
import { Column, Sheet } from '../rules/scoresheet.js';
import { columnOf, columnWidth } from '../engine/sheet-writer.js';
import type { TallyLayout } from './tally.js';

/** How the scores of two sides stood as each round began, for the games of a block. */
export class Standings {
  /** By game: how far behind each side ever was, and then the rounds begun in each pair of bands. */
  readonly words: Int32Array;
  readonly stride: number;

  constructor(
    private readonly layout: TallyLayout,
    games: number,
  ) {
    this.stride = 2 + layout.chanceBands ** 2;
    this.words = new Int32Array(games * this.stride);
  }

  note(game: number, first: number, second: number): void {
    const { words } = this;
    const { chanceWidth, chanceBands } = this.layout;
    const at = game * this.stride;
    words[at] = Math.max(words[at], second - first);
    words[at + 1] = Math.max(words[at + 1], first - second);
    words[at + 2 + ((first / chanceWidth) | 0) * chanceBands + ((second / chanceWidth) | 0)]++;
  }

  /** Notes each of the kernel's games that is about to play a round. */
  noteSheets({ words, stride }: Scoresheets): void {
    const [first, second] = [0, 1].map((side) => columnOf(0, side, columnWidth(this.layout.sources)) + Column.Score);
    for (let game = 0, sheet = 0; sheet < words.length; game++, sheet += stride) {
      if (words[sheet + Sheet.Winner] < 0) this.note(game, words[sheet + first], words[sheet + second]);
    }
  }
}
