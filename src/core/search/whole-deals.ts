import { setTiles, tilesOf } from '../engine/hands.js';
import { Layout } from '../engine/layout.js';
import type { Random } from '../engine/random.js';
import type { Round } from '../engine/round.js';
import { Action, actionOfTurn, seatOfTurn } from '../engine/turn.js';
import { tileOfMove, type TileCode } from '../engine/tiles.js';
import { BELOW_DOUBLES, dealtCeiling } from '../knowledge/beliefs.js';
import { ANY_RANK, Holding } from '../knowledge/holding.js';
import { sampleRound } from './workspace.js';

/** How many exchanges come before a run's first deal, and before each later one. */
const EXCHANGES = { first: 128, later: 6 };
/** An exchange is undone once it has made this many moves for each slot. */
const PATIENCE = 16;
const EMPTY = 255;

/** Until another seat draws, every set of hands comes from equally many deals, and the search's sampler will do. */
export function othersDrew({ turns, turnCount, seat }: Round): boolean {
  return turns.subarray(0, turnCount).some((turn) => actionOfTurn(turn) === Action.Draw && seatOfTurn(turn) !== seat);
}

/**
 * Draws evenly among the whole deals that fit what the seat to move knows, by a Markov chain. A deal gives a tile to
 * each *slot*: a place in another seat's dealt hand, one of its draws, or a place in the boneyard that is left.
 */
export class WholeDeals {
  /** By slot, its seat. The boneyard is one seat more, and comes last. */
  private readonly seats: number[] = [];
  /** By tile, the slots that it can have come from, with each seat's oldest first. */
  private readonly slotsFor: number[][] = [];
  /** The other seats' laid tiles, in turn order. */
  private readonly laid = new Set<TileCode>();
  private readonly tiles: Uint8Array;
  private readonly before: Uint8Array;

  constructor(private readonly round: Round) {
    this.#readTurns();
    this.tiles = new Uint8Array(this.seats.length);
    this.before = new Uint8Array(this.seats.length);
  }

  /** One run of worlds, independent of any other run. It yields the same round each time, dealt afresh. */
  *run(count: number, random: Random): Generator<Round, void> {
    const world = sampleRound(this.round, random);
    const row = new Uint8Array(world.setup.tileCount);
    this.#startFrom(world);
    for (let sample = 0; sample < count; sample++) {
      for (let left = sample === 0 ? EXCHANGES.first : EXCHANGES.later; left > 0; left--) this.#exchange(random);
      this.#dealTo(world, row);
      yield world;
    }
  }

  #readTurns(): void {
    const { round, seats, slotsFor } = this;
    const { setup, turns, turnCount } = round;
    const layout = new Layout(setup);
    layout.clear();
    const everyone = Array.from({ length: setup.players }, (_, seat) => new Holding(seat, setup.tileCount));
    const others = everyone.filter(({ seat }) => seat !== round.seat);
    // No tile is taken out of a holding, so its groups stay the dealt hand and then each draw.
    const groups: number[] = [];
    const take = (holding: Holding, size: number, ceiling: number): void => {
      for (let slot = 0; slot < size; slot++) groups[seats.push(holding.seat) - 1] = holding.groupCount;
      holding.take(size, ceiling);
    };
    const slotsIn = (holding: Holding, tile: TileCode): number[] => {
      const oldest = holding.oldestAllowing(tile);
      return [...seats.keys()].filter((slot) => seats[slot] === holding.seat && groups[slot] >= oldest);
    };
    for (const holding of others) take(holding, setup.rules['hand-size'], dealtCeiling(round));
    for (let index = 0; index < turnCount; index++) {
      const action = actionOfTurn(turns[index]);
      const holding = others.find(({ seat }) => seat === seatOfTurn(turns[index]));
      if (action === Action.Pass || action === Action.Draw) {
        holding?.lack(layout.numbers());
        const opens = index + 1 < turnCount && actionOfTurn(turns[index + 1]) !== Action.Draw;
        if (holding && action === Action.Draw)
          take(holding, 1, layout.endCount > 0 || opens ? ANY_RANK : BELOW_DOUBLES);
      } else {
        layout.lay(action);
        if (!holding) continue;
        this.laid.add(tileOfMove(action));
        slotsFor[tileOfMove(action)] = slotsIn(holding, tileOfMove(action));
      }
    }
    const boneyard = Array.from({ length: round.boneyardSize }, () => seats.push(setup.players) - 1);
    for (const seat of new Set(seats)) {
      for (const tile of tilesOf(round.hands, seat)) {
        slotsFor[tile] = [...others.flatMap((holding) => slotsIn(holding, tile)), ...boneyard];
      }
    }
  }

  /** Giving each tile its oldest free slot, in turn order, leaves room for all the rest. */
  #startFrom({ hands }: Round): void {
    const { tiles, seats, slotsFor } = this;
    tiles.fill(EMPTY);
    for (const tile of this.laid) tiles[slotsFor[tile].find((slot) => tiles[slot] === EMPTY)!] = tile;
    for (const seat of new Set(seats)) {
      for (const tile of tilesOf(hands, seat)) {
        tiles[slotsFor[tile].find((slot) => tiles[slot] === EMPTY && seats[slot] === seat)!] = tile;
      }
    }
  }

  /**
   * Lifts a tile and puts it in any slot that allows it, then does so with the tile that was there, until the first
   * slot is filled again. The way back moves the same tiles, so it is as likely, and no deal is favoured.
   */
  #exchange(random: Random): void {
    const { tiles, before, slotsFor } = this;
    before.set(tiles);
    const first = random.int(tiles.length);
    let lifted = tiles[first];
    for (let moves = PATIENCE * tiles.length; moves > 0; moves--) {
      const slot = slotsFor[lifted][random.int(slotsFor[lifted].length)];
      const displaced = tiles[slot];
      tiles[slot] = lifted;
      if (slot === first) return;
      lifted = displaced;
    }
    tiles.set(before);
  }

  #dealTo({ hands, order, setup, seat: mover }: Round, row: Uint8Array): void {
    const { tiles, seats, laid } = this;
    for (let seat = 0; seat <= setup.players; seat++) {
      if (seat === mover) continue;
      let size = 0;
      for (let slot = 0; slot < tiles.length; slot++) {
        if (seats[slot] === seat && !laid.has(tiles[slot])) row[size++] = tiles[slot];
      }
      setTiles(hands, seat, row, 0, size);
      if (seat === setup.players) order.set(row.subarray(0, size), order.length - size);
    }
  }
}
