// The playbooks that the browser keeps. A link, a file or a fresh start opens beside the others, never over one.
import { useLayoutEffect, useState } from 'preact/hooks';
import * as v from 'valibot';
import { forget, isUnkept, keep, keptIds, newId, recall, recallOr, useOtherTabs } from '../common/storage.js';
import { forgetResults } from './use-run.js';
import { MAX_FIELD, WORK, type Work } from './work.js';

const KEY = 'lab.';
const LAST_OPENED = 'lab';

interface Shelved {
  readonly id: string;
  readonly work: Work;
}

export interface Shelf extends Shelved {
  readonly isUnkept: boolean;
  change(changes: Partial<Work>): void;
  open(id: string): void;
  add(work: Work): void;
  remove(): void;
}

/** The newest first. One that is damaged, or of a later format, is passed over and left as it is. */
export function shelved(): Shelved[] {
  return keptIds(KEY).flatMap((id) => {
    try {
      return { id, work: v.parse(WORK, recall(KEY + id)) };
    } catch {
      return [];
    }
  });
}

const contentOf = (work: Work): string => JSON.stringify(v.parse(WORK, { ...work, name: '' }));

/** Puts `work` beside the others, under a name of its own, unless it is there already. The lab opens at it next. */
export function shelve(work: Work): Shelved {
  const all = shelved();
  let { name } = work;
  for (let number = 2; all.some((each) => each.work.name === name); number++)
    name = `${work.name}-${number}`.slice(-MAX_FIELD);
  const twin = all.find((each) => each.work.name.startsWith(work.name) && contentOf(each.work) === contentOf(work));
  const added = twin ?? { id: newId(), work: { ...work, name } };
  keep(KEY + added.id, added.work);
  keep(LAST_OPENED, { id: added.id });
  return added;
}

/** The playbook that this tab has open. `first` is shelved when there is none. */
export function useShelf(first: Work): Shelf {
  // Always read afresh, since another tab may have changed or deleted it.
  function find(id: unknown): Shelved {
    const all = shelved();
    return all.find((each) => each.id === id) ?? all[0] ?? shelve(first);
  }
  const [{ id, work }, show] = useState(() => find(history.state ?? recallOr(LAST_OPENED, { id: '' }).id));
  useLayoutEffect(() => {
    // A reload comes back to this tab's playbook, and a new visit to the last that any tab opened.
    history.replaceState(id, '');
    keep(LAST_OPENED, { id });
  }, [id]);
  useOtherTabs(KEY + id, () => show(find(id)));
  return {
    ...{ id, work, isUnkept: isUnkept(KEY + id) },
    change(changes) {
      keep(KEY + id, { ...work, ...changes });
      show({ id, work: { ...work, ...changes } });
    },
    open: (id) => show(find(id)),
    add: (work) => show(shelve(work)),
    remove() {
      forget(KEY + id);
      forgetResults(id);
      show(find(undefined));
    },
  };
}
