import { PATIENCE } from '../engine/game.js';
import type { SeedKey } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Setup } from '../engine/setup.js';
import type { Move } from '../engine/tiles.js';
import { Input, Size } from './assembly/protocol.js';
import { bonusProgram } from './bonus-program.js';
import { writeMoves, writePlayer, writePosition, writeRules } from './input.js';
import { LaneSampler, type SamplerExports } from './lane-sampler.js';
import type { LanePlayer } from './lane-player.js';

/** What assembly/index.ts exports. */
export interface KernelExports extends SamplerExports {
  readonly INPUT: { readonly value: number };
  readonly RESULTS: { readonly value: number };
  readonly PROGRAM: { readonly value: number };
  readonly BONUS_SOURCES: { readonly value: number };
  readonly LINE_UPS: { readonly value: number };
  playWorlds(count: number, firstKey: number): void;
  beginGames(firstSet: number, sets: number, gamesPerSet: number): void;
  playRound(): number;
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
}

/** Game `n`'s scoresheet begins at `words[n * stride]`. */
export interface Scoresheets {
  readonly words: Int32Array;
  readonly stride: number;
}

/** The host of one instance of the WebAssembly kernel. */
export class Kernel {
  readonly sampler: LaneSampler;
  /** By move, `Size.Block` words of the searcher's points, and as many of the best other side's. */
  readonly results: Int32Array;
  private readonly input: Int32Array;
  private readonly lineUps: Uint8Array;
  private setup: Setup | undefined;

  constructor(private readonly exports: KernelExports) {
    const { buffer } = exports.memory;
    this.sampler = new LaneSampler(exports);
    this.input = new Int32Array(buffer, exports.INPUT.value, Input.Length);
    this.results = new Int32Array(buffer, exports.RESULTS.value, Size.MostMoves * 2 * Size.Block);
    this.lineUps = new Uint8Array(buffer, exports.LINE_UPS.value, Size.MatchGames);
  }

  /** Plays each of the moves out on the worlds that `sampler` last dealt. */
  playWorlds(round: Round, moves: ArrayLike<Move>, player: LanePlayer, count: number, firstKey: number): void {
    this.useRules(round.setup);
    writePosition(this.input, round);
    writeMoves(this.input, round, moves);
    writePlayer(this.input, 0, player);
    this.exports.playWorlds(count, firstKey);
  }

  /**
   * The scoresheets lie in the kernel's memory, so they last only until its next games. There are none if a game runs so
   * long that it may be endless, which is for the plain engine to judge.
   */
  playGames({ setup, key, players, firstSet, sets, lineUps }: GameBlock): Scoresheets | undefined {
    const { input, exports } = this;
    this.useRules(setup);
    input.set(key, Input.SeedKey);
    for (let index = 0; index < Size.MatchSeats; index++) writePlayer(input, index, players[index] ?? players[0]);
    this.lineUps.set(lineUps);
    exports.beginGames(firstSet, sets, lineUps.length / sets);
    // V8 moves to optimised WebAssembly only between calls, so the loop over rounds is out here.
    for (let round = 1; exports.playRound() > 0; round++) if (round === PATIENCE) return undefined;
    const stride = exports.sheetBytes() / 4;
    return { words: new Int32Array(exports.memory.buffer, exports.firstSheet(), lineUps.length * stride), stride };
  }

  private useRules(setup: Setup): void {
    if (setup === this.setup) return;
    const { memory, PROGRAM, BONUS_SOURCES } = this.exports;
    const { words, sources } = bonusProgram(setup);
    writeRules(this.input, (this.setup = setup));
    this.input[Input.OwnBonuses] = sources.length;
    new Int32Array(memory.buffer, PROGRAM.value).set(words);
    new Int32Array(memory.buffer, BONUS_SOURCES.value).set(sources);
  }
}
