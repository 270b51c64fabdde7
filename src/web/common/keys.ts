import type { RefObject } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';

/** Runs an action on its key, unless the key is being typed into a field. */
export function useKeys(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key];
      const isTyped = (event.target as Element).matches('input, select, textarea');
      if (!action || isTyped || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

const USABLE = 'button:enabled:not([aria-disabled=true]), a';

/** When the button that had the focus is gone, the next thing to do in `area` takes it. */
export function useKeptFocus(area: RefObject<HTMLElement | null>, hasWork = true): void {
  useEffect(() => {
    if (!hasWork || document.activeElement !== document.body) return;
    area.current?.querySelector<HTMLElement>(USABLE)?.focus({ preventScroll: true });
  });
}

const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** For a group's `onKeyDown`: the arrows go round its usable buttons. */
export function moveFocus(event: KeyboardEvent): void {
  if (!(event.key in STEPS)) return;
  const buttons = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(USABLE)];
  event.preventDefault();
  buttons.at((buttons.indexOf(event.target as HTMLElement) + STEPS[event.key]) % buttons.length)?.focus();
}
