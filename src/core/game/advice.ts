import { handSize, tilesOf } from '../engine/hands.js';
import { Purpose, seedKey, Stream } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { tileText } from '../engine/tiles.js';
import type { NamedLayout } from '../engine/transcript.js';
import { playoutObstacle } from '../kernel/coverage.js';
import { othersDrew, WholeDeals } from '../search/whole-deals.js';
import { withWorkspace } from '../search/workspace.js';
import { withInterval, type WithInterval } from '../stats/columns.js';
import { estimateRate, type Estimate } from '../stats/intervals.js';
import { total } from '../stats/total.js';
import { messageOf } from '../text/errors.js';
import { readInteger, readText } from '../text/values.js';
import { Appraiser, BATCHES, USUAL_POLICY, type Policy } from './appraise.js';
import { readOptions } from './options.js';
import { strategyOf, type Asked } from './seats.js';
import { meanOf, NO_CHANCES, NO_FIGURES, type ChanceFigures, type MoveFigures, type Trial } from './trial.js';

const MAX_SAMPLES = 1_000_000;
const USUAL_SAMPLES = { least: 64, most: 8192 };
/** By default, about this many tiles are laid in all the playouts together. */
const WORK = { kernel: 2_000_000, spinners: 600_000, plain: 70_000 };

export interface AdviceOptions {
  /** Plays every seat in the playouts: a built-in's text, or a strategy. The default is `playbook`. */
  readonly with?: Asked;
  /** Deals behind each figure, rounded up to a multiple of 32. The default, 64 to 8,192, suits the position's size. */
  readonly samples?: number | string;
  /** Any text. The same seed gives the same figures. */
  readonly seed?: string | number;
}

/** `margin` is in the round's points, and `win_chance` is of the game. Losses are against the best. A draw has no figures. */
export interface MoveAdvice extends MoveFigures, ChanceFigures {
  readonly move: string;
}

export interface TileChance extends WithInterval<'chance'> {
  readonly tile: string;
}

export interface Advice {
  /** The move with the highest `win_chance`, or a forced `draw` or `pass`. */
  readonly best: string;
  /** From the best down. */
  readonly moves: MoveAdvice[];
  /** Each unseen tile at each other seat. `seat` counts from the player, so that 1 moves next. */
  readonly holds: (TileChance & { readonly seat: number })[];
  /** Each unseen tile, if there is a boneyard. */
  readonly boneyard: TileChance[];
  /** Who played the playouts. */
  readonly policy: string;
  readonly samples: number;
}

interface AdviceRequest {
  readonly policy: Policy;
  readonly samples: number;
  readonly seed: string;
}

/** What the seat to move may do, once the round has found its moves. */
export function nextTurns(round: Round, named: NamedLayout): string[] {
  if (round.moveCount === 0) return [round.canDraw ? 'draw' : 'pass'];
  return Array.from(round.moves.subarray(0, round.moveCount), (move) => named.notation(move));
}

function usualSamples(round: Round): number {
  const { setup, hands, moveCount, canDraw, boneyardSize } = round;
  let tiles = canDraw ? boneyardSize : 0;
  for (let seat = 0; seat < setup.players; seat++) tiles += handSize(hands, seat);
  const affordable =
    (playoutObstacle(setup) ? WORK.plain : setup.dealsInLanes ? WORK.kernel : WORK.spinners) /
    (tiles * (moveCount + 1));
  return Math.max(USUAL_SAMPLES.least, Math.min(USUAL_SAMPLES.most, affordable));
}

/** `seed` stands in where the options give none. */
export function readAdviceOptions(options: unknown, round: Round, seed: string): AdviceRequest {
  const given = readOptions(options, ['with', 'samples', 'seed']);
  const chosen = (given.with ?? USUAL_POLICY) as Asked;
  const strategy = strategyOf(chosen, round.setup.rules);
  const label = typeof chosen === 'string' ? chosen : (strategy.name ?? 'the strategy');
  const samples =
    given.samples === undefined ? usualSamples(round) : readInteger(given.samples, 'samples', 1, MAX_SAMPLES);
  return {
    policy: { label, spec: label, strategy, explain: messageOf },
    samples: Math.ceil(samples / BATCHES) * BATCHES,
    seed: readText(given.seed ?? seed, 'seed'),
  };
}

