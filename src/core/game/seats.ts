import { bind, ready } from '../bots/bind.js';
import { readBuiltIn } from '../bots/built-ins.js';
import { strategyByName } from '../bots/by-name.js';
import { readDefinition } from '../bots/definition.js';
import { checkModel, LEARNED } from '../bots/models.js';
import { Purpose, Stream, type SeedKey } from '../engine/random.js';
import type { Move } from '../engine/tiles.js';
import { Model } from '../learning/model.js';
import { RecordedGame } from '../records/recorded-game.js';
import type { Rules } from '../rules/rules.js';
import { roundResult } from '../strategy/result.js';
import type { Bot, RoundResult, Strategy } from '../strategy/types.js';
import { SeatView } from '../strategy/view.js';
import { InputError, RunError, shown } from '../text/errors.js';

/** A built-in as on the command line, such as `monte-carlo:samples=50`, a strategy object, or a model. */
export type Asked = string | Strategy | Model;

/** One strategy's bot in one seat, with its last answer. */
interface Seated {
  readonly bot: Bot;
  /** The seat's stream, as that answer left it. */
  readonly stream: Stream;
  move: Move;
  /** How many moves had been played when it answered. */
  answeredAt: number;
}

export function strategyOf(asked: Asked, rules: Rules): Strategy {
  if (typeof asked === 'string') return strategyByName(asked, rules);
  if (asked instanceof Model) return bind(readBuiltIn(LEARNED), [['model', checkModel('The model', asked, rules)]]);
  if (typeof asked?.create === 'function') return ready(readDefinition(asked, 'the strategy'));
  throw new InputError(
    `ask needs a built-in such as "expert", a strategy with create, or a model from readModel, not ${shown(asked)}.`,
  );
}

/** The bots that a game has asked, and each seat's random stream. */
export class Seats {
  private readonly streams: Stream[] = [];
  /** A bot draws from a copy of its seat's stream, so that asking moves nothing. */
  readonly #trial = new Stream();
  readonly #seated: Map<Asked, Seated>[] = [];
  readonly #listeners: Bot[] = [];
  /** This turn's answers are the first `answerCount`, in the order asked. */
  readonly #answers: Seated[] = [];
  #answerCount = 0;
  #movesPlayed = 0;
  #view: SeatView | undefined;

  constructor(private readonly game: RecordedGame) {
    for (let seat = 0; seat < game.setup.players; seat++) this.streams.push(new Stream());
  }

  beginRound(key: SeedKey, dealSet: number): void {
    const { streams, game } = this;
    for (let seat = 0; seat < streams.length; seat++) {
      streams[seat].start(key, dealSet, game.round.number, Purpose.Seats + seat);
    }
    this.#view = undefined;
  }

  /** Takes the other's streams, and none of its bots. */
  copyStreams(other: Seats): void {
    for (const [seat, stream] of this.streams.entries()) stream.copyFrom(other.streams[seat]);
  }

  copyOfStream(seat: number): Stream {
    return new Stream().copyFrom(this.streams[seat]);
  }

  /** A bot is asked once a turn, however often the game is, since it may keep count. */
  ask(asked: Asked): Move {
    const { round } = this.game;
    const seated = (this.#seated[round.seat] ??= new Map()).get(asked) ?? this.#seat(asked);
    if (seated.answeredAt !== this.#movesPlayed) {
      this.#trial.copyFrom(this.streams[round.seat]);
      seated.move = round.moveCount === 1 ? round.moves[0] : this.#choose(seated.bot, asked);
      seated.stream.copyFrom(this.#trial);
      seated.answeredAt = this.#movesPlayed;
    }
    this.#answers[this.#answerCount++] = seated;
    return seated.move;
  }

  /** Call it just before `move` is laid. The seat's stream advances as it did for the last bot that gave that move. */
  commit(move: Move): void {
    let at = this.#answerCount - 1;
    while (at >= 0 && this.#answers[at].move !== move) at--;
    if (at >= 0) this.streams[this.game.round.seat].copyFrom(this.#answers[at].stream);
    this.#answerCount = 0;
    this.#movesPlayed++;
  }

  /** The result of the round that has just ended, if any bot wants it. */
  resultToAnnounce(): RoundResult | undefined {
    return this.#listeners.length > 0 ? roundResult(this.game.round) : undefined;
  }

  announce(result: RoundResult): void {
    for (const bot of this.#listeners) bot.onRoundEnd?.(result);
  }

  #seat(asked: Asked): Seated {
    const { setup, round, logs } = this.game;
    const bot = strategyOf(asked, setup.rules).create({}, setup.rules);
    if (bot.onRoundEnd) {
      // In a match it would have sat here from the start.
      new RecordedGame(setup).follow(logs, ({ round }) => round.over && bot.onRoundEnd?.(roundResult(round)));
      this.#listeners.push(bot);
    }
    const seated = { bot, stream: new Stream(), move: 0, answeredAt: -1 };
    this.#seated[round.seat].set(asked, seated);
    return seated;
  }

  #choose(bot: Bot, asked: Asked): Move {
    const { round } = this.game;
    const view = (this.#view ??= new SeatView(
      round,
      this.streams.map(() => this.#trial),
      strategyByName,
    ));
    const move: unknown = bot.choose(view, this.#trial);
    if (round.isLegal(move)) return move;
    const name = typeof asked === 'string' ? asked : ((asked as Strategy).name ?? 'The strategy');
    throw new RunError(
      `${name} returned an illegal move, ${shown(move)}. choose must return view.move(i) itself, at once.`,
    );
  }
}
