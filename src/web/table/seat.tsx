import type { JSX } from 'preact';
import { Tile, tileName } from '../board/tile.js';
import { counted } from '../common/words.js';
import { highestFirst } from './moves.js';

export interface SeatState {
  readonly name: string;
  readonly side: number;
  /** The tiles if they may be seen, or else how many there are. */
  readonly hand: readonly string[] | number;
  readonly toMove: boolean;
  /** What it did instead of laying a tile, or before it, when it last had the turn. */
  readonly note?: string;
}

/** More backs than this would only take up room: the count is beside them. */
const MOST_BACKS = 10;

function Hand({ hand }: Pick<SeatState, 'hand'>): JSX.Element {
  if (typeof hand === 'number') {
    return (
      <div class="held backs">
        {Array.from({ length: Math.min(hand, MOST_BACKS) }, () => (
          <Tile tile="0-0" upright hidden />
        ))}
      </div>
    );
  }
  const tiles = highestFirst(hand);
  return (
    <div class="held" role="img" aria-label={tiles.map(tileName).join(', ') || 'No tiles'}>
      {tiles.map((tile) => (
        <Tile key={tile} tile={tile} upright />
      ))}
    </div>
  );
}

/** `bare` leaves the tiles out, for the seat whose hand lies below the table. */
export function Seat({ name, side, hand, toMove, note, bare }: SeatState & { bare?: boolean }): JSX.Element {
  return (
    <div
      class="seat"
      role="group"
      aria-label={toMove ? `${name}, to move` : name}
      data-side={side}
      data-to-move={toMove}
    >
      <b class="name" title={name}>
        {name}
      </b>
      <span class="size">
        {counted(typeof hand === 'number' ? hand : hand.length, 'tile')} {note && <mark>{note}</mark>}
      </span>
      {!bare && <Hand hand={hand} />}
    </div>
  );
}

/** From a round's turns so far. */
export function noteOf(seat: number, turns: readonly { seat: number; text: string }[]): string | undefined {
  const last = turns.findLastIndex((turn) => turn.seat === seat);
  if (last < 0) return undefined;
  const first = turns.findLastIndex((turn, index) => index < last && turn.seat !== seat) + 1;
  const draws = turns.slice(first, last + 1).filter(({ text }) => text === 'draw').length;
  const deeds = [...(draws > 0 ? [`drew ${draws}`] : []), ...(turns[last].text === 'pass' ? ['passed'] : [])];
  return deeds.join(', ') || undefined;
}
