import type { Rules } from 'capicu/game';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Alert } from '../common/alert.js';
import { TextField } from '../common/text-field.js';
import type { Names } from '../table/names.js';
import type { Standing } from './notes.js';
import { rangeFault, wholeNumberOf } from './numbers.js';
import { pilesToCount, pipsBySeat } from './pips.js';

interface Props {
  readonly rules: Rules;
  readonly standing: Standing;
  readonly names: Names;
  onCount(pips: number[]): void;
}

export function PipsForm({ rules, standing, names, onCount }: Props): JSX.Element {
  const piles = pilesToCount(standing, rules);
  const [typed, setTyped] = useState(piles.map(() => ''));
  const [isRefused, setRefused] = useState(false);
  const counts = typed.map(wholeNumberOf);
  const faults = piles.map(({ least, most }, index) =>
    isRefused ? rangeFault(counts[index], least, most) : undefined,
  );
  function submit(event: Event): void {
    event.preventDefault();
    const pips = pipsBySeat(standing, rules, counts);
    if (pips) onCount(pips);
    else setRefused(true);
  }
  return (
    <form class="row pips" onSubmit={submit}>
      {piles.map(({ seats }, index) => (
        <TextField
          inputMode="numeric"
          label={`Pips: ${seats.map((seat) => names.seats[seat]).join(' & ')}`}
          value={typed[index]}
          fault={faults[index]}
          onChange={(text) => {
            setRefused(false);
            setTyped(typed.with(index, text));
          }}
        />
      ))}
      <div class="actions">
        <button class="primary">Score</button>
      </div>
      {isRefused && !faults.some(Boolean) && (
        <Alert text="The unseen tiles cannot add up to these. Count again." isReply />
      )}
    </form>
  );
}
