import type { SeedKey } from '../engine/random.js';
import type { Setup } from '../engine/setup.js';
import { Size } from '../kernel/assembly/protocol.js';
import type { Kernel, Scoresheets } from '../kernel/kernel.js';
import { playAlike, type LanePlayer } from '../kernel/lane-player.js';
import type { Bot } from '../strategy/types.js';
import { lanePlayerOf } from '../strategy/weighing-bot.js';
import type { Fixture } from './batch.js';
import { gamesPerSet, Seating } from './seating.js';

/** With up to four sides, the seatings of any deal set are those of the set this many later. */
const SEATING_CYCLE = 6;

/** Where a seat's player comes in the list of all the entrants' players. */
function playerIndex({ entrants }: Fixture, { entrantOfSide, partnerOfSeat }: Seating, seat: number): number {
  const earlier = entrants.slice(0, entrantOfSide[seat % entrantOfSide.length]);
  return earlier.reduce((count, { players }) => count + players.length, partnerOfSeat[seat]);
}

/** From the bots seated for one game: what the kernel is to play for each of the fixture's players, or why it may not. */
export function lanePlayersOf(fixture: Fixture, seating: Seating, bots: readonly Bot[]): LanePlayer[] | string {
  const players: LanePlayer[] = [];
  for (const [seat, bot] of bots.entries()) {
    const { label } = fixture.entrants[seating.entrantOfSide[seat % seating.entrantOfSide.length]];
    const player = lanePlayerOf(bot);
    if (typeof player === 'string') return `${label} ${player}`;
    const known = (players[playerIndex(fixture, seating, seat)] ??= player);
    if (!playAlike(known, player)) return `${label} has other weights in each seat`;
  }
  return players;
}

/** Plays a fixture's deal sets in the kernel, a block at a time. */
export class LaneRun {
  /** The most deal sets in a block. */
  readonly room: number;
  private readonly games: number;
  /** By game of the cycle. */
  private readonly seatings: Seating[];
  private readonly lineUps: number[];

  constructor(
    fixture: Fixture,
    private readonly setup: Setup,
    private readonly key: SeedKey,
    private readonly players: readonly LanePlayer[],
  ) {
    this.games = gamesPerSet(fixture);
    this.room = Math.floor(Size.MatchGames / this.games);
    this.seatings = Array.from({ length: SEATING_CYCLE * this.games }, (_, game) => {
      const seating = new Seating(fixture);
      seating.arrange(Math.floor(game / this.games), game % this.games);
      return seating;
    });
    this.lineUps = this.seatings.map((seating) => {
      let lineUp = 0;
      for (let seat = 0; seat < setup.players; seat++) lineUp |= playerIndex(fixture, seating, seat) << (2 * seat);
      return lineUp;
    });
  }

  entrantsOf(dealSet: number, rotation: number): Int32Array {
    return this.seatings[(dealSet % SEATING_CYCLE) * this.games + rotation].entrantOfSide;
  }

  play(
    kernel: Kernel,
    firstSet: number,
    sets: number,
    beforeRound?: (sheets: Scoresheets) => void,
  ): Scoresheets | undefined {
    const { setup, key, players } = this;
    const lineUps = new Uint8Array(sets * this.games);
    const first = (firstSet % SEATING_CYCLE) * this.games;
    for (let game = 0; game < lineUps.length; game++)
      lineUps[game] = this.lineUps[(first + game) % this.lineUps.length];
    return kernel.playGames({ setup, key, players, firstSet, sets, lineUps, beforeRound });
  }
}
