import type { Round } from '../../core/engine/round.js';
import { tileText } from '../../core/engine/tiles.js';
import type { NamedLayout } from '../../core/engine/transcript.js';
import type { GameRecord } from '../../core/records/record.js';
import type { CheckedTurn } from '../../core/records/referee.js';
import { strategyByName } from '../../core/bots/by-name.js';
import { SeatView } from '../../core/strategy/view.js';
import type { Appraiser, Place } from '../../core/game/appraise.js';
import { moveRows, type MoveRow } from '../../core/game/move-rows.js';
import { NO_CHANCES, NO_FIGURES } from '../../core/game/trial.js';

export type { MoveRow };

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
  /** False for the next turn of an unfinished record, where no move is `played`. */
  readonly made: boolean;
  readonly position: Position;
  /** The best first. A draw or a pass is one row without figures. */
  readonly moves: MoveRow[];
}

/** What names a game and its entrants. */
export type Billing = Pick<GameRecord, 'game' | 'seats'> & Pick<Place, 'nth'>;

/** A turn that is about to be made. */
export interface Moment {
  readonly record: Billing;
  readonly round: Round;
  /** Missing where the record stops here. */
  readonly turn?: CheckedTurn;
  readonly named: NamedLayout;
}

export function entrantAt({ seats }: Billing, seat: number): string {
  return seats?.[seat] ?? `seat ${seat}`;
}

export function placeOf({ record, round }: Moment): Place {
  return { game: record.game, nth: record.nth, round: round.number, turn: round.turnCount + 1 };
}

export function positionOf(round: Round, named: NamedLayout): Position {
  const view = new SeatView(round, [], strategyByName);
  const { players, maxPip, sideMask } = round.setup;
  const numbers = Array.from({ length: maxPip + 1 }, (_, number) => number);
  const { history } = view;
  return {
    hand: view.hand.map((halves) => halves.join('-')),
    ends: named.layout.shown().map((number, slot) => ({ number, tile: tileText(named.owners[slot]) })),
    seats: Array.from({ length: players }, (_, seat) => ({
      side: seat & sideMask,
      tiles: view.handSize(seat),
      lacks: numbers.filter((number) => view.lacks(seat, number)),
      turns: history.filter((made) => made.seat === seat).map(({ turn }) => turn),
    })),
    boneyard: view.boneyardSize,
    scores: view.scores,
  };
}

function kindOf({ moveCount, canDraw }: Round): TurnAnalysis['kind'] {
  if (moveCount === 0) return canDraw ? 'draw' : 'pass';
  return moveCount > 1 ? 'choice' : 'forced';
}

function rowsOf({ round, turn, named }: Moment, appraiser: Appraiser): MoveRow[] {
  if (round.moveCount > 0) return moveRows(round, named, appraiser, turn);
  return [{ move: kindOf(round), played: turn !== undefined, best: true, ...NO_FIGURES, picked: true, ...NO_CHANCES }];
}

export function analyzeTurn(moment: Moment, appraiser: Appraiser): TurnAnalysis {
  const { record, round, turn } = moment;
  return {
    ...placeOf(moment),
    seat: round.seat,
    entrant: entrantAt(record, round.seat),
    kind: kindOf(round),
    made: turn !== undefined,
    position: positionOf(round, moment.named),
    moves: rowsOf(moment, appraiser),
  };
}
