import { playOut, type Choosers } from '../engine/play-out.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Move } from '../engine/tiles.js';
import { Finish, Result, Size } from '../kernel/assembly/protocol.js';
import type { Kernel } from '../kernel/kernel.js';
import type { LanePlayer } from '../kernel/lane-player.js';
import { valueOfRound, type GameValue } from './chances.js';
import { given, inBlocks, oneByOne, readBy, type Dealing, type Reader } from './dealing.js';
import { ChoiceSums, steered } from './next-choice.js';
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
  /** Whether the searcher's next choice is searched too, and not left to the policy. */
  readonly lookAhead: boolean;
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

/** A playout's chance of winning the game, from the kernel's results for it. */
function laneChance(game: GameValue, results: Int32Array, at: number, luck: number): number {
  const finish: Finish = results[at + Result.Finish];
  const winner = finish < Finish.Out ? -1 : results[at + Result.Winner];
  return game(results, at + Result.Scores, Size.Block, winner, finish === Finish.Block || finish === Finish.Tied, luck);
}

/** Adds one move's playouts of one try, and returns the most moves that a next choice has. */
function addLanes(
  sums: ChoiceSums,
  results: Int32Array,
  first: number,
  tried: number,
  search: Search,
  block: Block,
): number {
  const { value, game } = search;
  const { count, key, dealing } = block;
  if (tried < 0 && !(value ?? game ?? dealing.weights)) {
    let total = 0;
    for (let at = first; at < first + count; at++) total += results[at] - results[at + Result.Other];
    sums.add(0, 0, total, 0);
    return 0;
  }
  let most = 0;
  for (let world = 0, at = first; world < count; world++, at++) {
    const moves = tried < 0 ? 0 : results[at + Result.NextMoves];
    if (tried > 0 && tried >= moves) continue;
    most = Math.max(most, moves);
    const weight = dealing.weights?.[world] ?? 1;
    const worth = value ? value(results[at], results[at + Result.Other]) : results[at] - results[at + Result.Other];
    const chance = game ? laneChance(game, results, at, (key + world) | 0) : 0;
    sums.add(moves && results[at + Result.NextKey], Math.max(0, tried), weight * worth, weight * chance);
  }
  return most;
}

/** Returns what adds a block's playouts to each move's sums, as `plainPlayer` does. */
function lanesPlayer(search: Search, { world }: Workspace, sums: ChoiceSums[]): (block: Block) => void {
  const kernel = search.kernel!;
  return (block) => {
    const { count, dealing } = block;
    for (let at = 0; !dealing.isInLanes && at < count; at++) {
      dealing.copyWorld(at, world);
      kernel.sampler.takeWorld(at, world);
    }
    for (let tried = search.lookAhead ? 0 : -1, most = tried + 1; tried < most; tried++) {
      kernel.playWorlds(search.round, search.moves, search.lanePlayer!, count, block.key, tried);
      for (const [index, each] of sums.entries())
        most = Math.max(most, addLanes(each, kernel.results, index * Result.Length, tried, search, block));
    }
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

function plainPlayer(search: Search, { world, playout, luck }: Workspace, sums: ChoiceSums[]): (block: Block) => void {
  const { round, moves, value, game, solveWithin } = search;
  const side = round.seat & round.setup.sideMask;
  // The solver tries the moves that its position lists.
  world.moves.set(moves);
  world.moveCount = moves.length;
  playout.copyFrom(round);
  const next = { tried: 0, moves: 0, key: 0 };
  const seated = search.seatPolicy(playout, luck);
  const choosers = search.lookAhead ? steered(seated, playout, round.seat, next) : seated;
  return (block) => {
    for (let at = 0; at < block.count; at++) {
      block.dealing.copyWorld(at, world);
      const weight = block.dealing.weights?.[at] ?? 1;
      const key = (block.key + at) | 0;
      const margins = solveWithin && solve(world, solveWithin);
      if (world.canDraw) playout.order.set(world.order);
      for (let index = 0; index < moves.length; index++) {
        if (margins) {
          const chance = game ? chanceOfMargin(round, game, margins[index], key) : 0;
          sums[index].add(0, 0, weight * worthOfMargin(search, side, margins[index]), weight * chance);
          continue;
        }
        for (next.tried = 0; next.tried === 0 || next.tried < next.moves; next.tried++) {
          next.moves = next.key = 0;
          playout.rewindTo(world);
          luck.restart(key);
          const worth = playedWorth(playout, moves[index], choosers, value);
          sums[index].add(next.key, next.tried, weight * worth, game ? weight * valueOfRound(game, playout, key) : 0);
        }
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
  const sums = Array.from(search.moves, () => new ChoiceSums());
  const standIn = kernel || !round.setup.dealsInLanes ? undefined : (idleTwins.pop() ?? new TwinSampler());
  let weights = 0;
  withWorkspace(round.setup, (workspace) => {
    const drawn = drawing(search, workspace, random, standIn);
    const dealing = reader ? readBy(reader, search.sift, drawn, round, workspace.drawn, random) : drawn;
    workspace.world.copyFrom(round);
    const play = (search.lanePlayer && !search.solveWithin ? lanesPlayer : plainPlayer)(search, workspace, sums);
    for (let done = 0; done < samples; done += dealing.block) {
      const count = Math.min(dealing.block, samples - done);
      dealing.deal(count);
      play({ count, key: (key + done) | 0, dealing });
      for (let at = 0; at < count; at++) weights += dealing.weights?.[at] ?? 1;
    }
  });
  if (standIn) idleTwins.push(standIn);
  const totals = sums.map((each) => each.total());
  return (search.game ? [0, 1] : [0]).flatMap((figure) => totals.map((total) => total[figure] / weights));
}
