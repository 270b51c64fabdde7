import { VERSION } from '../files/installation.js';
import type { Presence } from './board.js';

/** Silence is counted in the run's own audits, so that no pause of the run or the server passes for a worker's. */
const SILENT_AUDITS = 8;

export function unlikeText({ host, denial }: Presence): string {
  return `The worker on ${host} is left out: ${denial}. Give it the same files and variables, and start it again.`;
}

/** The workers that a run has lately heard from. */
export class Roster {
  private readonly workers = new Map<string, Presence & { silence: number }>();

  hear(presence: Presence): void {
    if (presence.threads === 0) this.workers.delete(presence.worker);
    else this.workers.set(presence.worker, { ...presence, silence: 0 });
  }

  /** Counts an audit. Those that have now been silent for too long are dropped, and their last words returned. */
  dropSilent(): Presence[] {
    const silent = [...this.workers.values()].filter((presence) => ++presence.silence > SILENT_AUDITS);
    for (const { worker } of silent) this.workers.delete(worker);
    return silent;
  }

  clear(): void {
    this.workers.clear();
  }

  /** The threads of those that take the run's chunks. */
  get threads(): number {
    return [...this.workers.values()].reduce((sum, { threads, refusal }) => sum + (refusal ? 0 : threads), 0);
  }

  /** Why nobody takes the run's chunks, and what to do about it. `start` is the command that starts a worker. */
  whyIdle(start: string): string {
    const workers = [...this.workers.values()];
    if (workers.length === 0) return `No worker is connected. Start one with: ${start}`;
    const denied = workers.find(({ refusal }) => refusal === 'access');
    if (denied) return `The queue refuses the worker on ${denied.host}: ${denied.denial}`;
    const unlike = workers.find(({ refusal }) => refusal === 'play');
    if (unlike) return unlikeText(unlike);
    if (workers.some(({ refusal }) => refusal === 'code')) {
      return `This run has a strategy file or a program, and no worker of its version allows code. Start one with: ${start} --allow-code`;
    }
    const versions = [...new Set(workers.map(({ version }) => version))].join(' and ');
    return `This run is on capicu ${VERSION}, and the workers are on ${versions}. Install the same version on both.`;
  }
}
