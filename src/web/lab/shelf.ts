// The playbooks that the browser keeps. Each has its own key, so a link or a fresh start never writes over another.
import * as v from 'valibot';
import { forget, keep, keptKeys, recall, recallOr, watchKept } from '../common/storage.js';
import { MAX_FIELD, WORK, type Work } from './work.js';

const KEY = 'lab.';
const LAST_OPENED = 'lab';

export interface Shelved {
  readonly id: string;
  readonly work: Work;
}

/** Those that the browser refused to keep. They last as long as the page. */
const unkept = new Map<string, Work>();
let opened: string | undefined;

/** One that is damaged, or of a later format, is passed over and left as it is. */
export function savedWork(id: string): Work | undefined {
  try {
    return unkept.get(id) ?? v.parse(WORK, recall(KEY + id));
  } catch {
    return undefined;
  }
}

/** The newest first. */
export function shelf(): Shelved[] {
  const kept = keptKeys().flatMap((key) => (key.startsWith(KEY) ? [key.slice(KEY.length)] : []));
  return [...new Set([...kept, ...unkept.keys()])]
    .sort()
    .reverse()
    .flatMap((id) => {
      const work = savedWork(id);
      return work ? [{ id, work }] : [];
    });
}

export function saveWork(id: string, work: Work): void {
  if (keep(KEY + id, work) === undefined) unkept.delete(id);
  else unkept.set(id, work);
}

export const isKept = (id: string): boolean => !unkept.has(id);
export const watchWork = (id: string, onChange: () => void): (() => void) => watchKept(KEY + id, onChange);

export function deleteWork(id: string): void {
  unkept.delete(id);
  forget(KEY + id);
}

export function open(shelved: Shelved): Shelved {
  opened = shelved.id;
  keep(LAST_OPENED, { id: opened });
  return shelved;
}

export function lastOpened(): Shelved | undefined {
  const last = opened ?? recallOr(LAST_OPENED, { id: '' }).id;
  const all = shelf();
  return all.find(({ id }) => id === last) ?? all[0];
}

const contentOf = (work: Work): string => JSON.stringify(v.parse(WORK, { ...work, name: '' }));

/** Opens `work` beside the others, under a name of its own, unless it is there already. */
export function openNew(work: Work): Shelved {
  const all = shelf();
  const twin = all.find((each) => each.work.name.startsWith(work.name) && contentOf(each.work) === contentOf(work));
  if (twin) return open(twin);
  let { name } = work;
  for (let number = 2; all.some((each) => each.work.name === name); number++)
    name = `${work.name}-${number}`.slice(-MAX_FIELD);
  const added = { id: Date.now().toString(36), work: { ...work, name } };
  saveWork(added.id, added.work);
  return open(added);
}
