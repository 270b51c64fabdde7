import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { useAnswer } from '../common/use-answer.js';
import type { Catalog } from '../engine/catalog.js';
import { firstDraft, RulesForm, useRules } from '../setup/rules-form.js';
import { Editor } from './editor.js';
import { Guide } from './guide.js';
import { desk } from './run.js';
import { ShelfChoice } from './shelf-choice.js';
import {
  deleteWork,
  isKept,
  lastOpened,
  open,
  openNew,
  savedWork,
  saveWork,
  watchWork,
  type Shelved,
} from './shelf.js';
import { FIRST_TEXT, type Starter } from './starters.js';
import { TextField } from './text-field.js';
import { Trial } from './trial.js';
import { useRun } from './use-run.js';
import { WorkActions } from './work-actions.js';
import type { Work } from './work.js';

const UNKEPT = 'The browser would not keep this playbook, so a reload would lose it. Save it, or delete older games.';

function resumed(catalog: Catalog): Shelved {
  const trial = { draft: firstDraft(catalog), opponent: 'pip-dump', games: '100,000', seed: '1' };
  return lastOpened() ?? openNew({ name: 'club', text: FIRST_TEXT, ...trial });
}

export function Workbench({ catalog }: { catalog: Catalog }): JSX.Element {
  const [{ id, work }, setShelved] = useState(() => resumed(catalog));
  const [fault, setFault] = useState<string>();
  const checked = useRules(work.draft);
  const runner = useRun(id, work);
  const { latest: faults } = useAnswer(() => desk.call('faultsIn', work.name, work.games), [work.name, work.games]);
  const { latest: fitted } = useAnswer(
    () => checked.latest && desk.call('fittedFor', checked.latest),
    [checked.latest],
  );
  useEffect(() => watchWork(id, () => setShelved((now) => ({ id, work: savedWork(id) ?? now.work }))), [id]);

  function change(changes: Partial<Work>): void {
    const changed = { ...work, ...changes };
    saveWork(id, changed);
    setShelved({ id, work: changed });
  }

  function startFrom({ name, load }: Starter): void {
    setFault(undefined);
    load().then(
      (text) => setShelved(openNew({ ...work, name, text })),
      () => setFault(`Cannot fetch ${name}. Is the server still running?`),
    );
  }

  function remove(): void {
    deleteWork(id);
    setShelved(resumed(catalog));
  }

  return (
    <div class="lab">
      <div class="column">
        <section class="panel">
          <h2>Playbook</h2>
          <ShelfChoice {...{ id, fitted }} onOpen={(shelved) => setShelved(open(shelved))} onStart={startFrom}>
            <TextField label="Name" value={work.name} fault={faults?.name} onChange={(name) => change({ name })} />
          </ShelfChoice>
          <Alert text={isKept(id) ? fault : UNKEPT} />
          <Editor key={id} text={work.text} onChange={(text) => change({ text })} onRun={() => runner.start('match')} />
          <WorkActions work={work} onDelete={remove} />
          <Guide />
        </section>
        <section class="panel">
          <h2>Rules</h2>
          <RulesForm {...{ catalog, checked }} draft={work.draft} onChange={(draft) => change({ draft })} />
        </section>
      </div>
      <Trial {...{ catalog, work, runner }} gamesFault={faults?.games} onChange={change} />
    </div>
  );
}
