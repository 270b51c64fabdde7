import { printable } from '../output/table.js';

export const STATUS = { failed: 1, badInput: 2, interrupted: 130 } as const;

/** `text` made safe for a terminal, keeping its line breaks. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** Prints to standard error, which takes everything that is not a result. */
export function printMessage(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`);
}