function streamFor(use: string, seed: string, { turnCount, number }: Round): Stream {
  return new Stream().start(seedKey(`${use} ${seed}`), turnCount, number, Purpose.Shuffle);
}

/**
 * One set of worlds both ranks the moves and gives their figures, so the two cannot disagree. A move's loss is then the
 * widest gap among it and those above it, so its interval allows for all their pairs.
 */
export function rankedMoves(trial: Trial, moves: readonly string[]): MoveAdvice[] {
  return trial.order.map((index, rank, [best]) => {
    const alpha = 0.1 / (rank * (rank + 1) || 2);
    return { move: moves[index], ...trial.figures(index, best, alpha), ...trial.chanceFigures(index, best, alpha) };
  });
}

function weighMoves(round: Round, named: NamedLayout, { policy, samples, seed }: AdviceRequest): MoveAdvice[] {
  const moves = nextTurns(round, named);
  if (round.moveCount === 0) return [{ move: moves[0], ...NO_FIGURES, ...NO_CHANCES }];
  return rankedMoves(new Appraiser(policy, samples, seed, 0).toReport(round), moves);
}

/** By seat, with the boneyard last, then by tile and by batch: how many of the sampled deals put the tile there. */
function countHolders(round: Round, { samples, seed }: AdviceRequest): number[][][] {
  const counts = Array.from({ length: round.setup.players + 1 }, (): number[][] => []);
  const count = ({ hands }: Round, batch: number): void => {
    for (const [seat, byTile] of counts.entries()) {
      for (const tile of tilesOf(hands, seat)) (byTile[tile] ??= new Array<number>(BATCHES).fill(0))[batch]++;
    }
  };
  const random = streamFor('holds', seed, round);
  if (othersDrew(round)) {
    const deals = new WholeDeals(round);
    for (let batch = 0; batch < BATCHES; batch++) {
      for (const world of deals.run(samples / BATCHES, random)) count(world, batch);
    }
    return counts;
  }
  withWorkspace(round.setup, ({ sampler, world }) => {
    world.copyFrom(round);
    sampler.observe(round);
    for (let sample = 0; sample < samples; sample++) {
      sampler.redeal(world, random);
      count(world, sample % BATCHES);
    }
  });
  return counts;
}

/** Where the deals of a batch are `linked`, the interval is widened to cover the scatter between batches. */
export function chanceOf(counts: readonly number[], samples: number, linked: boolean): Estimate {
  const [held, all] = [BigInt(total(counts)), BigInt(samples)];
  const rate = estimateRate({ sets: all, x: held, y: all, xx: held, xy: held, yy: all });
  if (!linked || held === 0n) return rate;
  const { low, high } = meanOf(counts.map((count) => (count * BATCHES) / samples));
  return { ...rate, low: Math.max(0, Math.min(rate.low!, low!)), high: Math.min(1, Math.max(rate.high!, high!)) };
}

function guessHolders(round: Round, request: AdviceRequest): Pick<Advice, 'holds' | 'boneyard'> {
  const { players } = round.setup;
  const counts = countHolders(round, request);
  const others = Array.from({ length: players - 1 }, (_, place) => (round.seat + place + 1) % players);
  const unseen = [...others, players].flatMap((seat) => tilesOf(round.hands, seat)).sort((a, b) => b - a);
  const linked = othersDrew(round);
  const chancesAt = (seat: number): TileChance[] =>
    unseen.map((tile) => {
      const chance = chanceOf(counts[seat][tile] ?? [], request.samples, linked);
      return { tile: tileText(tile), ...withInterval('chance', chance) };
    });
  return {
    holds: others.flatMap((seat, place) => chancesAt(seat).map((chance) => ({ seat: place + 1, ...chance }))),
    boneyard: round.boneyardSize > 0 ? chancesAt(players) : [],
  };
}

/** Advice for the seat to move, from only what it knows. Every deal that fits counts alike. */
export function adviceOn(round: Round, named: NamedLayout, request: AdviceRequest): Advice {
  const moves = weighMoves(round, named, request);
  const { policy, samples } = request;
  return { best: moves[0].move, moves, ...guessHolders(round, request), policy: policy.label, samples };
}
