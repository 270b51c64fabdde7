import { Word } from '../engine/hands.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import { isOpening } from '../engine/tiles.js';
import { Input, LanePolicy, Size } from './assembly/protocol.js';
import { FEATURES, type Weights } from './features.js';
import { writePosition, writeRules } from './kernel-input.js';

/** A policy that the kernel can play. */
export interface LanePlayer {
  readonly policy: LanePolicy;
  readonly weights?: Int32Array;
}

/** How the kernel plays a built-in strategy, if it can. */
export function lanePlayer(builtIn: string, params: object): LanePlayer | undefined {
  if (builtIn === 'random') return { policy: LanePolicy.Random };
  if (builtIn === 'pip-dump') return { policy: LanePolicy.PipDump };
  if (builtIn !== 'heuristic') return undefined;
  return { policy: LanePolicy.Heuristic, weights: Int32Array.from(FEATURES, (name) => (params as Weights)[name]) };
}

export function kernelCovers({ maxPip, spinners, rules }: Setup): boolean {
  return maxPip === 6 && spinners === 0 && rules.draw === 'none';
}

/** What assembly/index.ts exports. */
export interface KernelExports {
  readonly memory: { readonly buffer: ArrayBuffer };
  readonly INPUT: { readonly value: number };
  readonly ODDS: { readonly value: number };
  readonly WORLDS: { readonly value: number };
  readonly RESULTS: { readonly value: number };
  deal(count: number): void;
  play(count: number, firstKey: number): void;
}

/** The host of one instance of the WebAssembly kernel, which deals and plays up to `Size.Block` worlds at a time. */
export class Kernel {
  /** By move, `Size.Block` words of the searcher's points, and as many of the best other side's. */
  readonly results: Int32Array;
  private readonly input: Int32Array;
  private readonly odds: Float64Array;
  private readonly worlds: Uint8Array;
  private setup: Setup | undefined;

  constructor(private readonly exports: KernelExports) {
    const { buffer } = exports.memory;
    this.input = new Int32Array(buffer, exports.INPUT.value, Input.Length);
    this.odds = new Float64Array(buffer, exports.ODDS.value, Size.Odds);
    this.worlds = new Uint8Array(buffer, exports.WORLDS.value, (Size.Block / Size.Lanes) * Size.BatchBytes);
    this.results = new Int32Array(buffer, exports.RESULTS.value, Size.MostMoves * 2 * Size.Block);
  }

  observe(round: Round, odds?: Float64Array): void {
    if (round.setup !== this.setup) writeRules(this.input, (this.setup = round.setup));
    writePosition(this.input, round);
    this.input[Input.HasOdds] = +(odds !== undefined);
    if (odds) this.odds.set(odds.subarray(0, round.setup.players << 8));
  }

  deal(count: number, random: Random): void {
    for (let word = 0; word < 4; word++) this.input[Input.DealKey + word] = random.int(0x1_0000_0000);
    this.exports.deal(count);
  }

  /** Plays each move of the observed round out on the worlds dealt. */
  play(round: Round, player: LanePlayer, count: number, firstKey: number): void {
    const { input } = this;
    const { moves, moveCount } = round;
    input[Input.Policy] = player.policy;
    if (player.weights) input.set(player.weights, Input.Weights);
    input[Input.MoveCount] = moveCount;
    for (let index = 0; index < moveCount; index++) {
      const coversLeft = !isOpening(moves[index]) && round.layout.slotOf(moves[index]) === 0;
      input[Input.Moves + index] = (+coversLeft << 8) | (moves[index] & 255);
    }
    this.exports.play(count, firstKey);
  }

  /** Gives `round`, a copy of the one observed, the hidden tiles of a dealt world. */
  copyWorld(world: number, { hands, setup, seat: searcher }: Round): void {
    const batch = Math.floor(world / Size.Lanes) * Size.BatchBytes + (world % Size.Lanes);
    for (let seat = 0; seat <= setup.players; seat++) {
      const size = this.input[Input.Sizes + seat];
      if (seat === searcher || size === 0) continue;
      const hand = batch + seat * Size.HandBytes;
      for (let number = 0; number < 7; number++) hands[(seat << 4) | number] = this.worlds[hand + number * Size.Lanes];
      hands[(seat << 4) | Word.Load] = (this.worlds[hand + 7 * Size.Lanes] << 8) | size;
    }
  }
}
