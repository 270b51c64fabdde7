import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

/** By name, a hash of each file in the folder. */
export function filesIn(...path) {
  const hashOf = (name) =>
    createHash('sha256')
      .update(readFileSync(join(...path, name)))
      .digest('hex');
  return Object.fromEntries(readdirSync(join(...path)).map((name) => [name, hashOf(name)]));
}

/** The same for the files that an unbroken run and a resumed one must share. */
export function resultsIn(...path) {
  return Object.fromEntries(Object.entries(filesIn(...path)).filter(([name]) => !/^(run\.json|checkpoint)/.test(name)));
}

export async function until(condition) {
  while (!condition()) await sleep(5);
}
