import type { Deal } from '../engine/deal.js';
import type { Pulse } from '../engine/pulse.js';
import type { Round } from '../engine/round.js';
import type { View } from '../strategy/types.js';
import type { Fixture } from './batch.js';

/** Follows a fixture's games as they are played. */
export interface GameLog {
  /** Why it needs to see each round of a deal set, if it does. */
  whyEveryRound(dealSet: number): string | undefined;
  beginGame(dealSet: number, rotation: number, entrantOfSide: Int32Array): void;
  endRound(round: Round, deal: Deal): void;
  /** The game's scoresheet begins at `sheets[sheet]`. */
  endGame(sheets: Int32Array, sheet: number): void;
}

/** What the place that plays a chunk may add to it. None of it changes a tally. */
export interface Services {
  readonly pulse?: Pulse;
  /** A clock, in milliseconds. */
  readonly now?: () => number;
  readonly logFor?: (fixture: Fixture) => GameLog | undefined;
  /** Hears which view is the real game's, and that game's number if it is listed. */
  readonly announceGame?: (view: View, game: number | null) => void;
  /** Says where in a bot's code an error came from. */
  readonly explainError?: (error: unknown) => string;
}
