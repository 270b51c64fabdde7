import { Beat } from '../engine/pulse.js';
import type { Choosers } from '../engine/play-out.js';
import type { Round } from '../engine/round.js';

/** Reading the clock would slow a deal set that is quicker than this. */
const QUICK_MS = 2;
const QUICK_SETS_A_SAMPLE = 128;

/** Times a fixture's entrants. Slow deal sets are all timed, and a quick one stands for many that follow it. */
export class Stopwatch {
  /** By entrant. */
  readonly seconds: number[];
  private readonly sample: number[];
  private untimedSets = 0;
  private began = 0;

  constructor(
    private readonly now: () => number,
    entrants: number,
    /** Of the game in play. */
    private readonly entrantOfSide: Int32Array,
  ) {
    this.seconds = new Array<number>(entrants).fill(0);
    this.sample = [...this.seconds];
  }

  /** Whether the deal set is to be played through `playOut`. */
  beginSet(): boolean {
    if (this.untimedSets > 0) return false;
    this.sample.fill(0);
    this.began = this.now();
    return true;
  }

  endSet(): void {
    this.sample.forEach((ms, entrant) => (this.seconds[entrant] += ms / 1000));
    if (this.untimedSets > 0) this.untimedSets--;
    else if (this.now() - this.began < QUICK_MS) this.untimedSets = QUICK_SETS_A_SAMPLE - 1;
  }

  /** Plays as the engine's `playOut` does. It has a loop of its own so that V8 compiles that one without the clock. */
  playOut<View>(round: Round, choosers: Choosers<View>): void {
    while (!round.over) {
      const moveCount = round.findMoves();
      if (moveCount === 0) round.drawOrPass();
      else round.lay(moveCount === 1 ? round.moves[0] : this.ask(round, choosers));
    }
    round.moveCount = 0;
  }

  private ask<View>(round: Round, choosers: Choosers<View>): number {
    const { seat } = round;
    round.pulse[Beat.Call] = (round.turnCount << 3) | seat;
    const began = this.now();
    const move = choosers.bots[seat].choose(choosers.view, choosers.streams[seat]);
    this.sample[this.entrantOfSide[seat & round.setup.sideMask]] += this.now() - began;
    return round.isLegal(move) ? move : choosers.refuse(move);
  }
}
