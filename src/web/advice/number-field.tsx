import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { Alert } from '../common/alert.js';

interface Props {
  readonly label: string;
  readonly value: string;
  readonly usual?: string;
  readonly fault?: string;
  onInput(typed: string): void;
}

export function NumberField({ label, value, usual, fault, onInput }: Props): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...{ id, value }}
        inputMode="numeric"
        autocomplete="off"
        placeholder={usual}
        aria-invalid={fault !== undefined}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <Alert text={fault} isReply />
    </div>
  );
}
