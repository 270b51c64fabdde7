import type { Deal, Dealer } from '../engine/deal.js';
import type { SeedKey } from '../engine/random.js';
import { Action } from '../engine/turn.js';
import type { Move, TileCode } from '../engine/tiles.js';
import type { GameRecord } from '../records/record.js';
import { dealOf, RecordedGame, spell, type Heading, type RoundLog } from '../records/recorded-game.js';
import { checkTurn } from '../records/turns.js';
import type { Rules } from '../rules/rules.js';
import type { View } from '../strategy/types.js';
import { InputError, RunError } from '../text/errors.js';
import { readInteger } from '../text/values.js';
import { adviceOn, readAdviceOptions, type Advice, type AdviceOptions } from './advice.js';
import { Appraiser } from './appraise.js';
import { Narrator, type GameEvent } from './events.js';
import { ANALYSIS_DEFAULTS, moveRows, type MoveRow } from './move-rows.js';
import { readOptions } from './options.js';
import { Seats, type Asked } from './seats.js';
import { viewOf } from './views.js';

/** Where a game's deals and streams come from. Nothing in it changes what another game sees, so copies can share it. */
export interface Origin {
  readonly heading: Heading;
  readonly key: SeedKey;
  readonly dealer: Dealer;
  /** A record's rounds, whose deals come before the dealer's. */
  readonly recorded: readonly RoundLog[];
}

export interface TurnOptions extends AdviceOptions {
  /** The move that was made, in any spelling. */
  readonly played?: string;
  /** Sampled worlds behind each figure, rounded up to a multiple of 32. The default is 2,048. */
  readonly samples?: number | string;
}

/** A game that is stepped a move at a time. Until it is over, it always stands where a seat can lay a tile. */
export class Game {
  readonly #game: RecordedGame;
  readonly #origin: Origin;
  readonly #seats: Seats;
  readonly #narrator: Narrator;

  /** `newGame` and `loadGame` make one. */
  constructor(game: RecordedGame, origin: Origin) {
    this.#game = game;
    this.#origin = origin;
    this.#seats = new Seats(game);
    this.#narrator = new Narrator(game);
    if (game.logs.length === 0) this.#deal([]);
    else this.#startStreams();
    this.#advance([]);
  }

  get rules(): Rules {
    return this.#game.setup.rules;
  }

  get over(): boolean {
    return this.#game.round.over;
  }

  /** The side that reached the target, or `null`. */
  get winner(): number | null {
    return this.#game.winner;
  }

