import { playOut, type Choosers } from '../engine/play-out.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Move } from '../engine/tiles.js';
import { Finish, Result, Size } from '../kernel/assembly/protocol.js';
import type { Kernel } from '../kernel/kernel.js';
import type { LanePlayer } from '../kernel/lane-player.js';
import { valueOfRound, type GameValue } from './chances.js';
import { given, inBlocks, oneByOne, readBy, type Dealing, type Reader } from './dealing.js';
import { TwinSampler } from './twin-sampler.js';
import { solve } from './solver.js';
import { withWorkspace, type Workspace } from './workspace.js';

interface Search {
  readonly round: Round;
  /** Legal moves, none of them twice. */
  readonly moves: ArrayLike<Move>;
  readonly samples: number;
  /** By `seat << 8 | tile`, the relative likelihood that the seat holds the tile. */
  readonly odds: Float64Array | undefined;
  /** A playout's worth, from the round's points of the searcher's side and the best other. The default is the margin. */
  readonly value: ((own: number, other: number) => number) | undefined;
  /** Asks for each move's chance of winning the game too. */
  readonly game: GameValue | undefined;
  /** The worlds to play, in place of a sampler's. */
  readonly worlds: Iterator<Round, void> | undefined;
  readonly reader: Reader | undefined;
  /** How many worlds the reader sees for each that is played. */
  readonly sift: number;
  /** A world that can be solved by laying this many tiles is solved, and not played out. */
  readonly solveWithin: number | undefined;
  /** Given where it covers the rules and can start. Without spinners it then deals the worlds, whichever path plays them. */
  readonly kernel: Kernel | undefined;
  /** Given where the kernel can play the policy. */
  readonly lanePlayer: LanePlayer | undefined;
  /** Seats the policy at `round`, with `random` for its chances. */
  seatPolicy(round: Round, random: Random): Choosers;
}

/** The worlds of one deal. World `n` takes its luck from `key + n`. */
interface Block {
  readonly count: number;
  readonly key: number;
  readonly dealing: Dealing;
}

function addLaneResults(totals: number[], results: Int32Array, { value, moves }: Search, block: Block): void {
  const { count } = block;
  const { weights } = block.dealing;
  for (let index = 0; index < moves.length; index++) {
    const first = index * Result.Length;
    let total = totals[index];
    if (value ?? weights) {
      for (let at = first; at < first + count; at++) {
        const worth = value ? value(results[at], results[at + Size.Block]) : results[at] - results[at + Size.Block];
        total += weights ? weights[at - first] * worth : worth;
      }
    } else for (let at = first; at < first + count; at++) total += results[at] - results[at + Size.Block];
    totals[index] = total;
  }
}

function addLaneChances(totals: number[], results: Int32Array, { game, moves }: Search, block: Block): void {
  const { weights } = block.dealing;
  for (let index = 0; game && index < moves.length; index++) {
    let total = totals[moves.length + index];
    for (let world = 0; world < block.count; world++) {
      const at = index * Result.Length + world;
      const finish: Finish = results[at + Result.Finish];
      const winner = finish < Finish.Out ? -1 : results[at + Result.Winner];
      const blocked = finish === Finish.Block || finish === Finish.Tied;
      const chance = game(results, at + Result.Scores, Size.Block, winner, blocked, (block.key + world) | 0);
      total += weights ? weights[world] * chance : chance;
    }
    totals[moves.length + index] = total;
  }
}

/** Returns what adds a block's playouts to `totals`, as `plainPlayer` does. */
function lanesPlayer(search: Search, { world }: Workspace, totals: number[]): (block: Block) => void {
  const kernel = search.kernel!;
  return (block) => {
    const { count, dealing } = block;
    for (let at = 0; !dealing.isInLanes && at < count; at++) {
      dealing.copyWorld(at, world);
      kernel.sampler.takeWorld(at, world);
    }
    kernel.playWorlds(search.round, search.moves, search.lanePlayer!, count, block.key);
    addLaneResults(totals, kernel.results, search, block);
    addLaneChances(totals, kernel.results, search, block);
  };
}

export function bestOtherPoints({ outcome, setup }: Round, side: number): number {
  let best = 0;
  for (let other = 0; other < setup.sides; other++) if (other !== side) best = Math.max(best, outcome.points(other));
  return best;
}

