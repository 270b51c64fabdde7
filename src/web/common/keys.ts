import type { RefObject } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { handFocusTo } from './presses.js';

/** Many keyboards need AltGr or Option for a sign such as `[`, and Windows reports AltGr as Ctrl with Alt. */
function isChord({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return metaKey || (altKey ? !/^\W$/.test(key) : ctrlKey);
}

/** A list keeps only letters, which pick by name. Up and Down are nobody's action, so they still move through it. */
function isTyped({ key, target }: KeyboardEvent): boolean {
  const field = target as Element;
  if (field.matches('select')) return /^\w$/.test(key);
  return field.matches('input:not([type=range]), textarea, [contenteditable]');
}

/** Runs an action on its key, unless the key is being typed into a field. */
export function useKeys(actions: Readonly<Record<string, (() => void) | undefined>>): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[event.key] ?? actions[event.key.toLowerCase()];
      if (!action || isTyped(event) || isChord(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  });
}

const USABLE = 'button:enabled:not([aria-disabled=true]), a, input';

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

/** When a list in `area` changes under the focus, its control has it back, or else the one that took its place. */
export function useListFocus(area: RefObject<HTMLElement | null>): void {
  const controls = (): HTMLElement[] => [
    ...(area.current?.querySelectorAll<HTMLElement>('li :is(a, button, summary)') ?? []),
  ];
  const focused = document.activeElement as HTMLElement;
  const place = controls().indexOf(focused);
  useLayoutEffect(() => {
    if (place < 0 || document.activeElement !== document.body) return;
    (focused.isConnected ? focused : (controls()[place] ?? controls().at(-1)))?.focus({ preventScroll: true });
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
