import { addTile, removeTile } from '../engine/hands.js';
import { Ending } from '../engine/outcome.js';
import { Part, Round } from '../engine/round.js';
import { Action, actionOfTurn, seatOfTurn } from '../engine/turn.js';
import type { Setup } from '../engine/setup.js';
import { isOpening, type Move } from '../engine/tiles.js';
import { listPast, MAX_PAST } from './position-key.js';
import { Ceiling, rankMoves } from './solver-hints.js';
import { Code, CODES, emptyTable, Entry, MOVE_BITS, MOVE_MASK, scramble, UNBOUNDED } from './solved-table.js';

/**
 * Alpha-beta search with all tiles open, in null-window passes over a transposition table. `Round` makes and scores
 * every turn, and the solver only takes them back.
 */
class Solver {
  private readonly round: Round;
  /** For each position on the path: its scores, then its moves, each with its promise in the high bits. */
  private readonly stack: Int32Array;
  private readonly past = new Int32Array(MAX_PAST);
  private table: Int32Array = new Int32Array(0);
  private side = 0;
  private readonly ceiling: Ceiling;
  /** How many more tiles may be laid. */
  private work = 0;

  constructor(private readonly setup: Setup) {
    this.round = new Round(setup);
    this.ceiling = new Ceiling(this.round);
    this.stack = new Int32Array((setup.tileCount + 1) * (Part.Turns - Part.Moves + setup.sides));
  }

  solve(position: Round, limit: number): number[] | null {
    const { round, setup } = this;
    round.copyFrom(position);
    this.table = emptyTable(setup.tileCount - round.tilesLaid - (round.canDraw ? 0 : round.boneyardSize), limit);
    this.side = round.seat & setup.sideMask;
    this.work = limit;
    const margins: number[] = [];
    for (let index = 0; index < position.moveCount; index++) {
      margins.push(this.valueOf(position.moves[index], margins.at(-1) ?? this.margin()));
      if (this.work < 0) return null;
    }
    return margins;
  }

  /** Closes in on a move's margin from a guess, by steps that double until it is bounded on both sides. */
  private valueOf(move: Move, guess: number): number {
    let lower = -UNBOUNDED;
    let upper = UNBOUNDED;
    for (let goal = guess, step = 1; lower < upper && this.work >= 0; step *= 2) {
      const bound = this.tryMove(move, goal, 0, 0, 0);
      if (bound >= goal) lower = bound;
      else upper = bound;
      goal = bound >= goal ? lower + step : upper + 1 - step;
      if (lower > -UNBOUNDED && upper < UNBOUNDED) goal = (lower + upper + 1) >> 1;
    }
    return lower;
  }

  private margin(): number {
    const { outcome } = this.round;
    let other = -UNBOUNDED;
    for (let side = 0; side < this.setup.sides; side++) {
      if (side !== this.side) other = Math.max(other, outcome.points(side));
    }
    return outcome.points(this.side) - other;
  }

  /**
   * Plays a move, searches on, and takes it back. A result of `goal` or more is a lower bound on the margin, and any
   * other an upper bound. The hashes are of what the hands have gained and lost, and the stack is free from `top`.
   */
  private tryMove(move: Move, goal: number, top: number, hashA: number, hashB: number): number {
    const { round, stack, setup } = this;
    const { hands, layout, outcome, turns, order, seat, lastToLay, turnCount, idleTurns } = round;
    const { ends, endCount, spinnersLeft } = layout;
    const { scores } = outcome;
    const slot = isOpening(move) ? 0 : layout.slotOf(move);
    for (let side = 0; side < setup.sides; side++) stack[top + side] = scores[side];
    const boneyardSize = round.boneyardSize;

    this.work--;
    round.play(move);
    let code = (Code.Held + ((seat << 8) | (move & 255))) << 1;
    hashA = (hashA - CODES[code]) | 0;
    hashB = (hashB - CODES[code + 1]) | 0;
    const firstDrawn = order.length - boneyardSize;
    const drew = round.boneyardSize < boneyardSize;
    for (let turn = turnCount + 1, next = firstDrawn; drew && turn < round.turnCount; turn++) {
      if (actionOfTurn(turns[turn]) !== Action.Draw) continue;
      code = (Code.Held + ((seatOfTurn(turns[turn]) << 8) | order[next++])) << 1;
      hashA = (hashA + CODES[code] + CODES[Code.Draw << 1]) | 0;
      hashB = (hashB + CODES[code + 1] + CODES[(Code.Draw << 1) + 1]) | 0;
    }
    const bound = round.over ? this.margin() : this.search(goal, top + setup.sides, hashA, hashB);

    // Deeper turns were written after these, so these still stand.
    for (let turn = turnCount + 1, next = firstDrawn; drew && turn < round.turnCount; turn++) {
      if (actionOfTurn(turns[turn]) !== Action.Draw) continue;
      removeTile(hands, seatOfTurn(turns[turn]), order[next]);
      addTile(hands, setup.players, order[next++]);
    }
    addTile(hands, seat, move);
    ends[slot] = move >> 4;
    layout.endCount = endCount;
    layout.spinnersLeft = spinnersLeft;
    for (let side = 0; side < setup.sides; side++) scores[side] = stack[top + side];
    outcome.ending = Ending.None;
    outcome.capicu = outcome.doubleBlank = outcome.brokeStreak = false;
    round.seat = seat;
    round.lastToLay = lastToLay;
    round.turnCount = turnCount;
    round.idleTurns = idleTurns;
    return bound;
  }

