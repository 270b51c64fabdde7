import { Console } from 'node:console';
import type { MessagePort } from 'node:worker_threads';
import type { Pulse } from '../../core/engine/pulse.js';
import { Foul } from '../../core/bots/foul.js';
import { MOST_OUTPUT } from '../guard/limits.js';
import { inUsersWords } from '../entrants/modules.js';

/** Something that a bot printed, and where play stood then. */
export interface Printed {
  readonly stream: 'stdout' | 'stderr';
  readonly text: string | Uint8Array;
  readonly pulse: Pulse;
}

/** A short write costs far more than its length. */
const LEAST_COST = 20;

/**
 * Sends all that this thread prints to `port`. Node would hold it back until the thread was idle, so a hung bot's last
 * words would be lost, and a flood would fill the memory.
 */
export function divertOutput(port: MessagePort, pulse: Pulse): void {
  let call = '';
  let printed = 0;
  for (const stream of ['stdout', 'stderr'] as const) {
    process[stream].write = (text: string | Uint8Array, ...rest: unknown[]): boolean => {
      const now = pulse.join();
      printed = (now === call ? printed : 0) + Math.max(text.length, LEAST_COST);
      call = now;
      if (printed > MOST_OUTPUT) throw new Foul(`flooded its ${stream === 'stderr' ? 'error ' : ''}output`);
      const shown = typeof text === 'string' ? inUsersWords(text) : text;
      port.postMessage({ stream, text: shown, pulse: pulse.slice() } satisfies Printed);
      const done = rest.at(-1);
      if (typeof done === 'function') done();
      return true;
    };
  }
  // The usual console swallows what a write throws.
  Object.assign(console, new Console({ stdout: process.stdout, stderr: process.stderr, ignoreErrors: false }));
}
