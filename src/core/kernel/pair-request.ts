import type { Shape } from '../playbook/weighing.js';

/**
 * Asks for pairs of moves while games are played. A pair is a move that a learner made and another that it might have,
 * with each one's terms, and how much better the round went after the other on the same deal.
 */
export interface PairRequest {
  readonly shape: Shape;
  /** The further below the best a move scores, the less often it is tried, and past this, never. */
  readonly reach: number;
  /** The points that reaching the target is worth, beyond the score itself. */
  readonly winWorth: number;
  /** Is given each block, as `Pairs` lays it out. The bytes last only as long as the call. */
  take(block: Uint8Array, count: number): void;
}

/** How many tiles were laid in the games themselves, and in their branches. */
export type TilesLaid = [games: number, branches: number];
