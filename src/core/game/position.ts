import { strategyByName } from '../bots/by-name.js';
import { seedKey } from '../engine/random.js';
import { turnText } from '../records/notation.js';
import { RecordedGame } from '../records/recorded-game.js';
import { checkTurn } from '../records/turns.js';
import type { View } from '../strategy/types.js';
import { SeatView } from '../strategy/view.js';
import { adviceOn, nextTurns, readAdviceOptions, type Advice, type AdviceOptions } from './advice.js';
import { fittingDeal } from './position-deal.js';
import { readPosition, type PositionOptions, type StatedPosition } from './position-input.js';
import { readHistory, roundIsOver } from './position-turns.js';
import { Seats, type Asked } from './seats.js';

/** Plays the stated turns on a deal that fits them. Nothing that the player is shown depends on which deal. */
export function playUpTo(stated: StatedPosition): RecordedGame {
  const history = readHistory(stated);
  const deal = fittingDeal(stated, history);
  const game = new RecordedGame(stated.setup);
  const { round } = game;
  game.beginRound(deal);
  // What earlier rounds would have settled is stated instead.
  round.number = stated.round;
  round.bonus = stated.bonus;
  round.outcome.scores.set(stated.scores);
  round.begin(deal, deal.lot, history.lead, history.bestTile);
  for (const { number, turn } of history.turns) {
    const { action, against } = checkTurn(game, turnText(turn));
    game.make(action, against);
    if (round.over) throw roundIsOver(number, `its points won the game, at ${round.outcome.scores.join(' to ')}`);
  }
  round.findMoves();
  // Without the earlier rounds, the log could not be played again.
  game.logs.length = 0;
  return game;
}

/** A turn as the player to move knows it. The player is seat 0. */
export class Position {
  readonly #game: RecordedGame;
  readonly #seats: Seats;
  readonly #seed: string;

  /** `position` makes one. */
  constructor(stated: StatedPosition) {
    this.#game = playUpTo(stated);
    this.#seed = stated.seed;
    this.#seats = new Seats(this.#game);
    this.#seats.beginRound(seedKey(stated.seed), 0);
  }

  /** The legal moves, as a record writes them; or just `draw` or `pass`, if no tile can be laid. */
  get moves(): string[] {
    return nextTurns(this.#game.round, this.#game.named);
  }

  /** The one of `moves` that a built-in's text, or a strategy object, chooses. Asking again gives the same. */
  ask(strategy: Asked): string {
    const { round, named } = this.#game;
    return round.moveCount === 0 ? this.moves[0] : named.notation(this.#seats.ask(strategy));
  }

  view(): View {
    return new SeatView(this.#game.round, [this.#seats.copyOfStream(0)], strategyByName);
  }

  /** What each move is worth, and who probably holds what. */
  advise(options: AdviceOptions = {}): Advice {
    const { round, named } = this.#game;
    return adviceOn(round, named, readAdviceOptions(options, round, this.#seed));
  }
}

/** A position from what one player knows. One that is ambiguous, impossible or over throws an `InputError`. */
export function position(options: PositionOptions): Position {
  return new Position(readPosition(options));
}
