import { Purpose, scramble, Stream, type Random } from './random.js';
import type { Round } from './round.js';

/** More than a double-six hand has moves on two ends. */
const FEW = 16;

/** The number that a turn's luck comes from. Where lanes deal, a draw leaves it be, so that they all share it. */
export function luckTurn({ turnCount, boneyardSize, setup }: Round): number {
  return setup.draws && setup.dealsInLanes ? turnCount + boneyardSize : turnCount;
}

/**
 * A policy's chances in a playout. They depend on the world and not on the move tried, so that every move meets the same
 * luck. A turn's first choice among a few comes from one multiplication, which assembly/luck.ts repeats in lanes.
 */
export class PlayoutLuck implements Random {
  readonly #round: Round;
  readonly #stream = new Stream();
  readonly #key = new Int32Array(4);
  #lastTurn = -1;
  #streamStarted = false;

  constructor(round: Round) {
    this.#round = round;
  }

  restart(worldKey: number): void {
    this.#key[0] = scramble(worldKey);
    this.#lastTurn = -1;
    this.#streamStarted = false;
  }

  int(count: number): number {
    const turn = luckTurn(this.#round);
    if (count > FEW || turn === this.#lastTurn) return this.#started().int(count);
    this.#lastTurn = turn;
    return Math.imul(Math.imul(this.#key[0], scramble(turn + 1) | 1) >>> 20, count) >> 12;
  }

  float(): number {
    return this.#started().float();
  }

  #started(): Stream {
    if (!this.#streamStarted) this.#stream.start(this.#key, 0, 0, Purpose.Seats);
    this.#streamStarted = true;
    return this.#stream;
  }
}
