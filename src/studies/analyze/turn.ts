import type { Round } from '../../core/engine/round.js';
import { tileText } from '../../core/engine/tiles.js';
import type { NamedLayout } from '../../core/engine/transcript.js';
import type { GameRecord } from '../../core/records/record.js';
import type { CheckedTurn } from '../../core/records/referee.js';
import { UNKNOWN, type Estimate } from '../../core/stats/intervals.js';
import { strategyByName } from '../../core/bots/by-name.js';
import { SeatView } from '../../core/strategy/view.js';
import { withInterval, type WithInterval } from '../shared/columns.js';
import type { Appraiser, Place } from '../../core/game/appraise.js';

/** A legal move. `margin` is in the round's points, and `loss` is how far it falls short of the best move's. */
export interface MoveRow extends WithInterval<'margin'>, WithInterval<'loss'> {
  readonly move: string;
  readonly played: boolean;
  readonly best: boolean;
}

/** What the seat to move could see. */
export interface Position {
  readonly hand: string[];
  /** Each open end's number, and the tile that it is on. */
  readonly ends: { readonly number: number; readonly tile: string }[];
  /** By seat: its side, how many tiles it holds, the numbers that it is known to lack, and its turns this round. */
  readonly seats: {
    readonly side: number;
    readonly tiles: number;
    readonly lacks: number[];
    readonly turns: string[];
  }[];
  readonly boneyard: number;
  /** By side. */
  readonly scores: number[];
}

export interface TurnAnalysis extends Place {
  readonly seat: number;
  readonly entrant: string;
  readonly kind: 'choice' | 'forced' | 'draw' | 'pass';
  readonly position: Position;
  /** The best first. A draw or a pass is one row without figures. */
  readonly moves: MoveRow[];
}

/** A turn that is about to be made. */
export interface Moment {
  readonly record: GameRecord;
  readonly round: Round;
  readonly turn: CheckedTurn;
  readonly named: NamedLayout;
}

export function entrantAt({ seats }: GameRecord, seat: number): string {
  return seats?.[seat] ?? `seat ${seat}`;
}

export function placeOf({ record, round, turn }: Moment): Place {
  return { game: record.game, round: round.number, turn: turn.number };
}

/** Which of the legal moves was played. */
export function playedIndex({ round, turn }: Moment): number {
  return round.moves.indexOf(turn.action);
}

function positionOf({ record, round, named }: Moment): Position {
  const view = new SeatView(round, [], strategyByName);
  const { players, maxPip, sideMask } = round.setup;
  const numbers = Array.from({ length: maxPip + 1 }, (_, number) => number);
  const { history } = view;
  const written = record.rounds[round.number - 1].turns;
  return {
    hand: view.hand.map((halves) => halves.join('-')),
    ends: named.layout.shown().map((number, slot) => ({ number, tile: tileText(named.owners[slot]) })),
    seats: Array.from({ length: players }, (_, seat) => ({
      side: seat & sideMask,
      tiles: view.handSize(seat),
      lacks: numbers.filter((number) => view.lacks(seat, number)),
      turns: history.flatMap((made, index) => (made.seat === seat ? [written[index]] : [])),
    })),
    boneyard: view.boneyardSize,
    scores: view.scores,
  };
}

function moveRow(move: string, played: boolean, best: boolean, margin: Estimate, loss: Estimate): MoveRow {
  return { move, played, best, ...withInterval('margin', margin), ...withInterval('loss', loss) };
}

function moveRows(moment: Moment, appraiser: Appraiser): MoveRow[] {
  const { round, turn, named } = moment;
  if (round.moveCount === 0) return [moveRow(turn.text, true, true, UNKNOWN, UNKNOWN)];
  const played = playedIndex(moment);
  const best = round.moveCount === 1 ? played : appraiser.toPickBy(round).best(played);
  const trial = appraiser.toReport(round);
  return Array.from(round.moves.subarray(0, round.moveCount), (move, index) => {
    const text = index === played ? turn.text : named.notation(move);
    return moveRow(text, index === played, index === best, trial.margin(index), trial.loss(index, best));
  }).sort((a, b) => +b.best - +a.best || a.loss! - b.loss!);
}

export function analyzeTurn(moment: Moment, appraiser: Appraiser): TurnAnalysis {
  const { record, round, turn } = moment;
  const laying = round.moveCount > 1 ? 'choice' : 'forced';
  return {
    ...placeOf(moment),
    seat: turn.seat,
    entrant: entrantAt(record, turn.seat),
    kind: turn.text === 'draw' || turn.text === 'pass' ? turn.text : laying,
    position: positionOf(moment),
    moves: moveRows(moment, appraiser),
  };
}
