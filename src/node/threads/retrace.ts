import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RunError } from '../../core/text/errors.js';
import { faultAt } from './blame.js';
import { failed, type Job, type JobResult } from './job.js';
import { Death, type PlayProcess } from './play-process.js';
import { readTrace } from './trace.js';

/**
 * Does a job that killed its process once more, in `fresh`, noting each call to a bot. A job depends on nothing but
 * itself, so a guilty bot does the same again, and a kill from outside blames nobody.
 */
export async function retrace(job: Job, fresh: PlayProcess): Promise<JobResult> {
  const folder = mkdtempSync(join(tmpdir(), 'capicu-'));
  const trace = join(folder, 'pulse');
  try {
    writeFileSync(trace, '');
    const result = await fresh.run(job, trace);
    const warning = 'A playing process died, perhaps for want of memory. Its games were played again, so none is lost.';
    return { ...result, warnings: [...(result.warnings ?? []), warning] };
  } catch (error) {
    if (!(error instanceof Death)) throw error;
    const fault = faultAt(job, readTrace(trace), error.message);
    if (fault) return failed(fault);
    throw new RunError(`A playing process ${error.message} while no bot was running.`);
  } finally {
    await fresh.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
