import type { Round } from '../engine/round.js';
import { checkIndex, notAMove } from './checks.js';
import type { Move, View, World } from './types.js';

/** A round with guessed tiles, which a strategy may play on by the rules. */
export class SampledWorld implements World {
  readonly #round: Round;

  constructor(
    round: Round,
    readonly view: View,
  ) {
    this.#round = round;
  }

  get over(): boolean {
    return this.#round.over;
  }

  play(move: Move): void {
    if (this.over) throw new Error('world.play needs a seat to move, and this round is over. Check world.over first.');
    if (!this.#round.isLegal(move)) throw notAMove(move, 'world.play');
    this.#round.play(move);
  }

  copyFrom(other: World): void {
    if (!(other instanceof SampledWorld) || other.#round.setup !== this.#round.setup) {
      throw new TypeError('world.copyFrom needs another world of the same game, as view.sample(random) gives.');
    }
    this.#round.copyFrom(other.#round);
  }

  points(side: number): number {
    const { outcome, setup } = this.#round;
    return outcome.points(checkIndex(side, setup.sides, 'world.points needs a side'));
  }
}
