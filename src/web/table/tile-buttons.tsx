import type { JSX } from 'preact';
import { Tile, tileName } from '../board/tile.js';
import { moveFocus } from '../common/keys.js';

interface Props {
  readonly label: string;
  /** `hand` stands the tiles up, and `tray` lays many of them down. */
  readonly kind: 'hand' | 'tray';
  readonly tiles: readonly string[];
  /** Those that can be picked. Without it none can, and none is dimmed. */
  readonly usable?: readonly string[];
  readonly pressed?: readonly (string | undefined)[];
  readonly suggested?: string;
  onPick?(tile: string): void;
}

/** A hand closes up, so it would land on another tile. A mouse's double click may be slow enough to outlast the shield. */
const isSecondClick = (event: MouseEvent): boolean =>
  event.detail > 1 && (event as PointerEvent).pointerType === 'mouse';

export function TileButtons({ label, kind, tiles, usable, pressed, suggested, onPick }: Props): JSX.Element {
  return (
    <div class={kind} role="group" aria-label={label} data-choosing={usable !== undefined} onKeyDown={moveFocus}>
      {tiles.map((tile) => {
        const isUsable = usable?.includes(tile) ?? false;
        return (
          <button
            key={tile}
            class={tile === suggested ? 'suggested' : undefined}
            data-tile={tile}
            aria-label={`${tileName(tile)}${tile === suggested ? ', suggested' : ''}`}
            aria-disabled={!isUsable}
            aria-pressed={pressed?.includes(tile) || undefined}
            tabIndex={isUsable ? 0 : -1}
            onClick={(event) => isUsable && (kind === 'tray' || !isSecondClick(event)) && onPick?.(tile)}
          >
            <Tile tile={tile} upright={kind === 'hand'} />
          </button>
        );
      })}
    </div>
  );
}
