// A pulse dies with its process. One that is kept in a file too outlives it, at the cost of a write for each move.
import { openSync, readFileSync, writeSync } from 'node:fs';
import { newPulse, type Pulse } from '../../core/engine/pulse.js';

/** `pulse`, with each change written to the file at `path`, which stays open until the thread ends. */
export function traced(pulse: Pulse, path: string): Pulse {
  const file = openSync(path, 'w');
  return new Proxy(pulse, {
    set(_, beat, value: number) {
      pulse[Number(beat)] = value;
      return writeSync(file, pulse, 0, pulse.byteLength, 0) > 0;
    },
  });
}

export function readTrace(path: string): Pulse {
  const pulse = newPulse();
  new Uint8Array(pulse.buffer).set(readFileSync(path));
  return pulse;
}
