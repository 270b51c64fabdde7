import { strategyByName } from '../bots/by-name.js';
import { Word } from '../engine/hands.js';
import type { Random } from '../engine/random.js';
import { Round } from '../engine/round.js';
import { Action } from '../engine/turn.js';
import type { RecordedGame } from '../records/recorded-game.js';
import type { View } from '../strategy/types.js';
import { SeatView } from '../strategy/view.js';
import { InputError } from '../text/errors.js';

/** The view of a seat that is not to move. A search from it would play out of turn, and could show a forced opening. */
class WaitingView extends SeatView {
  override move(): never {
    throw notToMove('view.move', this.seat);
  }

  override best(): never {
    throw notToMove('view.best', this.seat);
  }

  override sample(): never {
    throw notToMove('view.sample', this.seat);
  }

  override playouts(): never {
    throw notToMove('view.playouts', this.seat);
  }

  override prospects(): never {
    throw notToMove('view.prospects', this.seat);
  }
}

function notToMove(caller: string, seat: number): InputError {
  return new InputError(`${caller} needs the view of the seat to move, and seat ${seat} is not to move.`);
}

/** What `seat` knows now. It is made from a copy, so it stays true to this moment. `random` breaks its ties. */
export function viewOf({ round, setup, log }: RecordedGame, seat: number, random: Random): View {
  const copy = new Round(setup);
  copy.copyFrom(round);
  const streams = new Array<Random>(setup.players).fill(random);
  if (seat === round.seat && !round.over) return new SeatView(copy, streams, strategyByName);
  // The mover has just drawn a tile that fits, and the others cannot tell which numbers it carries.
  if (log.actions.at(-1) === Action.Draw) copy.hands[(round.seat << 4) | Word.Lacks] = 0;
  copy.seat = seat;
  copy.moveCount = 0;
  return new WaitingView(copy, streams, strategyByName);
}
