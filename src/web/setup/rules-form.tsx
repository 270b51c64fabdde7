import type { Rules } from 'capicu/game';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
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

export function rulesOf({ bonuses, ...draft }: Draft): Readonly<Record<string, unknown>> {
  // Only four can play in teams. The draft keeps its own choice, for when there are four again.
  const unteamed = 'players' in draft && Number(draft.players) !== 4 && { teams: false };
  return { ...draft, ...unteamed, ...(bonuses && { bonuses: bonuses.filter((line) => line.trim() !== '') }) };
}

export function useRules(draft: Draft): CheckedRules {
  const { value, latest, error } = useAnswer(() => clerk.call('readRules', rulesOf(draft)), [draft]);
  return { rules: value, latest, error };
}

export function bonusText({ preset, bonuses }: Draft, { presets }: Catalog): string {
  return (bonuses ?? presets.find(({ name }) => name === preset)?.rules.bonuses ?? []).join('\n');
}

function switchText(value: unknown): string {
  return Array.isArray(value) ? value.join('/') || 'none' : String(value ?? '');
}

type Preset = Catalog['presets'][number];

/** The switches and the old preset's own bonuses go, and the bonuses that were typed stay. */
function withPreset({ bonuses = [] }: Draft, old: Preset | undefined, { name, rules }: Preset): Draft {
  const typed = bonuses.filter((line) => line.trim() !== '' && !old?.rules.bonuses.includes(line));
  if (typed.length === 0) return { preset: name };
  const nameOf = (line: string): string => line.split('=')[0].trim();
  const own = rules.bonuses.filter((line) => !typed.map(nameOf).includes(nameOf(line)));
  return { preset: name, bonuses: [...own, ...typed] };
}

interface Props {
  readonly catalog: Catalog;
  readonly draft: Draft;
  readonly checked: CheckedRules;
  /** A field for the bonuses, in place of the plain one. */
  readonly children?: ComponentChildren;
  onChange(draft: Draft): void;
}

export function RulesForm({ catalog, draft, checked: { latest, error }, children, onChange }: Props): JSX.Element {
  const presets = catalog.presets.filter(({ name }) => name !== 'all-fives' || name === draft.preset);
  const presetNamed = (name: string): Preset | undefined => presets.find((preset) => preset.name === name);
  const usual = presetNamed(draft.preset);
  const given = rulesOf(draft);
  const valueOf = (name: string): string => switchText(given[name] ?? latest?.[name as keyof Rules]);
  const changed = catalog.switches.filter(
    ({ name }) => name in given && valueOf(name) !== switchText(usual?.rules[name as keyof Rules]),
  );
  // A fault is told under the switch that was last changed, while that is in sight.
  const [edited, setEdited] = useState<string>();
  function change(changed: Draft, name?: string): void {
    setEdited(name);
    onChange(changed);
  }
  const set = (name: string, value: string): void =>
    change({ ...draft, [name]: value, ...(name === 'teams' && value === 'true' && { players: '4' }) }, name);
  return (
    <>
      <label class="field">
        <span>Preset</span>
        <select
          value={draft.preset}
          onChange={(event) => change(withPreset(draft, usual, presetNamed(event.currentTarget.value)!))}
        >
          {presets.map(({ name }) => (
            <option value={name}>{name}</option>
          ))}
        </select>
      </label>
      <p class="aside">{usual?.about}</p>
      <details onToggle={({ currentTarget }) => currentTarget.open || setEdited(undefined)}>
        <summary>
          <span>Switches</span> <small>{changed.map(({ name }) => `${name}=${valueOf(name)}`).join(', ')}</small>
        </summary>
        <div class="switches">
          {catalog.switches.map(({ name, help, values, choices }) => {
            const shared = { id: `switch-${name}`, value: valueOf(name), 'aria-describedby': `help-${name}` };
            return (
              <>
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
                {name === edited && <Alert text={error} isReply />}
              </>
            );
          })}
        </div>
      </details>
      {children ?? (
        <label class="field">
          <span>Bonuses, one a line</span>
          <textarea
            rows={2}
            spellcheck={false}
            autocapitalize="none"
            placeholder="e.g. double-out=50 on out if double"
            value={bonusText(draft, catalog)}
            onInput={(event) => change({ ...draft, bonuses: event.currentTarget.value.split('\n') })}
          />
        </label>
      )}
      {edited === undefined && <Alert text={error} isReply />}
    </>
  );
}
