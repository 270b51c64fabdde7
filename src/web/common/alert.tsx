import type { ComponentChildren, JSX } from 'preact';

/** What went wrong, if anything did, with any ways on. */
export function Alert({ text, children }: { text?: string; children?: ComponentChildren }): JSX.Element | null {
  if (!text) return null;
  return (
    <div class="alert">
      <p role="alert">{text}</p>
      {children}
    </div>
  );
}
