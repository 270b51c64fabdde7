import { holds } from '../engine/hands.js';
import { Action, type Round } from '../engine/round.js';
import { openingMove, tileText, type Move } from '../engine/tiles.js';
import type { NamedLayout } from '../engine/transcript.js';
import { RunError } from '../text/errors.js';
import type { Laying, StatedTurn } from './notation.js';

function legalOpening(round: Round, { tile, against }: Laying): Move {
  if (against !== undefined)
    throw new RunError(`The table is empty. Write the opening tile alone: "${tileText(tile)}".`);
  if (round.isLegal(openingMove(tile))) return openingMove(tile);
  if (round.moveCount === 0) throw new RunError(`Nobody holds a double, so seat ${round.seat} must draw.`);
  throw new RunError(`Seat ${round.seat} must open with ${tileText(round.forcedOpening)}, not ${tileText(tile)}.`);
}

function legalMove(round: Round, named: NamedLayout, laying: Laying): Move {
  const { tile, against } = laying;
  const text = tileText(tile);
  if (!holds(round.hands, round.seat, tile)) throw new RunError(`Seat ${round.seat} does not hold ${text}.`);
  if (round.tilesLaid === 0) return legalOpening(round, laying);
  if (against === undefined) throw new RunError(`Name the tile that ${text} is laid against: "${text}@TILE".`);
  const move = named.moveAgainst(tile, against);
  if (round.isLegal(move)) return move;
  const ends = named.layout.shown().map((number, slot) => `${number} on ${tileText(named.owners[slot])}`);
  throw new RunError(`${text} fits no open end of ${tileText(against)}. The open ends are ${ends.join(', ')}.`);
}

/** What the engine is to do for a stated turn, if the rules allow it. Leaves the legal moves in `round`. */
export function legalAction(round: Round, named: NamedLayout, turn: StatedTurn): Move | Action {
  if (round.over) throw new RunError('The round is already over. Remove this turn and those after it.');
  const canLay = round.findMoves() > 0;
  if (typeof turn !== 'string') return legalMove(round, named, turn);
  const refusal = `Seat ${round.seat} may not ${turn}`;
  if (canLay) throw new RunError(`${refusal}: it can play ${named.notation(round.moves[0])}.`);
  if (turn === 'pass' && round.canDraw) throw new RunError(`${refusal}: it must draw.`);
  if (turn === 'draw' && !round.canDraw) throw new RunError(`${refusal}: no tile can be drawn, so it must pass.`);
  return turn === 'draw' ? Action.Draw : Action.Pass;
}

export function makeTurn(round: Round, named: NamedLayout, turn: StatedTurn, action: Move | Action): void {
  if (turn === 'draw') return round.draw();
  if (turn === 'pass') return round.pass();
  round.lay(action);
  if (turn.against === undefined) named.lay(action);
  else named.layAgainst(action, turn.against);
}
