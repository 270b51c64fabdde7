import type { ShownLayout } from 'capicu/game';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { moveFocus } from '../common/keys.js';
import { handFocusTo } from '../common/presses.js';
import { counted } from '../common/words.js';
import { arrange } from './arrange.js';
import './board.css';
import { cameraOn, TARGET_SIZE, targetCentres } from './camera.js';
import { around, type Size } from './geometry.js';
import type { Place } from './places.js';
import { Tile, tileName } from './tile.js';

interface BoardProps {
  readonly layout: ShownLayout;
  /** Draws only the first so many tiles, where they lie in the whole layout. */
  readonly laid: number;
  /** Indexes into the layout's open ends. They are offered only while all of its tiles are drawn. */
  readonly targets?: readonly number[];
  onTarget?(end: number): void;
}

/** The pixels to a unit before the camera's scale. The camera only shrinks, which keeps the tiles sharp. */
const UNIT = 20;

/** A new shape lays the tiles afresh, so it holds until the board's own is far from it. */
function useAspect({ width, height }: Size): number {
  const exact = Math.max(-5, Math.min(7, Math.log(width / height) / Math.log(1.2)));
  const step = useRef(Math.round(exact));
  if (Math.abs(exact - step.current) > 1.5) step.current = Math.round(exact);
  return 1.2 ** step.current;
}

function describe(tiles: ShownLayout['tiles']): string {
  const ends = tiles.at(-1)?.ends.map(({ number }) => number);
  if (!ends) return 'No tiles on the table';
  return `${counted(tiles.length, 'tile')} on the table. Open ends: ${ends.join(', ')}`;
}

function transformOf({ x, y, heading, double }: Place): string {
  return `translate(${x * UNIT}px, ${y * UNIT}px) rotate(${90 * (heading + +double)}deg)`;
}

function Tether({ from, to }: { from: Place; to: Place }): JSX.Element {
  return (
    <svg class="board-tether">
      <line x1={from.x * UNIT} y1={from.y * UNIT} x2={to.x * UNIT} y2={to.y * UNIT} />
    </svg>
  );
}

function Picture({ layout, laid, targets = [], onTarget, size }: BoardProps & { size: Size }): JSX.Element {
  const aspect = useAspect(size);
  const { places, spots, bounds } = useMemo(() => arrange(layout, aspect), [layout, aspect]);
  const tiles = layout.tiles.slice(0, laid);
  const offered = tiles.length === places.length ? targets : [];
  const offeredSpots = offered.map((end) => spots[end]);
  const camera = cameraOn(offeredSpots.map(({ box }) => box).reduce(around, bounds), size);
  const centres = targetCentres(offeredSpots, camera, size);

  const firstTarget = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => handFocusTo(firstTarget.current), [offered.join()]);

  return (
    <>
      <div class="board-picture" role="img" aria-label={describe(tiles)}>
        <div
          class="board-camera"
          style={{ transform: `translate(${camera.x}px, ${camera.y}px) scale(${camera.scale / UNIT})` }}
        >
          {tiles.map(
            ({ against }, index) =>
              against !== null && !places[index].from && <Tether from={places[against]} to={places[index]} />,
          )}
          {tiles.map(({ tile, covers, leaves }, index) => (
            <div
              key={`${index} ${tile}`}
              class={index === tiles.length - 1 ? 'board-tile board-new' : 'board-tile'}
              data-tile={tile.join('-')}
              style={{ transform: transformOf(places[index]) }}
            >
              <Tile tile={`${covers}-${leaves}`} />
            </div>
          ))}
        </div>
      </div>
      {offered.map((end, index) => {
        const { number, on } = layout.ends[end];
        return (
          <button
            key={end}
            ref={index === 0 ? firstTarget : undefined}
            type="button"
            class="board-target"
            aria-label={`Play on the ${number} of ${tileName(tiles[on].tile.join('-'))}`}
            style={{
              left: `${centres[index].x}px`,
              top: `${centres[index].y}px`,
              '--size': `${TARGET_SIZE}px`,
              '--half': `${2 * camera.scale}px`,
            }}
            onClick={() => onTarget?.(end)}
          >
            <span>{number}</span>
          </button>
        );
      })}
    </>
  );
}

/** The tiles on the table, fitted to the box that it is put in. */
export function Board(props: BoardProps): JSX.Element {
  const board = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0 && contentRect.height > 0) setSize(contentRect);
    });
    observer.observe(board.current!);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="board" ref={board} onKeyDown={moveFocus}>
      {size && <Picture {...props} size={size} />}
    </div>
  );
}
