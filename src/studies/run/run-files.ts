import { InputError } from '../../core/text/errors.js';
import { CHECKPOINT, JOURNAL, MANIFEST, readSavedRun } from '../../node/store/checkpoint-file.js';
import { Checkpoints } from '../../node/store/checkpoints.js';
import type { RunFolder } from '../../node/store/folder.js';
import { logHeaders } from '../../node/chunks/logbook.js';
import { identityOf, type Described } from '../resume/identity.js';
import type { Controls } from '../input/study.js';
import { takeUp, type Replays } from '../resume/take-up.js';

/** Such as summary.partial.csv, which nobody will take for a finished run's. */
function partialName(name: string): string {
  return name.replace(/\.\w+$/, '.partial$&');
}

function checkUnused(folder: RunFolder, names: readonly string[]): void {
  const found = [CHECKPOINT, MANIFEST, JOURNAL, ...names].find((name) => folder.sizeOf(name) !== undefined);
  if (found === undefined) return;
  const holds = {
    [CHECKPOINT]: 'another run. To go on with it, add --resume',
    [MANIFEST]: `another run, with no ${CHECKPOINT} to resume from`,
  }[found];
  throw new InputError(
    `${folder.path} already holds ${holds ?? `a ${found}, which this run would overwrite`}. Choose another --out, or remove it.`,
  );
}

/** Readies the folder for a new run, or for the rest of its own. Nothing is changed until every check has passed. */
export async function beginRun(
  folder: RunFolder,
  plan: Described,
  results: readonly string[],
  resume: boolean,
  replays: Replays,
  controls: Controls,
): Promise<Checkpoints> {
  const headers = plan.logs ? logHeaders(plan.logs) : {};
  let saved = resume ? readSavedRun(folder) : undefined;
  if (saved) {
    saved = { ...saved, checkpoint: await takeUp(folder, saved, plan, replays, controls) };
    for (const name of results) folder.remove(partialName(name));
  } else {
    checkUnused(folder, [...results, ...results.map(partialName), ...Object.keys(headers)]);
  }
  const checkpoints = new Checkpoints(folder, identityOf(plan), saved);
  await checkpoints.begin(headers);
  return checkpoints;
}

export function writeResult(folder: RunFolder, name: string, text: string, partial: boolean): void {
  folder.write(partial ? partialName(name) : name, text);
}
