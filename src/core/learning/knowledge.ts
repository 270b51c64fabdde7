import { countBits, handSize, lackedNumbers, openedNumbers, rowOf } from '../engine/hands.js';
import { Action, actionOfTurn, seatOfTurn, type Round } from '../engine/round.js';
import { firstHalf, isOpening, secondHalf } from '../engine/tiles.js';
import { unseenRow } from '../search/features.js';
import { NEIGHBOURS } from './feature-table.js';

/** `Math.min` for small whole numbers, without its unpredictable branch. */
export function atMost(limit: number, value: number): number {
  return (limit + ((value - limit) & ((value - limit) >> 31))) | 0;
}

/** What the seat to move knows, gathered once for all its moves. Of hidden tiles it reads only `unseenRow`. */
export class Knowledge {
  /** By number, a row. */
  readonly held = new Int32Array(16);
  readonly unseen = new Int32Array(16);
  // By neighbour. A game of few players lacks some, and their seat is then -1.
  readonly seats = new Int32Array(NEIGHBOURS);
  readonly sizes = new Int32Array(NEIGHBOURS);
  /** A bit for each number that it may hold, and how many unseen tiles that allows. */
  readonly allowed = new Int32Array(NEIGHBOURS);
  readonly candidates = new Int32Array(NEIGHBOURS);
  /** By `neighbour << 4 | number`, its row among a role's: what it has done with the number, and how many it may hold. */
  readonly standings = new Int32Array(NEIGHBOURS << 4);
  private readonly covered = new Int32Array(8);
  private readonly spared = new Int32Array(8);

  read(round: Round): void {
    const { hands, seat, setup } = round;
    const { players, maxPip } = setup;
    for (let number = 0; number <= maxPip; number++) {
      this.held[number] = rowOf(hands, seat, number);
      this.unseen[number] = unseenRow(hands, players, seat, number);
    }
    this.readTurns(round);
    this.seats[0] = (seat + 1) % players;
    this.seats[1] = players > 3 ? (seat + (players >> 1)) % players : -1;
    this.seats[2] = players > 2 ? (seat + players - 1) % players : -1;
    for (let neighbour = 0; neighbour < NEIGHBOURS; neighbour++) {
      if (this.seats[neighbour] >= 0) this.readNeighbour(round, neighbour);
    }
  }

  private readTurns({ turns, turnCount, setup }: Round): void {
    const { covered, spared } = this;
    for (let seat = 0; seat < setup.players; seat++) covered[seat] = spared[seat] = 0;
    // The two ends' numbers, one xor the other. With spinners it is only a rough guide.
    let ends = 0;
    for (let turn = 0; turn < turnCount; turn++) {
      const move = actionOfTurn(turns[turn]);
      if (move <= Action.Draw) continue;
      if (isOpening(move)) {
        ends = firstHalf(move) ^ secondHalf(move);
        continue;
      }
      const other = ends ^ firstHalf(move);
      covered[seatOfTurn(turns[turn])] |= 1 << firstHalf(move);
      spared[seatOfTurn(turns[turn])] |= +(ends !== 0) << other;
      ends = other ^ secondHalf(move);
    }
  }

  private readNeighbour({ hands, setup }: Round, neighbour: number): void {
    const seat = this.seats[neighbour];
    const allowed = ~lackedNumbers(hands, seat);
    const opened = openedNumbers(hands, seat);
    const covered = this.covered[seat];
    const spared = this.spared[seat];
    let candidates = 0;
    for (let number = 0; number <= setup.maxPip; number++) {
      const mayHold = this.unseen[number] & allowed & (0 - ((allowed >> number) & 1));
      // A bit each for having opened the number, covered it, and played elsewhere while it was open.
      const dealings = ((opened >> number) & 1) | (((covered >> number) & 1) << 1) | (((spared >> number) & 1) << 2);
      candidates += countBits(mayHold >> number);
      this.standings[(neighbour << 4) | number] = neighbour * 40 + dealings * 5 + atMost(4, countBits(mayHold));
    }
    this.sizes[neighbour] = handSize(hands, seat);
    this.allowed[neighbour] = allowed;
    this.candidates[neighbour] = candidates;
  }
}
