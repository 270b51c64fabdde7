// The main thread cannot be stopped once a file hangs in it, so each file is loaded in a playing process first.
import { RunError } from '../../core/text/errors.js';
import { DEFAULT_MOVE_TIMEOUT } from '../guard/limits.js';
import type { Auditions } from '../entrants/strategy-files.js';
import { Death, PlayProcess } from './play-process.js';
import { retrace } from './retrace.js';

const KEPT_MS = 3000;

/** It is kept for the next file, and then for the run, which so has one process started and its files loaded. */
let spare: { readonly runner: PlayProcess; readonly setting: string; readonly timer: NodeJS.Timeout } | undefined;

/** What a process takes from this one as it starts. */
function setting(): string {
  return JSON.stringify([process.cwd(), process.env]);
}

export function takeSpare(): PlayProcess | undefined {
  if (!spare) return undefined;
  const kept = spare;
  spare = undefined;
  clearTimeout(kept.timer);
  if (!kept.runner.isSpent && kept.setting === setting()) return kept.runner;
  void kept.runner.close();
  return undefined;
}

function keep(runner: PlayProcess): void {
  void takeSpare()?.close();
  spare = { runner, setting: setting(), timer: setTimeout(() => void takeSpare()?.close(), KEPT_MS).unref() };
}

/** Holds each file's loading, and its `defaults`, to `moveTimeout`. */
export function auditionsWithin(moveTimeout = DEFAULT_MOVE_TIMEOUT): Auditions {
  return {
    prepare: () => keep(takeSpare() ?? new PlayProcess()),
    async hold(source, bundle, rules) {
      const job = { source, rules, bundles: { [source.hash]: bundle }, moveTimeout };
      const runner = takeSpare() ?? new PlayProcess();
      const { fault } = await runner.run(job).catch((error: unknown) => {
        if (error instanceof Death) return retrace(job, new PlayProcess());
        throw error;
      });
      if (!fault) return keep(runner);
      await runner.close();
      throw new RunError([fault.what, fault.detail].filter(Boolean).join('\n'));
    },
  };
}
