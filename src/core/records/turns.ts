import { holds } from '../engine/hands.js';
import type { Round } from '../engine/round.js';
import { Action } from '../engine/turn.js';
import { openingMove, tileText, type Move, type TileCode } from '../engine/tiles.js';
import type { NamedLayout } from '../engine/transcript.js';
import { RunError } from '../text/errors.js';
import { readTurn, type Laying, type StatedTurn } from './notation.js';
import { placeTile, placeTurn } from './placing.js';
import { NO_TILE, type RecordedGame } from './recorded-game.js';

function legalOpening(round: Round, { tile }: Laying): Move {
  if (round.isLegal(openingMove(tile))) return openingMove(tile);
  if (round.moveCount === 0) throw new RunError(`Nobody holds a double, so seat ${round.seat} must draw.`);
  throw new RunError(`Seat ${round.seat} must open with ${tileText(round.forcedOpening)}, not ${tileText(tile)}.`);
}

function legalMove(round: Round, named: NamedLayout, laying: Laying): Move {
  const { tile } = laying;
  const text = tileText(tile);
  if (!holds(round.hands, round.seat, tile)) throw new RunError(`Seat ${round.seat} does not hold ${text}.`);
  if (round.tilesLaid === 0) return legalOpening(round, placeTile(named, laying));
  return named.moveAgainst(tile, placeTile(named, laying).against!);
}

/** What the engine is to do for a stated turn, if the rules allow it. Leaves the legal moves in `round`. */
function legalAction(round: Round, named: NamedLayout, turn: StatedTurn): Move | Action {
  if (round.over) throw new RunError('The round is already over. Remove this turn and those after it.');
  const canLay = round.findMoves() > 0;
  if (typeof turn !== 'string') return legalMove(round, named, turn);
  const refusal = `Seat ${round.seat} may not ${turn}`;
  if (canLay) throw new RunError(`${refusal}: it can play ${named.notation(round.moves[0])}.`);
  if (turn === 'pass' && round.canDraw) throw new RunError(`${refusal}: it must draw.`);
  if (turn === 'draw' && !round.canDraw) throw new RunError(`${refusal}: no tile can be drawn, so it must pass.`);
  return turn === 'draw' ? Action.Draw : Action.Pass;
}

/** Reads a turn in any spelling, and checks it against the rules. `later` are the turns that follow, as typed. */
export function checkTurn(
  { round, named, setup }: RecordedGame,
  value: unknown,
  later?: readonly unknown[],
): { action: Move | Action; against: TileCode } {
  const typed = readTurn(value, setup.maxPip);
  const action = legalAction(round, named, typed);
  const turn = placeTurn(named, typed, later);
  return { action, against: typeof turn === 'string' ? NO_TILE : (turn.against ?? NO_TILE) };
}
