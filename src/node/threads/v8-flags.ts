import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** The turn loop, the view and a strategy are faster compiled as one, which V8's usual budget has no room for. */
const INLINING = ['--max-inlined-bytecode-size=1000', '--max-inlined-bytecode-size-cumulative=3000'];

/** `gc` lets a thread sweep up after its logs. */
export const PLAYING_FLAGS = [...INLINING, '--expose-gc'];

let isOurs = false;

/** Flags hold for a whole process, so they are set only in the command's own, and never in a library's host. */
export function claimProcess(): void {
  isOurs = true;
}

/** It waits for the first thread, since Node's own modules load more slowly once a flag has changed. */
export function tuneProcess(): void {
  if (!isOurs) return;
  for (const flag of PLAYING_FLAGS) setFlagsFromString(flag);
  globalThis.gc ??= runInNewContext('gc') as typeof gc;
}

/** For once the games are over. Inlining the charts' code would take more CPU than running it. */
export function easeProcess(): void {
  if (isOurs) setFlagsFromString('--no-turbo-inlining');
}
