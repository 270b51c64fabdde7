import { Deal } from '../engine/deal.js';
import { Series } from '../engine/series.js';
import { ENDING_NAMES } from '../engine/outcome.js';
import type { Round } from '../engine/round.js';
import { Action } from '../engine/turn.js';
import type { Setup } from '../engine/setup.js';
import { isOpening, tileOfMove, tileText, type Move, type TileCode } from '../engine/tiles.js';
import { NamedLayout } from '../engine/transcript.js';
import { writtenRules, type Rules } from '../rules/rules.js';
import { dealRecord, type GameRecord, type RoundRecord } from './record.js';

export type Heading = Omit<GameRecord, 'rules' | 'rounds' | 'scores' | 'winner'> & { readonly rules: Rules };

/** What a draw, a pass or an opening tile is laid against. */
export const NO_TILE = 255;

/** All that it takes to play a round again. */
export interface RoundLog {
  readonly order: Uint8Array;
  readonly firstSeat: number;
  readonly actions: (Move | Action)[];
  /** By turn, the tile that it was laid against. The engine does not tell interchangeable ends apart. */
  readonly against: TileCode[];
}

type Results = Pick<RoundRecord, 'end' | 'winner' | 'points'>;

/** By tile, and then by the tile that it is laid against. */
const texts = new Array<string[] | undefined>(256).fill(undefined);

/** A turn as a record writes it. Each text is made once, since a game lists many at every turn. */
export function spell(action: Move | Action, against: TileCode): string {
  if (action <= Action.Draw) return action === Action.Draw ? 'draw' : 'pass';
  const tile = tileOfMove(action);
  const row = (texts[tile] ??= new Array<string>(256));
  return (row[against] ??= against === NO_TILE ? tileText(tile) : `${tileText(tile)}@${tileText(against)}`);
}

/**
 * A game that is played one turn at a time, and remembers them all. Replay, analysis and `capicu/game` all run on it.
 * Call `beginRound`, then `make` until `round.over`, and so on until there is a `winner`.
 */
export class RecordedGame {
  readonly round: Round;
  readonly named: NamedLayout;
  readonly logs: RoundLog[] = [];
  readonly #earlierResults: Results[] = [];
  readonly #game: Series;

  constructor(readonly setup: Setup) {
    this.#game = new Series(setup);
    this.#game.begin();
    this.round = this.#game.round;
    this.named = new NamedLayout(setup);
  }

  /** The side that has reached the target. */
  get winner(): number | null {
    const { winner } = this.#game;
    return winner < 0 ? null : winner;
  }

  get log(): RoundLog {
    return this.logs[this.logs.length - 1];
  }

  beginRound(deal: Deal): void {
    if (this.logs.length > 0) this.#earlierResults.push(this.results());
    this.#game.beginRound(deal);
    this.round.against = undefined;
    this.named.layout.clear();
    this.named.owners.length = 0;
    this.logs.push({ order: deal.order.slice(), firstSeat: this.round.seat, actions: [], against: [] });
  }

  /** The tile that a legal action is laid against, unless its player names another with an interchangeable end. */
  firstFit(action: Move | Action): TileCode {
    return action <= Action.Draw || isOpening(action) ? NO_TILE : this.named.owners[this.named.layout.slotOf(action)];
  }

  /** Makes a legal turn, and no more. */
  make(action: Move | Action, against = this.firstFit(action)): void {
    const { round, named, log } = this;
    log.actions.push(action);
    log.against.push(against);
    if (action === Action.Draw) return round.draw();
    if (action === Action.Pass) return round.pass();
    round.lay(action);
    if (against === this.firstFit(action)) return named.lay(action);
    named.layAgainst(action, against);
    round.against = [...log.against];
  }

  /** Plays the logs of another game, calling `watch` as each round begins and after each turn. */
  follow(logs: readonly RoundLog[], watch?: (game: RecordedGame) => void): this {
    for (const log of logs) {
      this.beginRound(dealOf(log, this.setup));
      watch?.(this);
      for (let turn = 0; turn < log.actions.length; turn++) {
        this.make(log.actions[turn], log.against[turn]);
        watch?.(this);
      }
    }
    return this;
  }

  /** How the current round stands. */
  results(): Results {
    const { outcome } = this.round;
    const points: number[] = [];
    for (let side = 0; side < this.setup.sides; side++) points.push(outcome.points(side));
    return { end: ENDING_NAMES[outcome.ending], winner: outcome.winningSide < 0 ? null : outcome.winningSide, points };
  }

  record(heading: Heading): GameRecord {
    const rounds = this.logs.map(({ order, firstSeat, actions, against }, index) => {
      const { end, winner, points } = this.#earlierResults[index] ?? this.results();
      const turns = actions.map((action, turn) => spell(action, against[turn]));
      return { ...dealRecord(order, this.setup), firstSeat, turns, end, winner, points: [...points] };
    });
    const seats = heading.seats && { seats: [...heading.seats] };
    return {
      ...heading,
      rules: writtenRules(heading.rules),
      ...seats,
      rounds,
      scores: [...this.round.outcome.scores],
      winner: this.winner,
    };
  }
}

/** Any lot falls on the seat that made the first turn. */
export function dealOf({ order, firstSeat }: RoundLog, setup: Setup): Deal {
  return new Deal(setup).arrange(order, firstSeat);
}
