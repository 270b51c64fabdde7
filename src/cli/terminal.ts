import { InputError, messageOf } from '../core/text/errors.js';
import { printable } from '../output/table.js';

export const STATUS = { failed: 1, badInput: 2, unexpected: 3, interrupted: 130 } as const;

/** `text` made safe for a terminal, keeping its line breaks. */
export function printableLines(text: string): string {
  return text.split('\n').map(printable).join('\n');
}

/** Sends all that strategies print to standard error from now on, and gives the one way left to standard output. */
export function reserveOutput(): (text: string) => void {
  const write = process.stdout.write.bind(process.stdout);
  const aside = (chunk: string | Uint8Array, ...rest: []): boolean => {
    // An empty write is a wait for all before it to be flushed.
    (chunk.length === 0 ? write : process.stderr.write.bind(process.stderr))(chunk, ...rest);
    return true; // a thread's output would otherwise wait for a drain that never comes
  };
  process.stdout.write = aside;
  return (text) => void write(`${text}\n`);
}

/** Prints to standard error, which takes everything that is not a result. */
export function printMessage(text: string): void {
  process.stderr.write(`${printableLines(text)}\n`);
}

/** Says what went wrong, and sets the exit status to suit. */
export function reportError(error: unknown): void {
  printMessage(`capicu: ${messageOf(error)}`);
  process.exitCode = error instanceof InputError ? STATUS.badInput : STATUS.failed;
}
