import type { JSX } from 'preact';

/** Its lines break at spaces, and not at the hyphen of a tile or an option. */
export function Code({ text }: { text: string }): JSX.Element {
  return <code>{text.split(/( +)/).map((part) => (part.trim() ? <span>{part}</span> : part))}</code>;
}
