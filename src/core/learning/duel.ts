import { Dealer } from '../engine/deal.js';
import { Series } from '../engine/series.js';
import { seedKey } from '../engine/random.js';
import { Setup } from '../engine/setup.js';
import type { Rules } from '../rules/rules.js';
import type { Sums } from '../stats/intervals.js';
import type { Model } from './model.js';

/** Games between two models. In a deal set `model` takes each side in turn, and `rival` the rest. */
export class Duel {
  rounds = 0;
  private sets = 0;
  private won = 0;
  private wonSquares = 0;
  private readonly game: Series;
  private readonly dealer: Dealer;

  constructor(
    private readonly model: Model,
    private readonly rival: Model,
    rules: Rules,
    seed: string,
  ) {
    this.game = new Series(new Setup(rules));
    this.dealer = new Dealer(this.game.setup, seedKey(seed));
  }

  /** Of the model's wins and games. */
  get wins(): Sums {
    const [sets, x, xx, sides] = [this.sets, this.won, this.wonSquares, this.game.setup.sides].map(BigInt);
    return { sets, x, y: sets * sides, xx, xy: x * sides, yy: sets * sides * sides };
  }

  playSet(): void {
    let won = 0;
    for (let side = 0; side < this.game.setup.sides; side++) if (this.winnerWithModelAs(side) === side) won++;
    this.won += won;
    this.wonSquares += won * won;
    this.sets++;
  }

  private winnerWithModelAs(side: number): number {
    const { game } = this;
    const { round, setup } = game;
    for (game.begin(); game.winner < 0; this.rounds++) {
      game.beginRound(this.dealer.deal(this.sets, round.number + 1));
      for (round.advance(); !round.over;) {
        round.play(this.moveBy((round.seat & setup.sideMask) === side ? this.model : this.rival));
      }
    }
    return game.winner;
  }

  private moveBy(model: Model): number {
    const { round } = this.game;
    if (round.moveCount === 1) return round.moves[0];
    const scores = model.score(round);
    let best = 0;
    for (let index = 1; index < round.moveCount; index++) if (scores[index] > scores[best]) best = index;
    return round.moves[best];
  }
}
