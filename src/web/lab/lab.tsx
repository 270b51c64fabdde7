import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { useAnswer } from '../common/use-answer.js';
import type { Catalog } from '../engine/catalog.js';
import { clerk } from '../engine/workers.js';
import { rulesOf } from '../setup/rules-form.js';
import './lab.css';
import { workIn } from './link.js';
import './results.css';
import { shelve } from './shelf.js';
import { ITSELF, type Work } from './work.js';
import { Workbench } from './workbench.js';

/** A link may set only what the forms show. Its playbook is text, whose mistakes the editor marks. */
async function linkedWork(link: string, { entrants, switches }: Catalog): Promise<Work> {
  const work = await workIn(link);
  const opponents = [ITSELF, ...entrants.flatMap(({ label, isGuest }) => (isGuest ? [] : label))];
  if (!opponents.includes(work.opponent)) throw new Error('Its opponent is not one of the built-in bots.');
  const shown = ['preset', 'bonuses', ...switches.map(({ name }) => name)];
  if (Object.keys(work.draft).some((key) => !shown.includes(key))) throw new Error('Its rules have an unknown switch.');
  await clerk.call('readRules', rulesOf(work.draft));
  return work;
}

/** Shelves a link's work beside the user's own, and leaves the link's address. */
function LinkOpener({ link, catalog }: { link: string; catalog: Catalog }): JSX.Element {
  const { value: work, error } = useAnswer(() => linkedWork(link, catalog), []);
  useEffect(() => {
    if (!work) return;
    shelve(work);
    location.replace('#/lab');
  }, [work]);
  return (
    <div class="lobby">
      <Alert text={error && `This link cannot be opened. ${error}`}>
        <a class="button" href="#/lab">
          Go to your own playbooks
        </a>
      </Alert>
    </div>
  );
}

export function Lab({ link, catalog }: { link: string; catalog: Catalog }): JSX.Element {
  return link ? <LinkOpener {...{ link, catalog }} /> : <Workbench catalog={catalog} />;
}
