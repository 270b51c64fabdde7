import type { Rules } from 'capicu/game';
import type { JSX } from 'preact';
import { Alert } from '../common/alert.js';
import { useAnswer } from '../common/use-answer.js';
import type { Catalog } from '../engine/catalog.js';
import { clerk } from '../engine/workers.js';

/** A preset and changes to it, as they are typed. */
export type Draft = Readonly<Record<string, unknown>> & {
  readonly preset: string;
  readonly bonuses?: readonly string[];
};

export interface CheckedRules {
  /** Missing while the draft is being checked, or is wrong. */
  readonly rules?: Rules;
  /** The last rules that were right. */
  readonly latest?: Rules;
  readonly error?: string;
}

export function firstDraft({ rules }: Catalog): Draft {
  return (rules as Draft | undefined) ?? { preset: 'quinientos' };
}

export function rulesOf({ bonuses, ...draft }: Draft): object {
  return bonuses ? { ...draft, bonuses: bonuses.filter((line) => line.trim() !== '') } : draft;
}

export function useRules(draft: Draft): CheckedRules {
  const { value, latest, error } = useAnswer(() => clerk.call('checkRules', rulesOf(draft)), [draft]);
  return { rules: value, latest, error };
}

function switchText(value: unknown): string {
  return Array.isArray(value) ? value.join('/') || 'none' : String(value ?? '');
}

interface Props {
  readonly catalog: Catalog;
  readonly draft: Draft;
  readonly checked: CheckedRules;
  onChange(draft: Draft): void;
}

export function RulesForm({ catalog, draft, checked: { latest, error }, onChange }: Props): JSX.Element {
  const set = (name: string, value: string): void => {
    // Only four can play in teams, so asking for another number is asking for none.
    const unteamed = name === 'players' && value.trim() !== '' && Number(value) !== 4 && { teams: 'false' };
    onChange({ ...draft, [name]: value, ...unteamed });
  };
  const presets = catalog.presets.filter(({ name }) => name !== 'all-fives' || name === draft.preset);
  return (
    <>
      <label class="field">
        <span>Preset</span>
        <select value={draft.preset} onChange={(event) => onChange({ preset: event.currentTarget.value })}>
          {presets.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      </label>
      <p class="aside">{presets.find(({ name }) => name === draft.preset)?.about}</p>
      <details>
        <summary>Switches</summary>
        <div class="switches">
          {catalog.switches.map(({ name, help, values, choices }) => {
            const value = switchText(draft[name] ?? latest?.[name as keyof Rules]);
            const shared = { id: `switch-${name}`, value, 'aria-describedby': `help-${name}` };
            return (
              <div class="field">
                <label for={shared.id}>{name}</label>
                {choices ? (
                  <select {...shared} onChange={(event) => set(name, event.currentTarget.value)}>
                    {choices.map((choice) => (
                      <option value={choice}>{choice}</option>
                    ))}
                  </select>
                ) : (
                  <input {...shared} placeholder={values} onInput={(event) => set(name, event.currentTarget.value)} />
                )}
                <small id={`help-${name}`}>{help}</small>
              </div>
            );
          })}
        </div>
      </details>
      <label class="field">
        <span>Bonuses, one a line</span>
        <textarea
          rows={2}
          spellcheck={false}
          autocapitalize="none"
          placeholder="double-out=50 on out if double"
          value={(draft.bonuses ?? latest?.bonuses ?? []).join('\n')}
          onInput={(event) => onChange({ ...draft, bonuses: event.currentTarget.value.split('\n') })}
        />
      </label>
      <Alert text={error} />
    </>
  );
}
