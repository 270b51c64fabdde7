import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useKeptFocus } from '../common/keys.js';
import { TileButtons } from '../table/tile-buttons.js';

interface Props {
  readonly prompt: string;
  readonly label: string;
  readonly tiles: readonly string[];
  readonly pressed?: readonly string[];
  onPick(tile: string): void;
}

/** Takes the place of the table while the player says what is in the hand. */
export function HandPad({ prompt, label, tiles, pressed, onPick }: Props): JSX.Element {
  const felt = useRef<HTMLElement>(null);
  useKeptFocus(felt);
  return (
    <section class="felt dealing" aria-label="Your hand" ref={felt}>
      <p class="status" role="status">
        {prompt}
      </p>
      <TileButtons kind="tray" usable={tiles} {...{ label, tiles, pressed, onPick }} />
    </section>
  );
}
