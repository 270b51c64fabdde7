import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { keep, recallOr } from './storage.js';

/** Milliseconds between turns. */
const PACES = { Slow: 1500, Normal: 750, Fast: 250, Instant: 0 };

/** The wait between turns, and the control that sets it. */
export function usePace(): [pause: number, control: JSX.Element] {
  const [{ pause }, setPace] = useState(() => recallOr('pace', { pause: PACES.Normal }));
  const choose = (pause: number): void => {
    keep('pace', { pause });
    setPace({ pause });
  };
  const control = (
    <label class="field">
      <span>Pace</span>
      <select value={pause} onChange={(event) => choose(Number(event.currentTarget.value))}>
        {Object.entries(PACES).map(([name, value]) => (
          <option value={value}>{name}</option>
        ))}
      </select>
    </label>
  );
  return [pause, control];
}
