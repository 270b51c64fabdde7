import { loadGame, position, type Advice, type GameRecord, type MoveRow, type PositionOptions } from 'capicu/game';

/** For the seat to move at the record's end. */
export function advise(record: GameRecord): Advice {
  return loadGame(record).advise();
}

export function advisePosition(options: PositionOptions): Advice {
  return position(options).advise();
}

/** The moves of a turn, as `capicu analyze` weighs them; none if there was no choice. Rounds and turns count from 1. */
export function weigh(record: GameRecord, round: number, turn: number): { seat: number; rows: MoveRow[] } {
  const game = loadGame(record, { round, turn });
  const played = record.rounds[round - 1].turns[turn - 1];
  return { seat: game.seat, rows: game.moves.length > 1 ? game.analyze({ played }) : [] };
}
