export interface Progress {
  readonly games: number;
  /** The most that the run may play. */
  readonly totalGames: number;
  /** Whether it can stop well short of that, as a sequential test does. */
  readonly stopsEarly?: boolean;
  /** Those of the games that a resumed run had already played. `seconds` does not cover them. */
  readonly resumedGames?: number;
  /** The rounds of self-play, in a run that trains. */
  readonly training?: { readonly rounds: number; readonly totalRounds: number; readonly resumedRounds: number };
  readonly seconds: number;
}
