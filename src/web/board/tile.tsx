import type { JSX } from 'preact';
import './board.css';
import { halvesOf, PIP_COLOURS, PIP_PATHS } from './pips.js';

const NUMBER_NAMES = 'blank one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** For screen readers: "six three", "double blank". */
export function tileName(tile: string): string {
  const [first, second] = halvesOf(tile).map((number) => NUMBER_NAMES[number]);
  return first === second ? `double ${first}` : `${first} ${second}`;
}

function Face({ tile }: { tile: string }): JSX.Element {
  return (
    <>
      {halvesOf(tile).map((number, half) => (
        <path transform={`translate(${51 + 98 * half} 50)`} d={PIP_PATHS[number]} fill={PIP_COLOURS[number]} />
      ))}
      <path class="tile-bar" d="M100 13v74" />
      <circle class="tile-pin" cx="100" cy="50" r="5" />
    </>
  );
}

/** The half that is named first is on the left, or on top. */
export function Tile({ tile, upright, hidden }: { tile: string; upright?: boolean; hidden?: boolean }): JSX.Element {
  return (
    <svg class="tile" aria-hidden="true" viewBox={upright ? '0 0 100 200' : '0 0 200 100'}>
      <g transform={upright ? 'translate(100) rotate(90)' : undefined}>
        <rect class="tile-edge" x="1.5" y="1.5" width="197" height="97" rx="13" />
        <rect class="tile-face" x="6" y="6" width="188" height="88" rx="9" />
        {hidden ? <path class="tile-back" d="M20 20h160v60H20zM70 50l30-17 30 17-30 17z" /> : <Face tile={tile} />}
      </g>
    </svg>
  );
}
