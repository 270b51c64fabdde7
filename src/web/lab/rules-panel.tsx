import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Catalog } from '../engine/catalog.js';
import { bonusText, RulesForm, useRules, type Draft } from '../setup/rules-form.js';
import { BONUSES } from './dialects.js';
import { Editor } from './editor.js';

interface Props {
  readonly catalog: Catalog;
  readonly draft: Draft;
  onChange(draft: Draft): void;
  onRun(): void;
}

export function RulesPanel({ catalog, draft, onChange, onRun }: Props): JSX.Element {
  // The editor marks the bonuses' mistakes, which leaves the form only those of the switches.
  const checked = useRules(useMemo(() => ({ ...draft, bonuses: [] }), [draft]));
  return (
    <section class="panel">
      <h2>Rules</h2>
      <RulesForm {...{ catalog, draft, checked, onChange }}>
        <div class="field bonuses">
          <span aria-hidden="true">{BONUSES.label}</span>
          <Editor
            dialect={BONUSES}
            text={bonusText(draft, catalog)}
            onChange={(text) => onChange({ ...draft, bonuses: text.split('\n') })}
            onRun={onRun}
          />
        </div>
      </RulesForm>
    </section>
  );
}
