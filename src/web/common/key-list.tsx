import type { JSX } from 'preact';

export const TILE_KEYS = { '← →': 'choose', Enter: 'play', Esc: 'put back' };

/** What each key does, shown where there is likely a keyboard. */
export function KeyList({ keys }: { keys: Readonly<Record<string, string>> }): JSX.Element {
  return (
    <p class="keys aside">
      {Object.entries(keys).map(([key, deed]) => (
        <span>
          <kbd>{key}</kbd> {deed}
        </span>
      ))}
    </p>
  );
}
