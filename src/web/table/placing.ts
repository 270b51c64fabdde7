import type { ShownLayout } from 'capicu/game';
import { useState } from 'preact/hooks';
import { useKeys } from '../common/keys.js';
import { placesOf } from './moves.js';

export interface Placing {
  /** The tile that has been picked up, and waits for an end. */
  readonly lifted?: string;
  readonly targets: readonly number[];
  pick(tile: string): void;
  onTarget(end: number): void;
  putBack(): void;
}

/** Any hint stays in sight, since it names the end. */
export function liftedWords(tile: string, hint = ''): string {
  return `Choose an end for ${tile}. ${hint}`;
}

/** A tile with one place is laid as it is picked. One with more is lifted until an end is chosen. */
export function usePlacing(layout: ShownLayout | undefined, lay: (move: string) => void): Placing {
  const [held, setHeld] = useState<{ tile: string; over: ShownLayout }>();
  const lifted = held && held.over === layout ? held.tile : undefined;
  const places = lifted ? placesOf(lifted, layout!) : [];
  const escape = (): void => {
    document.querySelector<HTMLElement>(`button[data-tile="${lifted}"]`)?.focus();
    setHeld(undefined);
  };
  useKeys({ Escape: lifted ? escape : undefined });
  const settle = (move: string): void => {
    setHeld(undefined);
    lay(move);
  };
  return {
    lifted,
    putBack: () => setHeld(undefined),
    targets: places.map(({ end }) => end),
    pick(tile) {
      const [first, second] = placesOf(tile, layout!);
      if (second) setHeld(tile === lifted ? undefined : { tile, over: layout! });
      else settle(first.move);
    },
    onTarget: (end) => settle(places.find((place) => place.end === end)!.move),
  };
}
