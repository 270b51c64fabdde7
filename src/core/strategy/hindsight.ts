// Weighs a guess at the hidden tiles by how well it explains what the other seats have played.
import { addTile, lowestBit, Word, type Hands } from '../engine/hands.js';
import type { Round } from '../engine/round.js';
import { openingMove, tileOf, type TileCode } from '../engine/tiles.js';
import { LanePolicy, Reading } from '../kernel/assembly/protocol.js';
import type { Kernel } from '../kernel/kernel.js';
import type { LanePlayer } from '../kernel/lane-player.js';
import { choicesMade, type Choice } from '../knowledge/choices-made.js';
import { exp, log } from '../learning/softmax.js';
import type { Reader } from '../search/dealing.js';

// These best pick the true hands out from decoys in games of searching bots, which play like a reader only in part.
const WHIM = 0.15;
/** How much of what the odds say the reader says too, and so must not count twice. */
const OVERLAP = 0.8;

/** The player that the others are taken to be like. */
export interface Likeness {
  readonly player: LanePlayer;
  /** A move that scores this much more is e times as likely. */
  readonly temperature: number;
  /** By legal move. */
  scoresAt(table: Round): ArrayLike<number>;
}

function forEachTile(hands: Hands, seat: number, maxPip: number, visit: (tile: TileCode) => void): void {
  for (let high = 0; high <= maxPip; high++) {
    for (let row = hands[(seat << 4) | high] & ((2 << high) - 1); row !== 0; row &= row - 1)
      visit(tileOf(high, lowestBit(row)));
  }
}

/** The chance of move number `made`, among those whose scores begin at `first`. */
function chanceOf(scores: ArrayLike<number>, first: number, moves: number, made: number, like: Likeness): number {
  if (moves < 2) return 1;
  let top = scores[first];
  for (let index = 1; index < moves; index++) top = Math.max(top, scores[first + index]);
  let [own, total] = [0, 0];
  for (let index = 0; index < moves; index++) {
    const behind = scores[first + index] - top;
    const liking = behind < 0 ? exp(behind / like.temperature) : 1;
    total += liking;
    if (index === made) own = liking;
  }
  return ((1 - WHIM) * own) / total + WHIM / moves;
}

/** Gives the seat to move at `table` the words of `hand` up to `last`. */
function giveHand(table: Round, hand: Hands, last: Word): void {
  for (let word = 0; word <= last; word++) table.hands[(table.seat << 4) | word] = hand[word];
}

/** By world, the chance that the seat made these choices with its hand there. */
function plainChances(worlds: readonly Round[], seat: number, choices: readonly Choice[], like: Likeness): number[] {
  return worlds.map(({ hands, setup }) => {
    const hand = hands.slice(seat << 4);
    let chance = 1;
    for (const { table, move } of choices) {
      const { moves } = table;
      addTile(hand, 0, move);
      giveHand(table, hand, Word.Load);
      table.moveCount = 0;
      if (table.tilesLaid > 0) table.findMoves();
      else forEachTile(hand, 0, setup.maxPip, (tile) => (moves[table.moveCount++] = openingMove(tile)));
      if (table.moveCount > 1) chance *= chanceOf(like.scoresAt(table), 0, table.moveCount, moves.indexOf(move), like);
    }
    return chance;
  });
}

function laneChances(
  worlds: readonly Round[],
  seat: number,
  choices: readonly Choice[],
  like: Likeness,
  kernel: Kernel,
): number[] {
  const { results } = kernel;
  const laidSince = new Int32Array(16);
  const chances = worlds.map(({ hands }, at) => (kernel.sampler.takeHand(at, hands, seat), 1));
  for (const { table, move } of choices) {
    addTile(laidSince, 0, move);
    giveHand(table, laidSince, Word.Load - 1);
    kernel.readWorlds(table, move, like.player, worlds.length);
    for (let world = 0, at = 0; world < worlds.length; world++, at += Reading.Length)
      chances[world] *= chanceOf(
        results,
        at + Reading.Scores,
        results[at + Reading.Moves],
        results[at + Reading.Made],
        like,
      );
  }
  return chances;
}

/** A number for a seat's tiles. Those of a large set may have more bits than it can hold. */
function keyOf({ hands, setup }: Round, seat: number): number {
  let key = 0;
  for (let high = 0; high <= setup.maxPip; high++)
    key = key * (2 << high) + (hands[(seat << 4) | high] & ((2 << high) - 1));
  return key;
}

/** Weighs worlds that were drawn for `round` by `odds`. Hands recur, so each is read once. */
export function hindsight(round: Round, like: Likeness, odds?: Float64Array, kernel?: Kernel): Reader {
  const { setup } = round;
  const isInLanes = like.player.policy >= LanePolicy.Lines && kernel?.canPlay(like.player, setup);
  const readers = choicesMade(round).map(({ choices, made }, seat): Reader | undefined => {
    if (choices.length === 0) return undefined;
    const undoing = new Float64Array(256);
    forEachTile(choices[0].table.hands, setup.players, setup.maxPip, (tile) => {
      const given = odds?.[(seat << 8) | tile] || 1;
      undoing[tile] = exp(((given < 1 ? log(1 / given) : -log(given)) * OVERLAP * choices.length) / made);
    });
    const places = new Map<number, number>();
    const known: number[] = [];
    const placed: number[] = [];
    return (worlds, weights) => {
      const unread: Round[] = [];
      for (let at = 0; at < worlds.length; at++) {
        const key = keyOf(worlds[at], seat);
        const place = places.get(key);
        placed[at] = place ?? known.length + unread.push(worlds[at]) - 1;
        if (place === undefined && Number.isSafeInteger(key)) places.set(key, placed[at]);
      }
      const chances = isInLanes
        ? laneChances(unread, seat, choices, like, kernel!)
        : plainChances(unread, seat, choices, like);
      for (const [at, { hands }] of unread.entries()) {
        forEachTile(hands, seat, setup.maxPip, (tile) => (chances[at] *= undoing[tile]));
        known.push(chances[at]);
      }
      for (let at = 0; at < worlds.length; at++) weights[at] *= known[placed[at]];
    };
  });
  return (worlds, weights) => {
    weights.fill(1);
    for (const reader of readers) reader?.(worlds, weights);
  };
}