  /** By side. */
  get scores(): number[] {
    return [...this.#game.round.outcome.scores];
  }

  /** Counted from 1. */
  get round(): number {
    return this.#game.round.number;
  }

  /** The seat to move. */
  get seat(): number {
    return this.#game.round.seat;
  }

  /** The legal moves, as a record writes them. Of interchangeable ends, only the first is listed. */
  get moves(): string[] {
    const { moves, moveCount } = this.#game.round;
    const texts = new Array<string>(moveCount);
    for (let index = 0; index < moveCount; index++) texts[index] = this.#spell(moves[index]);
    return texts;
  }

  /** Lays a tile, makes the forced draws and passes that follow, deals the next round if need be, and tells it all. */
  play(move: string): GameEvent[] {
    this.#checkUnfinished();
    const { moves, moveCount } = this.#game.round;
    for (let index = 0; index < moveCount; index++) {
      if (move === this.#spell(moves[index])) return this.#lay(moves[index]);
    }
    const { action, against } = this.#read(move);
    return this.#lay(action, against);
  }

  /** The move that a strategy chooses for the seat to move. Nothing changes unless that move is then played. */
  ask(strategy: Asked): string {
    this.#checkUnfinished();
    return this.#spell(this.#seats.ask(strategy));
  }

  /** What each move is worth to the seat to move, and who probably holds what, from only what that seat knows. */
  advise(options: AdviceOptions = {}): Advice {
    this.#checkUnfinished();
    const { round, named } = this.#game;
    return adviceOn(round, named, readAdviceOptions(options, round, '1'));
  }

  /** The rows that `capicu analyze` gives for this turn of this game, the best first. */
  analyze(options: TurnOptions = {}): MoveRow[] {
    this.#checkUnfinished();
    const { round, named } = this.#game;
    const { played, ...given } = readOptions(options, ['played', 'with', 'samples', 'seed']);
    const { policy, samples, seed } = readAdviceOptions(
      { ...ANALYSIS_DEFAULTS, ...given },
      round,
      ANALYSIS_DEFAULTS.seed,
    );
    const made = played === undefined ? undefined : this.#read(played);
    const turn = made && { action: made.action, text: spell(made.action, made.against) };
    return moveRows(round, named, new Appraiser(policy, samples, seed, this.#origin.heading.game), turn);
  }

  /** What a seat knows at this moment. Only the seat to move has moves, and can search. */
  view(seat = this.seat): View {
    const viewer = readInteger(seat, 'seat', 0, this.rules.players - 1);
    return viewOf(this.#game, viewer, this.#seats.copyOfStream(viewer));
  }

  /** Every event so far, from the first deal. */
  events(): GameEvent[] {
    const again = new RecordedGame(this.#game.setup);
    const narrator = new Narrator(again);
    const events: GameEvent[] = [];
    again.follow(this.#game.logs, () => narrator.tell(events));
    return events;
  }

  /** A game that stands where this one does, with the same deals and streams to come, and fresh bots. */
  clone(): Game {
    const copy = new Game(new RecordedGame(this.#game.setup).follow(this.#game.logs), this.#origin);
    copy.#seats.copyStreams(this.#seats);
    return copy;
  }

  /** The game record so far, hidden tiles and all. */
  record(): GameRecord {
    return this.#game.record(this.#origin.heading);
  }

  #spell(move: Move): string {
    return spell(move, this.#game.firstFit(move));
  }

  #checkUnfinished(): void {
    if (this.over) throw new InputError(`The game is over: side ${this.winner} has won. Check game.over first.`);
  }

  #read(move: unknown): ReturnType<typeof checkTurn> {
    try {
      return checkTurn(this.#game, move);
    } catch (error) {
      if (!(error instanceof RunError)) throw error;
      throw new InputError(`${error.message} The legal moves are ${this.moves.join(', ')}.`);
    }
  }

  #lay(move: Move, against?: TileCode): GameEvent[] {
    const events: GameEvent[] = [];
    this.#seats.commit(move);
    this.#game.make(move, against);
    this.#narrator.tell(events);
    this.#advance(events);
    return events;
  }

  #advance(events: GameEvent[]): void {
    const { round } = this.#game;
    this.#makeForcedTurns(events);
    if (!round.over) return;
    const result = this.#seats.resultToAnnounce();
    if (this.winner === null) {
      this.#deal(events);
      this.#makeForcedTurns(events);
    } else {
      round.moveCount = 0;
    }
    // Last, so that a bot that throws leaves the game whole.
    if (result) this.#seats.announce(result);
  }

  #makeForcedTurns(events: GameEvent[]): void {
    const { round } = this.#game;
    while (!round.over && round.findMoves() === 0) {
      this.#game.make(round.canDraw ? Action.Draw : Action.Pass);
      this.#narrator.tell(events);
    }
  }

  #deal(events: GameEvent[]): void {
    this.#game.beginRound(this.#nextDeal());
    this.#startStreams();
    this.#narrator.tell(events);
  }

  #nextDeal(): Deal {
    const { recorded, dealer, heading } = this.#origin;
    const log = recorded.at(this.round);
    return log ? dealOf(log, this.#game.setup) : dealer.deal(heading.dealSet ?? 0, this.round + 1);
  }

  #startStreams(): void {
    this.#seats.beginRound(this.#origin.key, this.#origin.heading.dealSet ?? 0);
  }
}
