import type { Round } from '../engine/round.js';
import { Action, actionOfTurn, seatOfTurn } from '../engine/turn.js';
import { firstHalf, isDouble, isOpening, secondHalf } from '../engine/tiles.js';

/** What a round's turns have shown, beyond what the engine keeps up as it plays. */
export class Past {
  /** By seat, a bit for each number that it has laid a tile on, other than a double. */
  readonly covered = new Int32Array(8);
  /** A bit for each seat that has passed or drawn. */
  passed = 0;
  /** The opening tile's higher half, and a bit for each of its numbers; 0 until it is laid. */
  lead = 0;
  leadNumbers = 0;

  read({ turns, turnCount }: Round): this {
    for (let seat = 0; seat < 8; seat++) this.covered[seat] = 0;
    this.passed = this.lead = this.leadNumbers = 0;
    for (let turn = 0; turn < turnCount; turn++) {
      const seat = seatOfTurn(turns[turn]);
      const action = actionOfTurn(turns[turn]);
      if (action <= Action.Draw) {
        this.passed |= 1 << seat;
      } else if (isOpening(action)) {
        this.lead = firstHalf(action);
        this.leadNumbers = (1 << firstHalf(action)) | (1 << secondHalf(action));
      } else {
        this.covered[seat] |= +!isDouble(action) << firstHalf(action);
      }
    }
    return this;
  }
}
