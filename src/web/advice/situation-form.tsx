import type { JSX } from 'preact';
import { TextField } from '../common/text-field.js';
import type { Names } from '../table/names.js';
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
        <TextField
          inputMode="numeric"
          label={`Score: ${name}`}
          value={scores[side] ?? ''}
          placeholder="0"
          fault={start.scores[side].fault}
          onChange={(typed) => onChange({ ...situation, scores: { ...scores, [side]: typed } })}
        />
      ))}
      <TextField
        inputMode="numeric"
        label="Round"
        value={round}
        placeholder="1"
        fault={start.round.fault}
        onChange={(round) => onChange({ ...situation, round })}
      />
      <TextField
        inputMode="numeric"
        label="Round bonus"
        value={roundBonus}
        placeholder="by the rules"
        fault={start.roundBonus.fault}
        onChange={(roundBonus) => onChange({ ...situation, roundBonus })}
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