/** Lays `move` and plays the round out, for what it is then worth to the side that laid it. */
export function playedWorth(playout: Round, move: Move, choosers: Choosers, value?: Search['value']): number {
  const side = playout.seat & playout.setup.sideMask;
  playout.lay(move);
  playOut(playout, choosers);
  const own = playout.outcome.points(side);
  const other = bestOtherPoints(playout, side);
  return value ? value(own, other) : own - other;
}

/** The solver gives only a margin, so what is still to be scored is taken to go to one side. */
function worthOfMargin({ round, value }: Search, side: number, margin: number): number {
  if (!value) return margin;
  const other = Math.max(bestOtherPoints(round, side), round.outcome.points(side) - margin);
  return value(other + margin, other);
}

/** Likewise, that side is taken to win the round. Among several other sides, it is the one with the highest score. */
export function chanceOfMargin(round: Round, game: GameValue, margin: number, luck: number): number {
  const { outcome } = round;
  const side = round.seat & round.setup.sideMask;
  const scores = outcome.scores.slice();
  const gain = margin - outcome.points(side) + bestOtherPoints(round, side);
  const rival = scores.findIndex((score, each) => each !== side && score === outcome.bestOtherScore(side));
  const winner = gain > 0 ? side : rival;
  scores[winner] += Math.abs(gain);
  return game(scores, 0, 1, gain === 0 ? -1 : winner, gain === 0, luck);
}

function plainPlayer(search: Search, { world, playout, luck }: Workspace, totals: number[]): (block: Block) => void {
  const { round, moves, value, game, solveWithin } = search;
  const side = round.seat & round.setup.sideMask;
  // The solver tries the moves that its position lists.
  world.moves.set(moves);
  world.moveCount = moves.length;
  playout.copyFrom(round);
  const choosers = search.seatPolicy(playout, luck);
  return (block) => {
    for (let at = 0; at < block.count; at++) {
      block.dealing.copyWorld(at, world);
      const weight = block.dealing.weights?.[at] ?? 1;
      const key = (block.key + at) | 0;
      const margins = solveWithin && solve(world, solveWithin);
      if (world.canDraw) playout.order.set(world.order);
      for (let index = 0; index < moves.length; index++) {
        if (margins) {
          totals[index] += weight * worthOfMargin(search, side, margins[index]);
          if (game) totals[moves.length + index] += weight * chanceOfMargin(round, game, margins[index], key);
          continue;
        }
        playout.rewindTo(world);
        luck.restart(key);
        totals[index] += weight * playedWorth(playout, moves[index], choosers, value);
        if (game) totals[moves.length + index] += weight * valueOfRound(game, playout, key);
      }
    }
  };
}

function drawing(
  { round, odds, worlds, kernel }: Search,
  { sampler }: Workspace,
  random: Random,
  twin?: TwinSampler,
): Dealing {
  if (worlds) return given(worlds);
  const blocks = round.setup.dealsInLanes ? (kernel?.sampler ?? twin) : undefined;
  if (blocks?.observe(round, odds)) return inBlocks(blocks, random, !twin);
  sampler.observe(round, odds);
  return oneByOne((world) => sampler.redeal(world, random));
}

const idleTwins: TwinSampler[] = [];

/**
 * For each move, its mean worth over the same sampled worlds; and after those, if asked for, each move's chance. The
 * kernel's lanes and plain code give identical results.
 */
export function meanValues(search: Search, random: Random): number[] {
  const { round, samples, kernel, reader } = search;
  const key = random.int(0x1_0000_0000) | 0;
  const totals = new Array<number>(search.moves.length * (search.game ? 2 : 1)).fill(0);
  const standIn = kernel || !round.setup.dealsInLanes ? undefined : (idleTwins.pop() ?? new TwinSampler());
  let weights = 0;
  withWorkspace(round.setup, (workspace) => {
    const drawn = drawing(search, workspace, random, standIn);
    const dealing = reader ? readBy(reader, search.sift, drawn, round, workspace.drawn, random) : drawn;
    workspace.world.copyFrom(round);
    const play = (search.lanePlayer && !search.solveWithin ? lanesPlayer : plainPlayer)(search, workspace, totals);
    for (let done = 0; done < samples; done += dealing.block) {
      const count = Math.min(dealing.block, samples - done);
      dealing.deal(count);
      play({ count, key: (key + done) | 0, dealing });
      for (let at = 0; at < count; at++) weights += dealing.weights?.[at] ?? 1;
    }
  });
  if (standIn) idleTwins.push(standIn);
  return totals.map((total) => total / weights);
}
