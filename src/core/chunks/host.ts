import type { Deal, Dealer } from '../engine/deal.js';
import { Series } from '../engine/series.js';
import { playOut, type Choosers } from '../engine/play-out.js';
import { Beat, newPulse, Step, type Pulse } from '../engine/pulse.js';
import { Purpose, Stream, type SeedKey } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { Foul } from '../bots/foul.js';
import { shown } from '../text/errors.js';
import { roundResult } from '../strategy/result.js';
import type { Bot, Strategy } from '../strategy/types.js';
import { strategyByName } from '../bots/by-name.js';
import { SeatView } from '../strategy/view.js';
import type { Stopwatch } from './stopwatch.js';
import { playsAtRandom } from '../strategy/weighing-bot.js';

/** A thread plays one game at a time, so its hosts share one. `playOut` is quickest on the same round throughout. */
const games = new WeakMap<Setup, Series>();

/** Seats bots at a game, and asks them for their moves. */
export class Host implements Choosers<SeatView> {
  readonly game: Series;
  readonly round: Round;
  /** The seat whose strategy's code is running, or -1. */
  private called = -1;
  readonly bots: Bot[] = [];
  readonly streams: Stream[];
  readonly view: SeatView;
  randomSeats = 0;
  private botsWantResults = false;

  constructor(
    private readonly setup: Setup,
    private readonly key: SeedKey,
    private readonly dealer: Dealer,
    private readonly pulse: Pulse = newPulse(),
  ) {
    if (!games.has(setup)) games.set(setup, new Series(setup));
    this.game = games.get(setup)!;
    this.round = this.game.round;
    this.streams = Array.from({ length: setup.players }, () => new Stream());
    this.view = new SeatView(this.round, this.streams, strategyByName);
  }

  /** The seat to blame for an error thrown just now. */
  get activeSeat(): number {
    return this.called < 0 ? this.round.seat : this.called;
  }

  beginGame(): void {
    this.game.begin();
    this.round.pulse = this.pulse;
    this.round.pulse[Beat.Round] = 0;
    this.randomSeats = 0;
    this.botsWantResults = false;
  }

  seat(seat: number, strategy: Strategy): void {
    this.called = seat;
    this.round.pulse[Beat.Call] = (Step.Create << 3) | seat;
    const bot = strategy.create({}, this.setup.rules);
    if (typeof bot?.choose !== 'function') throw new Foul('gave no object with a choose method from create');
    this.bots[seat] = bot;
    if (playsAtRandom(bot)) this.randomSeats |= 1 << seat;
    this.botsWantResults ||= bot.onRoundEnd !== undefined;
    this.called = -1;
  }

  /** Plays the game's next round to its end, and returns its deal. */
  playRound(dealSet: number, stopwatch?: Stopwatch): Deal {
    const { round, streams } = this;
    const deal = this.dealer.deal(dealSet, round.number + 1);
    this.game.beginRound(deal);
    round.pulse[Beat.Round] = round.number;
    for (let seat = 0; seat < streams.length; seat++) {
      streams[seat].start(this.key, dealSet, round.number, Purpose.Seats + seat);
    }
    if (stopwatch) stopwatch.playOut(round, this);
    else playOut(round, this);
    if (this.botsWantResults) this.announce();
    return deal;
  }

  refuse(move: unknown): never {
    const { view } = this;
    const legal = Array.from({ length: view.moveCount }, (_, index) => view.notation(view.move(index)));
    const returned = move instanceof Promise ? 'a promise' : shown(move);
    throw new Foul(`returned an illegal move, ${returned},`, {
      cause: `choose must return view.move(i) itself, at once. The legal moves were ${legal.join(', ')}.`,
    });
  }

  private announce(): void {
    const result = roundResult(this.round);
    for (this.called = 0; this.called < this.bots.length; this.called++) {
      this.round.pulse[Beat.Call] = (Step.RoundEnd << 3) | this.called;
      this.bots[this.called].onRoundEnd?.(result);
    }
    this.called = -1;
  }
}
