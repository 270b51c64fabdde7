import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** Runs an action on its key, unless the key is being typed into a field. */
export function useKeys(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key] ?? actions[event.key.toLowerCase()];
      const isTyped = (event.target as Element).matches('input:not([type=range]), select, textarea');
      if (!action || isTyped || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

const USABLE = 'button:enabled:not([aria-disabled=true]), a';

/** When the button that had the focus is gone or useless, the next thing to do in `area` takes it, or else `area`. */
export function useKeptFocus(area: RefObject<HTMLElement | null>, hasWork = true): void {
  useLayoutEffect(() => {
    const [within, focused] = [area.current, document.activeElement!];
    if (!within || !(focused.contains(within) || (within.contains(focused) && !focused.matches(USABLE)))) return;
    const next = hasWork ? within.querySelector<HTMLElement>(USABLE) : null;
    (next ?? within).focus({ preventScroll: true });
  });
}

/** The focus moves on by itself, so a held key would go on to press what nobody chose. */
export function ignoreStrayPresses(): void {
  addEventListener('keydown', (event) => {
    if (event.key === 'Enter' && event.repeat && (event.target as Element).closest('.felt')) event.preventDefault();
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
