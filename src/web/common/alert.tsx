import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly text?: string;
  /** Whether it answers what was just typed or pressed beside it, and so must be in view. */
  readonly isReply?: boolean;
  readonly children?: ComponentChildren;
}

/** What went wrong, if anything did, with any ways on. */
export function Alert({ text, isReply, children }: Props): JSX.Element | null {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void (isReply && box.current?.scrollIntoView({ block: 'nearest' })), [text]);
  if (!text) return null;
  return (
    <div class="alert" ref={box}>
      <p role="alert">{text}</p>
      {children}
    </div>
  );
}
