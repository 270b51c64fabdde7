import { PATIENCE } from '../engine/series.js';
import type { SeedKey } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import type { Move } from '../engine/tiles.js';
import { Image } from '../network/assembly/shape.js';
import { stuckClasses } from '../network/classes.js';
import type { Shape } from '../playbook/weighing.js';
import { Keeps } from './assembly/memory.js';
import { Input, LanePolicy, Pairs, Result, Routine, Size } from './assembly/protocol.js';
import { compiled } from './compiled.js';
import { describeFor } from './generator/describe.js';
import { payFor } from './generator/pay.js';
import { writeMoves, writePosition, writeRules } from './input.js';
import { LaneSampler, type SamplerExports } from './lane-sampler.js';
import type { LanePlayer, Network } from './lane-player.js';
import type { PairRequest, TilesLaid } from './pair-request.js';
import type { Routines } from './routines.js';

/** What assembly/index.ts exports. */
export interface KernelExports extends SamplerExports {
  readonly INPUT: { readonly value: number };
  readonly RESULTS: { readonly value: number };
  readonly WEIGHTS: { readonly value: number };
  readonly NETWORKS: { readonly value: number };
  readonly STUCK_CLASSES: { readonly value: number };
  readonly PAIRS: { readonly value: number };
  readonly TILES_LAID: { readonly value: number };
  readonly LINE_UPS: { readonly value: number };
  playWorlds(count: number, firstKey: number): void;
  readWorlds(count: number): void;
  beginGames(firstSet: number, sets: number, gamesPerSet: number): void;
  playRound(): number;
  passOnPairs(): void;
  firstSheet(): number;
  sheetBytes(): number;
}

/** Up to `Size.MatchGames` games, in deal sets that follow each other. */
export interface GameBlock {
  readonly setup: Setup;
  readonly key: SeedKey;
  readonly players: readonly LanePlayer[];
  readonly firstSet: number;
  readonly sets: number;
  /** By game, two bits for each seat: the index of its player. */
  readonly lineUps: Uint8Array;
  /** Is shown the scoresheets as they stand before each round. */
  readonly beforeRound?: (sheets: Scoresheets) => void;
}

/** Game `n`'s scoresheet begins at `words[n * stride]`. */
export interface Scoresheets {
  readonly words: Int32Array;
  readonly stride: number;
}

/** The host of one instance of the WebAssembly kernel. */
export class Kernel {
  readonly sampler: LaneSampler;
  /** By move, the lists that `Result` names. */
  readonly results: Int32Array;
  private readonly input: Int32Array;
  private readonly lineUps: Uint8Array;
  private readonly weights: Int32Array;
  /** By player, the network whose weights are in its place. */
  private readonly networks: Network[] = [];
  private setup: Setup | undefined;
  private rulesKeep = 0;
  private request: PairRequest | undefined;

  constructor(
    private readonly exports: KernelExports,
    private readonly routines: Routines,
  ) {
    const { buffer } = exports.memory;
    this.sampler = new LaneSampler(exports);
    this.input = new Int32Array(buffer, exports.INPUT.value, Input.Length);
    this.results = new Int32Array(buffer, exports.RESULTS.value, Size.MostMoves * Result.Length);
    this.weights = new Int32Array(buffer, exports.WEIGHTS.value, Size.MatchSeats * Size.WeightWords);
    this.lineUps = new Uint8Array(buffer, exports.LINE_UPS.value, Size.MatchGames);
  }

  /** Under these rules, lines may outgrow its sums, and a network's features may be beyond it. */
  canPlay(player: LanePlayer, setup: Setup): boolean {
    return player.policy < LanePolicy.Lines || compiled(player, setup) !== undefined;
  }

  /** Plays each of the moves out on the worlds that `sampler` last dealt. `tried` is `Input.NextTried`. */
  playWorlds(
    round: Round,
    moves: ArrayLike<Move>,
    player: LanePlayer,
    count: number,
    firstKey: number,
    tried: number,
  ): void {
    this.seat(round.setup, [player]);
    this.input[Input.NextTried] = tried;
    writePosition(this.input, round);
    writeMoves(this.input, round, moves);
    this.exports.playWorlds(count, firstKey);
  }

