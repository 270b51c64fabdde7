import type { JSX } from 'preact';
import { Alert } from '../common/alert.js';
import { useAnswer } from '../common/use-answer.js';
import type { Catalog } from '../engine/catalog.js';

/** The lab and its editor are fetched only here. `link` is the data of a shared address. */
export function LabScreen({ link, catalog }: { link: string; catalog: Catalog }): JSX.Element {
  const { value: lab, error } = useAnswer(() => import('./lab.js'), []);
  if (error) return <Alert text="The lab did not load. See that the server is still running, and reload." />;
  return lab ? <lab.Lab {...{ link, catalog }} /> : <p class="aside">Opening the lab…</p>;
}
