// What the seat to move knows, gathered once for all its moves. Of hidden tiles it reads only `unseenRow`. One choice is
// read at a time, so the arrays are constants, whose places and lengths V8 compiles in.
import { countBits, lackedNumbers, openedNumbers, rowOf, unseenRow } from '../engine/hands.js';
import type { Round } from '../engine/round.js';
import { Action, actionOfTurn, seatOfTurn } from '../engine/turn.js';
import { firstHalf, secondHalf } from '../engine/tiles.js';
import { NEIGHBOURS } from './feature-table.js';

/** By number, a row. */
export const HELD = new Int32Array(16);
export const UNSEEN = new Int32Array(16);
/** By neighbour, its seat. A game of few players lacks some, whose seat is -1. */
export const SEATS = new Int32Array(NEIGHBOURS);
/** By neighbour: a bit for each number that it may hold, and how many unseen tiles that allows. */
export const ALLOWED = new Int32Array(NEIGHBOURS);
export const CANDIDATES = new Int32Array(NEIGHBOURS);
/** By `neighbour << 4 | number`: the row of the tiles that it may hold, and its feature among a role's. */
export const MAY_HOLD = new Int32Array(NEIGHBOURS << 4);
export const STANDINGS = new Int32Array(NEIGHBOURS << 4);

/** By seat, 16 bits each of the numbers that it has covered, and of those that it has left while playing elsewhere. */
const DEALINGS = new Int32Array(8);

/** `Math.min` for small whole numbers, without its unpredictable branch. */
export function atMost(limit: number, value: number): number {
  return (limit + ((value - limit) & ((value - limit) >> 31))) | 0;
}

/** The seat `steps` places on, for up to once round. */
export function seatsOn(seat: number, steps: number, players: number): number {
  const beyond = seat + steps - players;
  return beyond + (players & (beyond >> 31));
}

/** Good until the next round is read. */
export function readDealings({ turns, turnCount, setup }: Round): Int32Array {
  for (let seat = 0; seat < setup.players; seat++) DEALINGS[seat] = 0;
  let index = 0;
  while (index < turnCount && actionOfTurn(turns[index]) <= Action.Draw) index++;
  // The two ends' numbers, one xor the other. With spinners it is only a rough guide.
  let ends = firstHalf(turns[index]) ^ secondHalf(turns[index]);
  for (index++; index < turnCount; index++) {
    const turn = turns[index];
    // A draw or a pass is masked out, since a branch on it would be unpredictable.
    const lays = (Action.Draw - actionOfTurn(turn)) >> 31;
    const covered = firstHalf(turn);
    DEALINGS[seatOfTurn(turn)] |= ((1 << covered) | (((0 - ends) >>> 31) << (16 + (ends ^ covered)))) & lays;
    ends ^= (covered ^ secondHalf(turn)) & lays;
  }
  return DEALINGS;
}

function readNeighbour({ hands, setup: { maxPip } }: Round, neighbour: number): void {
  const allowed = ~lackedNumbers(hands, SEATS[neighbour]);
  const opened = openedNumbers(hands, SEATS[neighbour]);
  const dealings = DEALINGS[SEATS[neighbour]];
  let candidates = 0;
  for (let number = 0; number <= maxPip; number++) {
    const row = UNSEEN[number] & allowed & (0 - ((allowed >> number) & 1));
    const done = ((opened >> number) & 1) | (((dealings >> number) & 1) << 1) | ((dealings >> (number + 14)) & 4);
    MAY_HOLD[(neighbour << 4) | number] = row;
    STANDINGS[(neighbour << 4) | number] = neighbour * 40 + done * 5 + atMost(4, countBits(row));
    candidates = (candidates + countBits(row >> number)) | 0;
  }
  ALLOWED[neighbour] = allowed;
  CANDIDATES[neighbour] = candidates;
}

export function readKnowledge(round: Round): void {
  const { hands, seat, setup } = round;
  const { players, maxPip } = setup;
  for (let number = 0; number <= maxPip; number++) {
    HELD[number] = rowOf(hands, seat, number);
    UNSEEN[number] = unseenRow(hands, players, seat, number);
  }
  readDealings(round);
  SEATS[0] = seatsOn(seat, 1, players);
  SEATS[1] = players > 3 ? seatsOn(seat, players >> 1, players) : -1;
  SEATS[2] = players > 2 ? seatsOn(seat, players - 1, players) : -1;
  for (let neighbour = 0; neighbour < NEIGHBOURS; neighbour++)
    if (SEATS[neighbour] >= 0) readNeighbour(round, neighbour);
}