  /** Puts in `results` a `Reading` of an earlier turn for each world dealt. The hand of `table` is the tiles laid since. */
  readWorlds(table: Round, made: Move, player: LanePlayer, count: number): void {
    this.seat(table.setup, [player]);
    writePosition(this.input, table);
    writeMoves(this.input, table, [made]);
    this.exports.readWorlds(count);
  }

  /**
   * The scoresheets lie in the kernel's memory, so they last only until its next games. There are none if a game runs so
   * long that it may be endless, which is for the plain engine to judge.
   */
  playGames({ setup, key, players, firstSet, sets, lineUps, beforeRound }: GameBlock): Scoresheets | undefined {
    const { input, exports } = this;
    this.seat(setup, players);
    input.set(key, Input.SeedKey);
    this.lineUps.set(lineUps);
    exports.beginGames(firstSet, sets, lineUps.length / sets);
    const stride = exports.sheetBytes() / 4;
    const sheets = {
      words: new Int32Array(exports.memory.buffer, exports.firstSheet(), lineUps.length * stride),
      stride,
    };
    // V8 moves to optimised WebAssembly only between calls, so the loop over rounds is out here.
    for (let round = 1; round <= PATIENCE; round++) {
      beforeRound?.(sheets);
      if (exports.playRound() === 0) return sheets;
    }
    return undefined;
  }

  /** Plays the games as `playGames` does, with branches at the choices of the first player, which must go by lines. */
  playPairs(block: GameBlock, request: PairRequest): { sheets: Scoresheets | undefined; tiles: TilesLaid } {
    const { exports } = this;
    const tiles = new Int32Array(exports.memory.buffer, exports.TILES_LAID.value, 2).fill(0);
    this.request = request;
    try {
      const sheets = this.playGames(block);
      exports.passOnPairs();
      return { sheets, tiles: [tiles[0], tiles[1]] };
    } finally {
      this.request = undefined;
    }
  }

  canDescribe(shape: Shape, setup: Setup): boolean {
    return describeFor(shape, setup) !== undefined;
  }

  /** The kernel calls this with each block. */
  takePairs(count: number): void {
    const { memory, PAIRS } = this.exports;
    this.request!.take(new Uint8Array(memory.buffer, PAIRS.value, Pairs.Bytes), count);
  }

  private askForPairs(setup: Setup, { shape, reach, winWorth }: PairRequest): void {
    const routine = describeFor(shape, setup)!;
    this.routines.link(Routine.Describe, routine);
    this.input.set([1, shape.terms.length, reach, winWorth], Input.Learners);
    this.input[Input.Keeps] |= routine.keeps | Keeps.LastTile | Keeps.Scores | Keeps.Round;
  }

  private seat(setup: Setup, players: readonly LanePlayer[]): void {
    const { input } = this;
    if (setup !== this.setup) this.useRules(setup);
    input[Input.Keeps] = this.rulesKeep;
    input[Input.Learners] = 0;
    if (this.request) this.askForPairs(setup, this.request);
    for (const [index, player] of players.entries()) {
      const { routine, words } = compiled(player, setup) ?? {};
      input[Input.Policies + index] = player.policy;
      if (!routine) continue;
      this.routines.link(Routine.Players + index, routine);
      input[Input.Keeps] |= routine.keeps;
      if (words) this.weights.set(words, index * Size.WeightWords);
      else this.seatNetwork(player.network!, index);
    }
  }

  private seatNetwork(network: Network, index: number): void {
    if (this.networks[index] === network) return;
    const { memory, NETWORKS, STUCK_CLASSES } = this.exports;
    new Uint8Array(memory.buffer, STUCK_CLASSES.value).set(stuckClasses());
    new Int16Array(memory.buffer, NETWORKS.value + index * Image.Length).set(network.image());
    this.networks[index] = network;
  }

  private useRules(setup: Setup): void {
    const { input } = this;
    writeRules(input, (this.setup = setup));
    this.rulesKeep = (setup.keepsCount ? Keeps.Count : 0) | (setup.keepsDoubles ? Keeps.Doubles : 0);
    for (const [event, { sources, routine }] of payFor(setup).entries()) {
      const first = input[Input.FirstBonuses + event];
      input.set(sources, Input.OwnSources + first);
      input[Input.FirstBonuses + event + 1] = first + sources.length;
      if (!routine) continue;
      this.routines.link(Routine.Events + event, routine);
      this.rulesKeep |= routine.keeps;
    }
  }
}
