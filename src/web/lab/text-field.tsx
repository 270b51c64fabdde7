import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { MAX_FIELD } from './work.js';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly fault?: string;
  onChange(value: string): void;
}

/** In a `.fields` grid, its fault has a row of its own below. */
export function TextField({ label, value, fault, onChange }: Props): JSX.Element {
  const id = useId();
  return (
    <>
      <label class="field">
        <span>{label}</span>
        <input
          value={value}
          maxLength={MAX_FIELD}
          autocapitalize="none"
          spellcheck={false}
          aria-invalid={fault !== undefined}
          aria-describedby={fault && id}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      {fault && (
        <small id={id} class="field-fault" role="alert">
          {fault}
        </small>
      )}
    </>
  );
}
