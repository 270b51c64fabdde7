import { VERSION } from '../files/installation.js';
import type { Presence } from './board.js';

const SILENCE_MS = 4000;

/** The workers that a run has lately heard from. */
export class Roster {
  private readonly workers = new Map<string, Presence & { heardAt: number }>();

  hear(presence: Presence): void {
    if (presence.threads === 0) this.workers.delete(presence.worker);
    else this.workers.set(presence.worker, { ...presence, heardAt: performance.now() });
  }

  forgetSilent(): void {
    for (const [name, { heardAt }] of this.workers) {
      if (performance.now() - heardAt > SILENCE_MS) this.workers.delete(name);
    }
  }

  /** The threads of those that take the run's chunks. */
  get threads(): number {
    return [...this.workers.values()].reduce((sum, { threads, refusal }) => sum + (refusal ? 0 : threads), 0);
  }

  /** Why nobody takes the run's chunks, and what to do about it. `start` is the command that starts a worker. */
  whyIdle(start: string): string {
    const workers = [...this.workers.values()];
    if (workers.length === 0) return `No worker is connected. Start one with: ${start}`;
    if (workers.some(({ refusal }) => refusal === 'code')) {
      return `This run has a strategy file or a program, and no worker of its version allows code. Start one with: ${start} --allow-code`;
    }
    const versions = [...new Set(workers.map(({ version }) => version))].join(' and ');
    return `This run is on capicu ${VERSION}, and the workers are on ${versions}. Install the same version on both.`;
  }
}
