// What a playing thread runs.
import type { MessagePort } from 'node:worker_threads';
import { readDefinition } from '../../core/bots/definition.js';
import { Beat, Step, type Pulse } from '../../core/engine/pulse.js';
import { messageOf } from '../../core/text/errors.js';
import playChunk from '../chunks/play-chunk.js';
import { divertOutput } from '../chunks/watchdog-output.js';
import { explainError, loadFile } from '../entrants/load.js';
import type { Link } from '../programs/link.js';
import { useLink } from '../programs/protocol.js';
import { runErrand, type Errands } from './errand.js';
import { failed, filesIn, loadingFault, type Audition, type Job, type JobResult } from './job.js';
import { Receiver, type Parcel } from './parcel.js';
import { traced } from './trace.js';
import { unlessUnsettled, Unsettled } from './unsettled.js';

/** A job, with the thread's lines to those who watch it. */
export interface Task {
  /** Its bundles come in the parcel. */
  readonly job: Job;
  readonly parcel: Parcel;
  readonly pulse: Pulse;
  /** A file to keep the pulse in as well. */
  readonly trace?: string;
  /** For what strategy files print. */
  readonly output?: MessagePort;
  /** To the keeper of the chunk's programs. */
  readonly link?: Link;
}

const receiver = new Receiver();

/** An ordinary error is left for the caller's own reading of the file to explain. */
async function audition(job: Audition, pulse: Pulse): Promise<JobResult> {
  pulse[Beat.Call] = Step.Load << 3;
  pulse[Beat.File] = 0;
  try {
    const { strategy } = readDefinition(
      await unlessUnsettled(() => loadFile(job.source, job.bundles)),
      job.source.file,
    );
    pulse[Beat.Call] = Step.Defaults << 3;
    if (job.rules) strategy.defaults?.(job.rules);
  } catch (error) {
    // A thread refuses process.abort(), which the main thread would obey.
    if (error instanceof Unsettled || messageOf(error).startsWith('process.abort()'))
      return failed(loadingFault(job, job.source, `failed as it loaded: ${explainError(error)}`));
  }
  return { tallies: [], logs: {}, seconds: 0 };
}

export async function perform(task: Task, errands: Errands): Promise<JobResult> {
  const job = { ...task.job, bundles: receiver.unpack(task.parcel) };
  const pulse = task.trace === undefined ? task.pulse : traced(task.pulse, task.trace);
  if (task.output) divertOutput(task.output, task.pulse);
  if (task.link) useLink(task.link);
  if ('source' in job) return audition(job, pulse);
  for (const [index, source] of filesIn(job).entries()) {
    pulse[Beat.Call] = Step.Load << 3;
    pulse[Beat.File] = index;
    try {
      await unlessUnsettled(() => loadFile(source, job.bundles));
    } catch (error) {
      return failed(loadingFault(job, source, `failed as it loaded: ${explainError(error)}`));
    }
  }
  pulse[Beat.File] = -1;
  return 'errand' in job ? runErrand(job, errands, pulse) : playChunk(job, pulse);
}

// A timer or promise that a bot leaves behind runs between chunks, where it has no bearing on any game.
process.on('uncaughtException', () => {});
