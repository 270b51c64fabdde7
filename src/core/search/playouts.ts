import { playOut, type Choosers } from '../engine/play-out.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import type { Move } from '../engine/tiles.js';
import { Finish, Result, Size } from '../kernel/assembly/protocol.js';
import type { BlockSampler } from '../kernel/sample-plan.js';
import type { Kernel } from '../kernel/kernel.js';
import type { LanePlayer } from '../kernel/lane-player.js';
import { valueOfRound, type GameValue } from './chances.js';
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
  /** How much a world counts. By default they count alike. */
  readonly weigh: ((world: Round) => number) | undefined;
  /** A world that can be solved by laying this many tiles is solved, and not played out. */
  readonly solveWithin: number | undefined;
  /** Given where it covers the rules and can start. Without spinners it then deals the worlds, whichever path plays them. */
  readonly kernel: Kernel | undefined;
  /** Given where the kernel can play the policy. */
  readonly lanePlayer: LanePlayer | undefined;
  /** Seats the policy at `round`, with `random` for its chances. */
  seatPolicy(round: Round, random: Random): Choosers;
}

/** Of the worlds in the kernel's block. They are added up before any policy can run, so one serves every search. */
const WEIGHTS = new Float64Array(Size.Block);

function addLaneResults(totals: number[], results: Int32Array, count: number, { value, weigh, moves }: Search): void {
  for (let index = 0; index < moves.length; index++) {
    const first = index * Result.Length;
    let total = totals[index];
    if (value ?? weigh) {
      for (let at = first; at < first + count; at++) {
        const worth = value ? value(results[at], results[at + Size.Block]) : results[at] - results[at + Size.Block];
        total += weigh ? WEIGHTS[at - first] * worth : worth;
      }
    } else for (let at = first; at < first + count; at++) total += results[at] - results[at + Size.Block];
    totals[index] = total;
  }
}

function addLaneChances(totals: number[], results: Int32Array, count: number, search: Search, key: number): void {
  const { game, weigh, moves } = search;
  for (let index = 0; game && index < moves.length; index++) {
    let total = totals[moves.length + index];
    for (let world = 0; world < count; world++) {
      const at = index * Result.Length + world;
      const finish: Finish = results[at + Result.Finish];
      const winner = finish < Finish.Out ? -1 : results[at + Result.Winner];
      const blocked = finish === Finish.Block || finish === Finish.Tied;
      const chance = game(results, at + Result.Scores, Size.Block, winner, blocked, (key + world) | 0);
      total += weigh ? WEIGHTS[world] * chance : chance;
    }
    totals[moves.length + index] = total;
  }
}

/** What gives a copy of the position new hidden tiles, where they do not come in blocks. */
function plainDealer(
  { round, odds, worlds }: Search,
  sampler: Workspace['sampler'],
): (world: Round, random: Random) => void {
  if (!worlds) sampler.observe(round, odds);
  return (world, random) => {
    if (!worlds) return sampler.redeal(world, random);
    const { hands, order } = worlds.next().value!;
    world.hands.set(hands);
    world.order.set(order);
  };
}

/** Adds to `totals`, and returns the weight of all the worlds, as `playPlainly` does. */
function playInLanes(
  search: Search,
  kernel: Kernel,
  player: LanePlayer,
  blocks: BlockSampler | undefined,
  { sampler, world }: Workspace,
  random: Random,
  key: number,
  totals: number[],
): number {
  const { round, samples, weigh } = search;
  let weights = 0;
  const redeal = blocks ? undefined : plainDealer(search, sampler);
  if (weigh || !blocks) world.copyFrom(round);
  for (let done = 0; done < samples; done += Size.Block) {
    const count = Math.min(Size.Block, samples - done);
    blocks?.deal(count, random);
    for (let at = 0; (weigh || !blocks) && at < count; at++) {
      if (blocks) {
        blocks.copyWorld(at, world);
      } else {
        redeal!(world, random);
        kernel.sampler.takeWorld(at, world);
      }
      if (weigh) weights += WEIGHTS[at] = weigh(world);
    }
    kernel.playWorlds(round, search.moves, player, count, (key + done) | 0);
    addLaneResults(totals, kernel.results, count, search);
    addLaneChances(totals, kernel.results, count, search, key + done);
  }
  return weigh ? weights : samples;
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

function playPlainly(
  search: Search,
  blocks: BlockSampler | undefined,
  { sampler, world, playout, luck }: Workspace,
  random: Random,
  key: number,
  totals: number[],
): number {
  const { round, moves, samples, value, game, weigh, solveWithin } = search;
  let weights = 0;
  const side = round.seat & round.setup.sideMask;
  const redeal = blocks ? undefined : plainDealer(search, sampler);
  world.copyFrom(round);
  // The solver tries the moves that its position lists.
  world.moves.set(moves);
  world.moveCount = moves.length;
  playout.copyFrom(round);
  const choosers = search.seatPolicy(playout, luck);
  for (let sample = 0; sample < samples; sample++) {
    if (blocks) {
      if (sample % Size.Block === 0) blocks.deal(Math.min(Size.Block, samples - sample), random);
      blocks.copyWorld(sample % Size.Block, world);
    } else {
      redeal!(world, random);
    }
    const weight = weigh ? weigh(world) : 1;
    weights += weight;
    const margins = solveWithin && solve(world, solveWithin);
    if (margins) {
      for (const [index, margin] of margins.entries()) {
        totals[index] += weight * worthOfMargin(search, side, margin);
        if (game) totals[moves.length + index] += weight * chanceOfMargin(round, game, margin, (key + sample) | 0);
      }
      continue;
    }
    if (world.canDraw) playout.order.set(world.order);
    for (let index = 0; index < moves.length; index++) {
      playout.rewindTo(world);
      luck.restart((key + sample) | 0);
      totals[index] += weight * playedWorth(playout, moves[index], choosers, value);
      if (game) totals[moves.length + index] += weight * valueOfRound(game, playout, (key + sample) | 0);
    }
  }
  return weights;
}

const idleTwins: TwinSampler[] = [];

/**
 * For each move, its mean worth over the same sampled worlds; and after those, if asked for, each move's chance. The
 * kernel's lanes and plain code give identical results.
 */
export function meanValues(search: Search, random: Random): number[] {
  const { round, kernel, lanePlayer } = search;
  const key = random.int(0x1_0000_0000) | 0;
  const totals = new Array<number>(search.moves.length * (search.game ? 2 : 1)).fill(0);
  const standIn = kernel || !round.setup.dealsInLanes ? undefined : (idleTwins.pop() ?? new TwinSampler());
  const offered = round.setup.dealsInLanes && !search.worlds ? (kernel?.sampler ?? standIn) : undefined;
  const blocks = offered?.observe(round, search.odds) ? offered : undefined;
  const weights = withWorkspace(round.setup, (workspace) =>
    kernel && lanePlayer && !search.solveWithin
      ? playInLanes(search, kernel, lanePlayer, blocks, workspace, random, key, totals)
      : playPlainly(search, blocks, workspace, random, key, totals),
  );
  if (standIn) idleTwins.push(standIn);
  return totals.map((total) => total / weights);
}
