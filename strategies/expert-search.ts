import type { Move, PlayoutOptions, Random, View } from '../src/strategy/index.js';

/** The kernel plays this many worlds at once, so a part of a batch costs as much as the whole. */
const BATCH = 16;

export interface Search extends Omit<PlayoutOptions, 'samples' | 'moves'> {
  /** About how many playouts to make in all. */
  readonly budget: number;
  /** Whether to drop the worse half of the moves after each stage. */
  readonly halving: boolean;
  /** Added to a move's mean worth. */
  prior(move: Move): number;
}

function samplesWithin(playouts: number, moves: number): number {
  const samples = Math.ceil(playouts / moves);
  return samples < BATCH ? samples : samples - (samples % BATCH);
}

/** Successive halving: each stage gets an equal share of the budget, and all its moves meet the same worlds. */
export function bestMove(view: View, { budget, halving, prior, ...playouts }: Search, random: Random): Move {
  const stages = halving ? 32 - Math.clz32(view.moveCount - 1) : 1;
  const totals = new Map<Move, number>();
  let moves = Array.from({ length: view.moveCount }, (_, index) => view.move(index));
  const total = (move: Move): number => totals.get(move) ?? 0;
  for (let stage = 0; stage < stages; stage++) {
    if (stage > 0) moves = moves.sort((a, b) => total(b) - total(a)).slice(0, Math.ceil(moves.length / 2));
    const samples = samplesWithin(budget / stages, moves.length);
    const means = view.playouts({ ...playouts, moves, samples }, random);
    moves.forEach((move, index) => totals.set(move, total(move) + samples * (means[index] + prior(move))));
  }
  return view.best((move) => (moves.includes(move) ? total(move) : -Infinity));
}
