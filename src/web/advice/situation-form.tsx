import type { JSX } from 'preact';
import type { Names } from '../table/names.js';

/** What earlier rounds have settled, as typed. An empty value is left to the rules. */
export interface Situation {
  readonly round: string;
  /** By side. */
  readonly scores: Readonly<Record<number, string>>;
  readonly lead: '' | 'free' | 'as-first';
  readonly roundBonus: string;
}

export const FIRST_ROUND: Situation = { round: '1', scores: {}, lead: '', roundBonus: '' };

interface Props {
  readonly situation: Situation;
  readonly names: Names;
  onChange(situation: Situation): void;
}

export function SituationForm({ situation, names, onChange }: Props): JSX.Element {
  const field = (
    label: string,
    value: string,
    usual: string,
    changes: (typed: string) => Partial<Situation>,
  ): JSX.Element => (
    <label class="field">
      <span>{label}</span>
      <input
        inputMode="numeric"
        value={value}
        placeholder={usual}
        onInput={(event) => onChange({ ...situation, ...changes(event.currentTarget.value) })}
      />
    </label>
  );
  const { round, scores, lead, roundBonus } = situation;
  return (
    <fieldset class="switches">
      <legend>As this round began</legend>
      {names.sides.map((name, side) =>
        field(`Score: ${name}`, scores[side] ?? '', '0', (typed) => ({ scores: { ...scores, [side]: typed } })),
      )}
      {field('Round', round, '1', (round) => ({ round }))}
      {field('Round bonus', roundBonus, 'by the rules', (roundBonus) => ({ roundBonus }))}
      <label class="field">
        <span>Lead</span>
        <select
          value={lead}
          onChange={(event) => onChange({ ...situation, lead: event.currentTarget.value as Situation['lead'] })}
        >
          <option value="">By the rules</option>
          <option value="free">Any tile</option>
          <option value="as-first">As in round 1</option>
        </select>
      </label>
    </fieldset>
  );
}
