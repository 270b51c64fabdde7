import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { TextField } from '../common/text-field.js';
import { useAnswer } from '../common/use-answer.js';
import type { Catalog } from '../engine/catalog.js';
import { firstDraft, useRules } from '../setup/rules-form.js';
import { PLAYBOOK } from './dialects.js';
import { Editor } from './editor.js';
import { Guide } from './guide.js';
import { RulesPanel } from './rules-panel.js';
import { desk } from './run.js';
import { ShelfChoice } from './shelf-choice.js';
import { useShelf } from './shelf.js';
import { FIRST_TEXT, type Starter } from './starters.js';
import { Trial } from './trial.js';
import { useRun } from './use-run.js';
import { WorkActions } from './work-actions.js';
import { MAX_FIELD } from './work.js';

const FIRST = { name: 'club', text: FIRST_TEXT, opponent: 'pip-dump', games: '100,000', seed: '1' };
const UNKEPT = 'The browser would not keep this playbook, so a reload would lose it. Save it, or delete older games.';

export function Workbench({ catalog }: { catalog: Catalog }): JSX.Element {
  const shelf = useShelf({ ...FIRST, draft: firstDraft(catalog) });
  const { id, work, change } = shelf;
  const [fault, setFault] = useState<string>();
  const { latest: rules } = useRules(work.draft);
  const runner = useRun(id, work);
  const run = (): void => runner.start('match');
  const { latest: faults } = useAnswer(() => desk.call('faultsIn', work.name, work.games), [work.name, work.games]);
  const { latest: fitted } = useAnswer(() => rules && desk.call('shippedPlaybookFor', rules), [rules]);

  function startFrom({ name, load }: Starter): void {
    setFault(undefined);
    load().then(
      (text) => shelf.add({ ...work, name, text }),
      () => setFault(`Cannot fetch ${name}. Is the server still running?`),
    );
  }

  return (
    <div class="lab">
      <div class="column">
        <section class="panel">
          <div class="row">
            <h2>Playbook</h2>
            <button
              class="quiet"
              onClick={() => confirm(`Delete ${work.name}? That cannot be undone.`) && shelf.remove()}
            >
              Delete
            </button>
          </div>
          <ShelfChoice {...{ id, fitted }} onOpen={shelf.open} onStart={startFrom}>
            <TextField
              label="Name"
              maxLength={MAX_FIELD}
              value={work.name}
              fault={faults?.name}
              onChange={(name) => change({ name })}
            />
          </ShelfChoice>
          <Alert text={fault ?? (shelf.isUnkept ? UNKEPT : undefined)} />
          <Editor key={id} dialect={PLAYBOOK} text={work.text} onChange={(text) => change({ text })} onRun={run} />
          <WorkActions shelf={shelf} />
          <Guide />
        </section>
        <RulesPanel key={id} catalog={catalog} draft={work.draft} onChange={(draft) => change({ draft })} onRun={run} />
      </div>
      <Trial {...{ catalog, work, runner }} gamesFault={faults?.games} onChange={change} />
    </div>
  );
}
