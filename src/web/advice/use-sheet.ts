import { useMemo, useState } from 'preact/hooks';
import { isUnkept, keep, recallOr, useOtherTabs } from '../common/storage.js';
import type { Catalog } from '../engine/catalog.js';
import { firstDraft, type Draft } from '../setup/rules-form.js';
import type { Note } from './notes.js';
import { FIRST_ROUND, type Situation } from './situation.js';

/** One round at a real table. */
export interface Page {
  readonly draft: Draft;
  readonly situation: Situation;
  readonly notes: readonly Note[];
}

interface Pages extends Page {
  /** The rounds that undo goes back to, the latest last. */
  readonly earlier?: readonly Page[];
}

export interface Sheet extends Page {
  readonly canUndo: boolean;
  readonly isUnkept: boolean;
  change(changes: Partial<Page>): void;
  note(note: Note): void;
  /** Begins a round with no notes. */
  turnTo(situation: Situation): void;
  undo(): void;
}

const KEY = 'advice';
const MOST_EARLIER = 100;

/** The notes of a real table. Every tab shows and writes the same ones. */
export function useSheet(catalog: Catalog): Sheet {
  const fresh: Pages = { draft: firstDraft(catalog), situation: FIRST_ROUND, notes: [] };
  const [pages, setPages] = useState(() => {
    const kept = recallOr(KEY, fresh);
    // The command's rules do not break into a game.
    const isBegun = kept.notes.length > 0 || Number(kept.situation.round) > 1;
    return catalog.rules && !isBegun ? { ...kept, draft: fresh.draft } : kept;
  });
  useOtherTabs(KEY, () => setPages(recallOr(KEY, fresh)));

  function write(next: Pages): void {
    keep(KEY, next);
    setPages(next);
  }

  const { situation, notes, earlier = [] } = pages;
  const draft = useMemo(() => pages.draft, [JSON.stringify(pages.draft)]);
  return {
    ...{ draft, situation, notes },
    canUndo: notes.length + earlier.length > 0,
    isUnkept: isUnkept(KEY),
    change: (changes) => write({ ...pages, ...changes }),
    note: (note) => write({ ...pages, notes: [...notes, note] }),
    turnTo: (next) =>
      write({
        draft,
        situation: next,
        notes: [],
        earlier: [...earlier, { draft, situation, notes }].slice(-MOST_EARLIER),
      }),
    undo() {
      if (notes.length > 0) write({ ...pages, notes: notes.slice(0, -1) });
      else if (earlier.length > 0) write({ ...earlier.at(-1)!, earlier: earlier.slice(0, -1) });
    },
  };
}
