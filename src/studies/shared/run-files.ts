import { InputError } from '../../core/text/errors.js';
import { CHECKPOINT, JOURNAL, readSavedRun, type Checkpoint } from '../../node/store/checkpoint-file.js';
import { Checkpoints } from '../../node/store/checkpoints.js';
import type { RunFolder } from '../../node/store/folder.js';
import { settleLogs } from '../../node/store/log-rewrite.js';
import { bindingFacts, growRun } from './grow-run.js';
import { labelsIn, sizeOf } from './growth.js';
import { logHeaders } from '../../node/chunks/logbook.js';
import { checkSameRun, identityOf, upToDate, type Described } from './identity.js';
import { MANIFEST } from './manifest.js';
import type { Controls } from './study.js';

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

/** Checks that the saved run is `plan`'s, and brings it to the plan's size. */
async function takeUp(
  folder: RunFolder,
  saved: Checkpoint,
  plan: Described,
  results: readonly string[],
  { signal, onWarning }: Controls,
): Promise<Checkpoint> {
  const { growable } = plan;
  const identity = identityOf(plan);
  const was = await upToDate(saved.identity, plan);
  const binding = growable ? bindingFacts(folder, { ...saved, identity: was }, identity, growable) : was;
  checkSameRun(folder.path, binding, identity);
  const [before, after, { entrants: kept }] = [was, identity, binding].map(sizeOf);
  const beforeCommit = (): void => [MANIFEST, ...results].forEach((name) => folder.remove(name));
  let checkpoint = await settleLogs(folder, saved);
  if (after.games !== before.games || after.entrants > kept || kept < before.entrants) {
    if (growable) checkpoint = await growRun(folder, checkpoint, { identity, growable, kept, beforeCommit, signal });
    else beforeCommit();
  }
  const dropped = labelsIn(was).slice(kept).join(', ');
  if (dropped) onWarning?.(`Any games of ${dropped}, which had not caught up when the run failed, are dropped.`);
  for (const name of results) folder.remove(partialName(name));
  return checkpoint;
}

/** Readies the folder for a new run, or for the rest of its own. Nothing is changed until every check has passed. */
export async function beginRun(
  folder: RunFolder,
  plan: Described,
  results: readonly string[],
  resume: boolean,
  controls: Controls,
): Promise<Checkpoints> {
  const headers = plan.logs ? logHeaders(plan.logs) : {};
  let saved = resume ? readSavedRun(folder) : undefined;
  if (saved) {
    saved = { ...saved, checkpoint: await takeUp(folder, saved.checkpoint, plan, results, controls) };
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
