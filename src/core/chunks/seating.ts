import { sideCount } from '../rules/rules.js';
import type { Fixture } from './batch.js';

/** A deal set is played once for each rotation of the entrants round the sides, or once in self-play. */
export function gamesPerSet({ rules, entrants }: Fixture): number {
  return entrants.length === 1 ? 1 : sideCount(rules);
}

export function numberOfGame(fixture: Fixture, dealSet: number, rotation: number): number {
  return (fixture.firstGame ?? 0) + dealSet * gamesPerSet(fixture) + rotation;
}

export function gamesInOneSet(fixtures: readonly Fixture[]): number {
  return fixtures.reduce((sum, fixture) => sum + gamesPerSet(fixture), 0);
}

/** Gives each fixture's games numbers of their own, when deal sets run up to `endSet`. */
export function numbered(fixtures: readonly Fixture[], endSet: number): Fixture[] {
  return fixtures.map((fixture, index) => ({
    ...fixture,
    firstGame: endSet * gamesInOneSet(fixtures.slice(0, index)),
  }));
}

export function setsFor(games: number, fixture: Fixture): number {
  return Math.ceil(games / gamesPerSet(fixture));
}

/**
 * The order of the places round the table in a deal set. Successive sets go through all (sides - 1)! orders, and each
 * run of `sides - 1` sets puts every other place once at each distance from the first.
 */
function seatingOrder(order: number[], dealSet: number): void {
  for (let place = 0; place < order.length; place++) order[place] = place;
  const rotateTail = (from: number, code: number): void => {
    const length = order.length - from;
    if (length < 2) return;
    rotateTail(from + 1, Math.floor(code / length));
    order.push(...order.splice(from, code % length));
  };
  rotateTail(1, dealSet);
}

/** Who sits where in one game. */
export class Seating {
  readonly entrantOfSide: Int32Array;
  /** By seat, which of its entrant's partners sits there. */
  readonly partnerOfSeat: Int32Array;
  private readonly order: number[];

  constructor(private readonly fixture: Fixture) {
    const sides = sideCount(fixture.rules);
    this.entrantOfSide = new Int32Array(sides);
    this.partnerOfSeat = new Int32Array(fixture.rules.players);
    this.order = Array.from({ length: sides }, (_, place) => place);
  }

  arrange(dealSet: number, rotation: number): void {
    const { entrants, rules } = this.fixture;
    const { order } = this;
    if (order.length > 2) seatingOrder(order, dealSet);
    for (let place = 0; place < order.length; place++) {
      const side = (place + rotation) % order.length;
      const entrant = Math.min(order[place], entrants.length - 1);
      this.entrantOfSide[side] = entrant;
      if (!rules.teams) continue;
      // The second team's partners change seats from set to set, and so sit before and after each opponent alike.
      const unlike = entrants[entrant].players.length - 1;
      const swapped = place & dealSet & 1;
      this.partnerOfSeat[side] = swapped & unlike;
      this.partnerOfSeat[side + 2] = (swapped ^ 1) & unlike;
    }
  }
}
