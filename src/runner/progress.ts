export interface Progress {
  readonly games: number;
  /** The most that the run may play. A sequential test can stop well short of it. */
  readonly totalGames: number;
  readonly seconds: number;
}
