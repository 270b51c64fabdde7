// A press changes what lies under the finger or has the focus, so a doubled one would press what nobody chose.

/** Presses that are fewer ms apart than this may be one, doubled. */
export const DOUBLE_PRESS = 350;
/** A control within `data-repeats` is meant to be pressed in quick succession. */
const PRESSED_ONCE = ':is(button, a):not([data-repeats], [data-repeats] *)';

let lastKey = { at: -Infinity, target: null as EventTarget | null };

/** Covers the spot that was pressed for a moment. Not every browser counts taps as it does clicks. */
function shield({ clientX, clientY }: MouseEvent): void {
  const cover = Object.assign(document.createElement('div'), { className: 'shield' });
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  // The focus stays where it is.
  cover.onmousedown = (event) => event.preventDefault();
  document.documentElement.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_PRESS);
}

function onClick(event: MouseEvent): void {
  if (event.detail > 0 && (event.target as Element).closest(PRESSED_ONCE)) shield(event);
}

function onKey(event: KeyboardEvent): void {
  const { key, repeat, target, timeStamp } = event;
  if (key !== 'Enter' && key !== ' ') return;
  const isDoubled = repeat || (target === lastKey.target && timeStamp - lastKey.at < DOUBLE_PRESS);
  lastKey = { at: timeStamp, target };
  if (isDoubled && (target as Element).matches(PRESSED_ONCE)) event.preventDefault();
}

export function watchPresses(): void {
  addEventListener('click', onClick, { capture: true });
  addEventListener('keydown', onKey);
}

/** Focuses `next` once a doubled press is past, unless the focus has moved by then. Returns how to call it off. */
export function handFocusTo(next: HTMLElement | null): () => void {
  const from = document.activeElement;
  const focus = (): void => void (document.activeElement === from && next?.focus({ preventScroll: true }));
  const timer = setTimeout(focus, lastKey.at + DOUBLE_PRESS - performance.now());
  return () => clearTimeout(timer);
}
