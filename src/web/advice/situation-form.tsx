import type { JSX } from 'preact';
import type { Names } from '../table/names.js';
import { NumberField } from './number-field.js';
import type { Situation, Start } from './situation.js';

interface Props {
  readonly situation: Situation;
  readonly start: Start;
  readonly names: Names;
  onChange(situation: Situation): void;
}

export function SituationForm({ situation, start, names, onChange }: Props): JSX.Element {
  const { round, scores, lead, roundBonus } = situation;
  return (
    <fieldset class="switches">
      <legend>As this round began</legend>
      {names.sides.map((name, side) => (
        <NumberField
          label={`Score: ${name}`}
          value={scores[side] ?? ''}
          usual="0"
          fault={start.scores[side].fault}
          onInput={(typed) => onChange({ ...situation, scores: { ...scores, [side]: typed } })}
        />
      ))}
      <NumberField
        label="Round"
        value={round}
        usual="1"
        fault={start.round.fault}
        onInput={(round) => onChange({ ...situation, round })}
      />
      <NumberField
        label="Round bonus"
        value={roundBonus}
        usual="by the rules"
        fault={start.roundBonus.fault}
        onInput={(roundBonus) => onChange({ ...situation, roundBonus })}
      />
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
