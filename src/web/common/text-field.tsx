import type { ComponentProps, JSX } from 'preact';
import { Alert } from './alert.js';

interface Props extends Pick<ComponentProps<'input'>, 'inputMode' | 'maxLength' | 'placeholder'> {
  readonly label: string;
  readonly value: string;
  readonly fault?: string;
  onChange(typed: string): void;
}

/** In a grid of fields, its fault has a row of its own below. */
export function TextField({ label, fault, onChange, ...input }: Props): JSX.Element {
  return (
    <>
      <label class="field">
        <span title={label}>{label}</span>
        <input
          {...input}
          autocapitalize="none"
          autocomplete="off"
          spellcheck={false}
          aria-invalid={fault !== undefined}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      <Alert text={fault} isReply />
    </>
  );
}
