import type { OpenEnd, ShownLayout } from 'capicu/game';
import { halvesOf } from '../board/pips.js';

/** The tile of a turn as a record writes it, unless it is a draw or a pass. */
export function tileOfTurn(text: string): string | undefined {
  return text === 'draw' || text === 'pass' ? undefined : text.split('@')[0];
}

export function endsAfter({ tiles }: ShownLayout, laid: number): readonly OpenEnd[] {
  return tiles[laid - 1]?.ends ?? [];
}

/** Each move that lays `tile`, with the index of an end that it covers. Ends on one tile are one move. */
export function placesOf(tile: string, { tiles, ends }: ShownLayout): { move: string; end: number }[] {
  if (tiles.length === 0) return [{ move: tile, end: 0 }];
  return ends
    .flatMap(({ number, on }, end) =>
      halvesOf(tile).includes(number) ? [{ move: `${tile}@${tiles[on].tile.join('-')}`, end }] : [],
    )
    .filter(({ move }, index, all) => all.findIndex((other) => other.move === move) === index);
}

/** Such as `6-3 on the 6`, with the end's tile where that alone would not tell `move` from one of `others`. */
export function moveWords(move: string, others: readonly string[] = []): string {
  const meetsOn = (text: string): number | undefined => {
    const [tile, against] = text.split('@');
    return against === undefined ? undefined : halvesOf(tile).find((half) => halvesOf(against).includes(half));
  };
  const [tile, against] = move.split('@');
  if (against === undefined) return move;
  const hasTwin = others.some(
    (other) => other !== move && tileOfTurn(other) === tile && meetsOn(other) === meetsOn(move),
  );
  return `${tile} on the ${hasTwin ? against : meetsOn(move)}`;
}

export function highestFirst(tiles: readonly string[]): string[] {
  const rank = (tile: string): number => halvesOf(tile).reduce((high, low) => high * 16 + low);
  return tiles.toSorted((a, b) => rank(b) - rank(a));
}
