import type { JSX } from 'preact';
import { Tile, tileName } from '../board/tile.js';
import { counted } from '../common/words.js';
import { highestFirst } from './moves.js';
import type { Names } from './names.js';

/** The tiles if they may be seen, or else how many there are. */
export type Held = readonly string[] | number;

export interface Sitters {
  readonly names: Names;
  /** By seat. */
  readonly hands: readonly Held[];
  /** The round's turns so far. */
  readonly turns: readonly { readonly seat: number; readonly text: string }[];
  readonly toMove?: number;
}

/** More backs than this would only take up room: the count is beside them. */
const MOST_BACKS = 10;

function Hand({ hand }: { hand: Held }): JSX.Element {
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

/** What a seat did instead of laying a tile, or before it, when it last had the turn. */
function deedsOf(seat: number, { turns, toMove }: Sitters): string {
  const last = turns.findLastIndex((turn) => turn.seat === seat);
  if (last < 0 || (seat === toMove && last < turns.length - 1)) return '';
  const first = turns.findLastIndex((turn, index) => index < last && turn.seat !== seat) + 1;
  const draws = turns.slice(first, last + 1).filter(({ text }) => text === 'draw').length;
  return [...(draws > 0 ? [`drew ${draws}`] : []), ...(turns[last].text === 'pass' ? ['passed'] : [])].join(', ');
}

/** `bare` leaves the tiles out, for the seat whose hand lies below the table. */
export function Seat(props: Sitters & { seat: number; bare?: boolean }): JSX.Element {
  const { names, hands, toMove, seat, bare } = props;
  const [hand, deeds] = [hands[seat], deedsOf(seat, props)];
  return (
    <div
      class="seat"
      role="group"
      aria-label={`${names.seats[seat]}${seat === toMove ? ', to move' : ''}`}
      data-side={names.sideOf(seat)}
      data-to-move={seat === toMove}
    >
      <b class="name" title={names.labels[seat]}>
        <span class="number">{seat}</span> {names.labels[seat]}
      </b>
      <span class="size">
        {counted(typeof hand === 'number' ? hand : hand.length, 'tile')} {deeds && <mark>{deeds}</mark>}
      </span>
      {!bare && <Hand hand={hand} />}
    </div>
  );
}
