import { setFlagsFromString } from 'node:v8';

/** The turn loop, the view and a strategy are faster compiled as one, which V8's usual budget has no room for. */
export const PLAYING_FLAGS = ['--max-inlined-bytecode-size=1000', '--max-inlined-bytecode-size-cumulative=3000'];

let isOurs = false;

/** Flags hold for a whole process, so they are set only in the command's own, and never in a library's host. */
export function claimProcess(): void {
  isOurs = true;
}

/** It waits for the first thread, since Node's own modules load more slowly once a flag has changed. */
export function tuneProcess(): void {
  if (isOurs) for (const flag of PLAYING_FLAGS) setFlagsFromString(flag);
}
