import { availableParallelism, cpus } from 'node:os';
import type { LogPlan } from '../runner/batch.js';
import type { RunFolder } from '../runner/folder.js';
import { VERSION } from '../runner/version.js';

const FORMAT = 1;

type Status = 'running' | 'finished' | 'interrupted' | 'failed';

interface Described {
  readonly command: string;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly logs?: LogPlan;
}

/** A run's run.json: what was asked, and all that depends on the clock or the machine. */
export class Manifest {
  private readonly startedAt = new Date().toISOString();
  private readonly began = performance.now();
  private readonly cpuBefore = process.cpuUsage();

  constructor(
    private readonly folder: RunFolder | undefined,
    private readonly plan: Described,
    private readonly workers: number,
  ) {}

  get seconds(): number {
    return (performance.now() - this.began) / 1000;
  }

  write(status: Status, games: number, error?: string): void {
    const { command, settings, logs } = this.plan;
    const { user, system } = process.cpuUsage(this.cpuBefore);
    const { platform, arch, version: node } = process;
    const manifest = {
      format: FORMAT,
      version: VERSION,
      command,
      status,
      error,
      ...settings,
      logs,
      workers: this.workers,
      gamesPlayed: games,
      timings: { startedAt: this.startedAt, seconds: this.seconds, cpuSeconds: (user + system) / 1e6 },
      hardware: { cpu: cpus()[0]?.model, cores: availableParallelism(), platform, arch, node },
    };
    this.folder?.write('run.json', `${JSON.stringify(manifest, null, 2)}\n`);
  }

  /** For a run that has already failed, perhaps because the disk did. */
  tryToWrite(status: Status, games: number, error: string): void {
    try {
      this.write(status, games, error);
    } catch {
      // The first failure is the one to report.
    }
  }
}
