import { handPips, tilesOf } from '../engine/hands.js';
import { Action, seatOfTurn } from '../engine/turn.js';
import { firstHalf, tileOfMove, tileText } from '../engine/tiles.js';
import { NO_TILE, spell, type RecordedGame } from '../records/recorded-game.js';
import type { RoundResult } from '../strategy/types.js';

/** A round begins. `seat` makes its first turn, and `bonus` is the round bonus at stake. */
export interface DealEvent {
  readonly type: 'deal';
  readonly round: number;
  readonly seat: number;
  readonly bonus: number;
}

export interface TileEvent {
  readonly type: 'tile';
  readonly seat: number;
  /** As a record writes it, such as `6-3@6-6`. */
  readonly move: string;
  readonly tile: string;
  /** The tile that it touches, and the number on which they meet. Both are `null` for the opening tile. */
  readonly against: string | null;
  readonly on: number | null;
}

/** The tile that was drawn is not told, since the other seats do not see it. */
export interface IdleEvent {
  readonly type: 'draw' | 'pass';
  readonly seat: number;
}

/** Follows the turn that earned it. */
export interface PointsEvent {
  readonly type: 'points';
  readonly side: number;
  /** As in the `points_` columns, such as `capicu_bonus`, and as a reader would say it. */
  readonly source: string;
  readonly label: string;
  readonly points: number;
}

export interface RoundEndEvent extends Omit<RoundResult, 'history'> {
  readonly type: 'round-end';
  /** The seat that went out or won the block. */
  readonly seat: number | null;
  /** Whether the win broke a streak, so that it scored nothing and both scores are 0 again. */
  readonly brokeStreak: boolean;
  /** By seat, the tiles left. */
  readonly hands: readonly (readonly string[])[];
}

export interface GameEndEvent {
  readonly type: 'game-end';
  readonly winner: number;
  readonly scores: readonly number[];
}

/** Something that the whole table sees. */
export type GameEvent = DealEvent | TileEvent | IdleEvent | PointsEvent | RoundEndEvent | GameEndEvent;

const TILE_TEXTS = Array.from({ length: 256 }, (_, tile) => tileText(tile));

/** Tells a game as events. It must be asked as each round begins, and after each turn. */
export class Narrator {
  /** The game's points by side and source, as last told, and their sum. */
  readonly #told: number[] = [];
  #total = 0;

  constructor(private readonly game: RecordedGame) {
    this.#catchUp();
  }

  tell(events: GameEvent[]): void {
    const { round, log } = this.game;
    const last = round.turnCount - 1;
    if (last < 0) return void events.push({ type: 'deal', round: round.number, seat: round.seat, bonus: round.bonus });
    events.push(turnEvent(seatOfTurn(round.turns[last]), log.actions[last], log.against[last]));
    if (round.outcome.totalScored !== this.#total) this.#catchUp(events);
    if (round.over) this.#tellEnd(events);
  }

  #catchUp(events?: GameEvent[]): void {
    const { bySource } = this.game.round.outcome;
    const { sources } = this.game.setup;
    for (let at = 0; at < bySource.length; at++) {
      const points = bySource[at] - (this.#told[at] ?? 0);
      this.#told[at] = bySource[at];
      if (points === 0) continue;
      this.#total += points;
      const { name, label } = sources[at % sources.length];
      events?.push({ type: 'points', side: Math.floor(at / sources.length), source: name, label, points });
    }
  }

  #tellEnd(events: GameEvent[]): void {
    const { round, setup, winner: gameWinner } = this.game;
    const { end, winner, points } = this.game.results();
    const scores = points.map((_, side) => round.outcome.scores[side]);
    const hands: string[][] = [];
    const pipsLeft: number[] = [];
    for (let seat = 0; seat < setup.players; seat++) {
      hands.push(tilesOf(round.hands, seat).map((tile) => TILE_TEXTS[tile]));
      pipsLeft.push(handPips(round.hands, seat));
    }
    const seat = winner === null ? null : round.outcome.winningSeat;
    const { brokeStreak } = round.outcome;
    events.push({
      type: 'round-end',
      round: round.number,
      end: end!,
      winner,
      seat,
      points,
      scores,
      brokeStreak,
      pipsLeft,
      hands,
    });
    if (gameWinner !== null) events.push({ type: 'game-end', winner: gameWinner, scores: [...scores] });
  }
}

function turnEvent(seat: number, action: number, against: number): GameEvent {
  if (action <= Action.Draw) return { type: action === Action.Draw ? 'draw' : 'pass', seat };
  const opens = against === NO_TILE;
  return {
    type: 'tile',
    seat,
    move: spell(action, against),
    tile: TILE_TEXTS[tileOfMove(action)],
    against: opens ? null : TILE_TEXTS[against],
    on: opens ? null : firstHalf(action),
  };
}
