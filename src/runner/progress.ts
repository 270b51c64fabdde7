export interface Progress {
  readonly games: number;
  /** The most that the run may play. A sequential test can stop well short of it. */
  readonly totalGames: number;
  /** Those of the games that a resumed run had already played. `seconds` does not cover them. */
  readonly resumedGames?: number;
  readonly seconds: number;
}
