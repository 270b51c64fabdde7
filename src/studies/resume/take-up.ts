import { grouped } from '../../core/text/values.js';
import type { Stage } from '../../node/chunks/rehearsal.js';
import { needsProgram } from '../../core/chunks/entrant.js';
import { VERSION } from '../../node/files/installation.js';
import { fieldsOf, MANIFEST, type Checkpoint, type SavedRun, type Standing } from '../../node/store/checkpoint-file.js';
import type { RunFolder } from '../../node/store/folder.js';
import { settleLogs } from '../../node/store/log-rewrite.js';
import { planResizing, resize } from './grow-run.js';
import { labelsIn, sizeOf } from './growth.js';
import { canExtend, changedFacts, checkSameRun, identityOf, isCode, upToDate, type Described } from './identity.js';
import { checkSamePlay, hasCode } from './same-play.js';
import type { SavedPlay } from './saved-play.js';
import type { Controls } from '../input/study.js';

/** The means to play a run's saved games again. */
export interface Replays {
  find(standings: readonly Standing[]): Promise<SavedPlay[]>;
  onStage(use: (stage: Stage) => Promise<void>): Promise<void>;
}

function isPlayedOut({ batch, tally, standing }: SavedPlay): boolean {
  return tally.sets >= batch.sets || standing.look?.stopped === true;
}

/** Results that are only given again are refused for a user's changed bot, and never for what an upgrade changed. */
function isUsersOwn({ tally }: SavedPlay, isSameRelease: boolean): boolean {
  const { entrants } = tally.fixture;
  return isSameRelease ? entrants.some(hasCode) : entrants.every(({ players }) => players.every(needsProgram));
}

/** Checks that the saved run is `plan`'s, played by the same bots, and only then brings it to the plan's size. */
export async function takeUp(
  folder: RunFolder,
  { checkpoint: saved, journal }: SavedRun,
  plan: Described,
  replays: Replays,
  { signal, onWarning }: Controls,
): Promise<Checkpoint> {
  const { growable } = plan;
  const { status, version } = fieldsOf(folder.read(MANIFEST));
  const identity = identityOf(plan);
  const was = await upToDate(saved.identity, plan);
  const { latest: last, lengths } = saved;
  const finished = status === 'finished' ? { ...sizeOf(was), latest: last, lengths } : saved.finished;
  const resizing = planResizing({ ...saved, identity: was, finished }, identity, status === 'failed', growable);
  const { binding, kept, isResized, goesBack, latest } = resizing;
  const mayMend = status === 'failed' || saved.mayMend;
  const mended = changedFacts(binding, identity).filter(
    (name) => mayMend && isCode(name) && name in binding && name in identity,
  );
  const allowed = { ...binding, ...Object.fromEntries(mended.map((name) => [name, identity[name]])) };
  checkSameRun(folder.path, allowed, identity, resizing.leastGames);

  const earlier = journal
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as Standing);
  const plays = await replays.find(latest ? [...earlier, latest] : []);
  const isOver = canExtend(identity) ? plays.every(isPlayedOut) : status === 'finished';
  const isSameRelease = version === VERSION;
  const isMended = mended.length > 0;
  const due = plays.filter((play) => isMended || !isOver || isUsersOwn(play, isSameRelease));
  if (due.length > 0)
    await replays.onStage((stage) =>
      checkSamePlay(due, { folder: folder.path, stage, isMended, isSameRelease, warn: onWarning }),
    );

  const settled = await settleLogs(folder, saved);
  const checkpoint = {
    ...settled,
    finished: isResized || status !== 'finished' ? finished : undefined,
    mayMend: (mayMend && !isMended) || undefined,
  };
  if (!isResized) return checkpoint;
  const beforeCommit = (): void => folder.remove(MANIFEST);
  const resized = await resize(folder, checkpoint, resizing, { identity, growable, beforeCommit, signal });
  const dropped = labelsIn(was).slice(kept).join(', ');
  if (goesBack) onWarning?.(`The games played since the run finished with ${grouped(finished!.games)} are dropped.`);
  else if (dropped) onWarning?.(`Any games of ${dropped}, which had not caught up when the run failed, are dropped.`);
  return resized;
}
