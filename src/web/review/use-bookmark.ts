import type { GameRecord } from 'capicu/game';
import { useMemo, useState } from 'preact/hooks';
import { fingerprint } from '../common/fingerprint.js';
import type { Place } from './use-worths.js';

interface Bookmark {
  readonly here: Place;
  /** The seat whose view it is. Without one, all hands are open. */
  readonly viewer?: number;
}

/** Where this tab is in its review of `record`. It outlasts a reload, and a visit to another screen. */
export function useBookmark(record: GameRecord, viewer?: number): [Bookmark, (changes: Partial<Bookmark>) => void] {
  const key = useMemo(() => `capicu.review.${fingerprint(new TextEncoder().encode(JSON.stringify(record)))}`, [record]);
  const [bookmark, setBookmark] = useState<Bookmark>(() => {
    const start = { here: { round: 1, made: 0 }, viewer };
    try {
      return (JSON.parse(sessionStorage.getItem(key) ?? 'null') as Bookmark | null) ?? start;
    } catch {
      return start;
    }
  });
  function change(changes: Partial<Bookmark>): void {
    setBookmark((before) => {
      const after = { ...before, ...changes };
      try {
        sessionStorage.setItem(key, JSON.stringify(after));
      } catch {
        // The browser is set to keep nothing.
      }
      return after;
    });
  }
  return [bookmark, change];
}
