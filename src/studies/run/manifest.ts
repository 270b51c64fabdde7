import { availableParallelism, cpus } from 'node:os';
import { writtenRules, type Rules } from '../../core/rules/rules.js';
import { isMapping } from '../../core/text/values.js';
import { fieldsOf, MANIFEST } from '../../node/store/checkpoint-file.js';
import type { EngineLog } from './engine-log.js';
import type { RunFolder } from '../../node/store/folder.js';
import { VERSION } from '../../node/files/installation.js';
import { playingCpuSeconds } from '../../node/threads/play-process.js';
import type { Described } from '../resume/identity.js';

const FORMAT = 1;

type Status = 'running' | 'finished' | 'interrupted' | 'failed';

interface Played {
  readonly games: number;
  readonly resumedGames: number;
  readonly engines: EngineLog;
}

/** Each variant has its own rules, and a strategy may have a parameter of that name. */
function asWritten(key: string, value: unknown): unknown {
  return key === 'rules' && isMapping(value) && 'preset' in value ? writtenRules(value as unknown as Rules) : value;
}

/** A run's run.json: what was asked, and all that depends on the clock or the machine. */
export class Manifest {
  private readonly startedAt = new Date().toISOString();
  private readonly began = performance.now();
  private readonly cpuBefore = process.cpuUsage();
  private readonly childCpuBefore = playingCpuSeconds();
  /** A finished run that only gives its results again keeps the timings of its games. */
  private readonly isFinal: boolean;

  constructor(
    private readonly folder: RunFolder | undefined,
    private readonly plan: Described,
    private readonly workers: number,
  ) {
    this.isFinal = fieldsOf(folder?.read(MANIFEST)).status === 'finished';
  }

  get seconds(): number {
    return (performance.now() - this.began) / 1000;
  }

  write(status: Status, { games, resumedGames, engines }: Played, error?: string): void {
    if (this.isFinal) return;
    const { command, settings, logs } = this.plan;
    const { user, system } = process.cpuUsage(this.cpuBefore);
    const childCpuSeconds = playingCpuSeconds() - this.childCpuBefore;
    const cpuSeconds = (user + system) / 1e6 + childCpuSeconds;
    const { platform, arch, version: node } = process;
    const manifest = {
      format: FORMAT,
      version: VERSION,
      command,
      status,
      partial: status !== 'finished',
      error,
      ...settings,
      logs,
      workers: this.workers,
      ...engines.summary,
      gamesPlayed: games,
      resumedGames,
      timings: {
        startedAt: this.startedAt,
        seconds: this.seconds,
        cpuSeconds,
        childCpuSeconds,
        thinkingSeconds: engines.thinkingSeconds,
      },
      hardware: { cpu: cpus()[0]?.model, cores: availableParallelism(), platform, arch, node },
    };
    this.folder?.write(MANIFEST, `${JSON.stringify(manifest, asWritten, 2)}\n`);
  }

  /** For a run that has already failed, perhaps because the disk did. */
  tryToWrite(status: Status, played: Played, error: string): void {
    try {
      this.write(status, played, error);
    } catch {
      // The first failure is the one to report.
    }
  }
}
