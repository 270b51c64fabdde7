import type { Deal } from '../engine/deal.js';
import { ENDING_NAMES } from '../engine/outcome.js';
import type { Round } from '../engine/round.js';
import { seatOfTurn } from '../engine/turn.js';
import type { Setup } from '../engine/setup.js';
import { tileText } from '../engine/tiles.js';
import { Transcript } from '../engine/transcript.js';
import type { WrittenRules } from '../rules/rules.js';

export const RECORD_FORMAT = 1;

export interface RoundRecord {
  /** By seat, as dealt. A tile is written `6-3`. */
  readonly hands: readonly (readonly string[])[];
  /** In the order of drawing. */
  readonly boneyard: readonly string[];
  /** The seat that makes the first turn. Where the seats draw for a double, it need not be the opener. */
  readonly firstSeat: number;
  /** Each is the opening tile, `TILE@TILE`, `draw` or `pass`. */
  readonly turns: readonly string[];
  /** `null` if the record stops before the round does. */
  readonly end: (typeof ENDING_NAMES)[number];
  /** The side that won the round. */
  readonly winner: number | null;
  /** By side, all that it scored in the round. */
  readonly points: readonly number[];
}

/** One game, which is one line of a records file. A record made by hand may lack the optional keys. */
export interface GameRecord {
  readonly format: typeof RECORD_FORMAT;
  /** Counted from 0. */
  readonly game: number;
  readonly dealSet?: number;
  readonly seed?: string;
  readonly rules: WrittenRules;
  /** By seat, the entrant's label. */
  readonly seats?: readonly string[];
  readonly rounds: readonly RoundRecord[];
  /** By side. */
  readonly scores: readonly number[];
  /** The side that reached the target. */
  readonly winner: number | null;
}

/** The least that can be replayed. Results that it also states are checked. */
export interface PartialRecord extends Partial<Omit<GameRecord, 'rules' | 'rounds'>> {
  /** A preset and any changes, such as `{preset: 'fives', target: 150}`. */
  readonly rules: object;
  readonly rounds: readonly (Partial<RoundRecord> & Pick<RoundRecord, 'hands' | 'firstSeat' | 'turns'>)[];
}

/** The hands and boneyard of a set in dealt order. */
export function dealRecord(order: Uint8Array, { players, rules }: Setup): Pick<RoundRecord, 'hands' | 'boneyard'> {
  const size = rules['hand-size'];
  const tiles = Array.from(order, tileText);
  return {
    hands: Array.from({ length: players }, (_, seat) => tiles.slice(seat * size, (seat + 1) * size)),
    boneyard: tiles.slice(players * size),
  };
}

/** The record of a round as far as it has been played from `deal`. */
export function roundRecord(round: Round, deal: Deal): RoundRecord {
  const { outcome, setup } = round;
  return {
    ...dealRecord(deal.order, setup),
    firstSeat: round.turnCount > 0 ? seatOfTurn(round.turns[0]) : round.seat,
    turns: new Transcript(round).turns().map(({ turn }) => turn),
    end: ENDING_NAMES[outcome.ending],
    winner: outcome.winningSide < 0 ? null : outcome.winningSide,
    points: Array.from({ length: setup.sides }, (_, side) => outcome.points(side)),
  };
}