  /** A bound, as `tryMove` gives, for the position as it stands. */
  private search(goal: number, top: number, hashA: number, hashB: number): number {
    const { round, stack, table } = this;
    if (this.work < 0) return 0;
    const most = this.ceiling.mostWon(this.side, goal > 0);
    if (goal > 0 ? most < goal : most + goal <= 0) return goal > 0 ? most : 0 - most;
    const { moveCount, layout, seat } = round;
    if (moveCount === 1) return this.tryMove(round.moves[0], goal, top, hashA, hashB);

    let keyA = (hashA + CODES[(Code.Seat + seat) << 1]) | 0;
    let keyB = (hashB + CODES[((Code.Seat + seat) << 1) + 1]) | 0;
    for (let slot = 0; slot < layout.endCount; slot++) {
      keyA = (keyA + CODES[(Code.End + layout.ends[slot]) << 1]) | 0;
      keyB = (keyB + CODES[((Code.End + layout.ends[slot]) << 1) + 1]) | 0;
    }
    const pastLength = listPast(round, this.past);
    for (let at = 0; at < pastLength; at++) {
      keyA = scramble(keyA ^ this.past[at]);
      keyB = scramble((keyB + this.past[at]) | 0);
    }
    // The table holds what is still to come, so that paths with other points so far share an entry.
    const soFar = pastLength > 0 ? this.margin() : 0;
    const entry = (keyA << 2) & (table.length - 1);
    let lower = -UNBOUNDED;
    let upper = UNBOUNDED;
    let bestMove = 0;
    if (table[entry + Entry.Check] === keyB && (table[entry + Entry.Move] ^ keyA) >>> MOVE_BITS === 0) {
      lower = table[entry + Entry.Lower];
      upper = table[entry + Entry.Upper];
      if (soFar + lower >= goal) return soFar + lower;
      if (soFar + upper < goal) return soFar + upper;
      bestMove = table[entry + Entry.Move] & MOVE_MASK;
    }

    rankMoves(round, stack, top, bestMove);
    const isOurs = (seat & this.setup.sideMask) === this.side;
    let best = isOurs ? -UNBOUNDED : UNBOUNDED;
    for (let at = top; at < top + moveCount; at++) {
      const move = stack[at] & MOVE_MASK;
      const bound = this.tryMove(move, goal, top + moveCount, hashA, hashB);
      best = isOurs ? Math.max(best, bound) : Math.min(best, bound);
      if (bound >= goal === isOurs) {
        bestMove = move;
        break;
      }
    }
    table[entry + Entry.Move] = (keyA & ~MOVE_MASK) | bestMove;
    table[entry + Entry.Check] = keyB;
    table[entry + Entry.Lower] = best >= goal ? best - soFar : lower;
    table[entry + Entry.Upper] = best >= goal ? upper : best - soFar;
    return best;
  }
}

const solvers = new WeakMap<Setup, Solver>();

/**
 * By legal move, the round's final margin for the side to move when all the others play against it, or null if that
 * takes laying more than `limit` tiles.
 */
export function solve(round: Round, limit: number): number[] | null {
  let solver = solvers.get(round.setup);
  if (!solver) solvers.set(round.setup, (solver = new Solver(round.setup)));
  return solver.solve(round, limit);
}
