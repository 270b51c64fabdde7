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

/** Presses that are fewer ms apart than this may be one, doubled. */
const DOUBLE_PRESS = 300;
let pressedAt = -Infinity;

/** The focus moves on by itself, so a held or doubled key would go on to press what nobody chose. */
export function watchPresses(): void {
  addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    pressedAt = performance.now();
    if (event.repeat && (event.target as Element).closest('.controls, .board, .dealing')) event.preventDefault();
  });
}

/** Focuses `next` once a doubled press is past, unless the focus has moved by then. Returns how to call it off. */
export function handFocusTo(next: HTMLElement | null): () => void {
  const from = document.activeElement;
  const focus = (): void => void (document.activeElement === from && next?.focus({ preventScroll: true }));
  const timer = setTimeout(focus, pressedAt + DOUBLE_PRESS - performance.now());
  return () => clearTimeout(timer);
}

/** When the button that had the focus is gone or useless, `area` takes it, and then the next thing to do there. */
export function useKeptFocus(area: RefObject<HTMLElement | null>, hasWork = true): void {
  useLayoutEffect(() => {
    const [within, focused] = [area.current, document.activeElement!];
    const isLost = within && (focused.contains(within) || (within.contains(focused) && !focused.matches(USABLE)));
    if (!isLost) return undefined;
    within.focus({ preventScroll: true });
    return hasWork ? handFocusTo(within.querySelector(USABLE)) : undefined;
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
