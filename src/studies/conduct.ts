import { isAbsolute, join } from 'node:path';
import type { Bundles } from '../entrants/entrant.js';
import { messageOf } from '../input/errors.js';
import { sideCount } from '../rules/rules.js';
import type { Executor, Fixture, LogPlan } from '../runner/batch.js';
import { Chunker } from '../runner/chunker.js';
import { newRunFolder, RunFolder } from '../runner/folder.js';
import { logHeaders } from '../runner/logbook.js';
import { Session } from '../runner/session.js';
import { openExecutor } from './executor.js';
import { Manifest } from './manifest.js';
import type { OptionValues, RUN_OPTIONS } from './options.js';
import type { Controls, StudyResult } from './study.js';

export type RunValues = OptionValues<typeof RUN_OPTIONS>;

export const DEFAULT_GAMES = 10_000;
export const DEFAULT_SEED = '1';
const DEFAULT_MOVE_TIMEOUT = 60;

/** A study's own part of its result. */
export type Findings<Result> = Omit<Result, 'out' | 'partial' | 'games' | 'seconds'>;

/** A study whose input has all been checked. Nothing has been written yet. */
export interface Plan<Result> {
  readonly command: string;
  /** All that decides the results, for run.json. */
  readonly settings: Readonly<Record<string, unknown>>;
  readonly bundles: Bundles;
  readonly totalGames: number;
  readonly logs?: LogPlan;
  /** By name, the text of each file that the findings make. */
  readonly files: Readonly<Record<string, (findings: Findings<Result>) => string>>;
  play(session: Session): Promise<Findings<Result>>;
}

export function planLogs(options: RunValues, fixtures: readonly Fixture[], nameColumn?: string): LogPlan | undefined {
  const { record = 0, 'per-game': perGame = false, 'per-round': perRound = false } = options;
  if (record === 0 && !perGame && !perRound) return undefined;
  const sides = Math.max(...fixtures.map(({ rules }) => sideCount(rules)));
  return { record: Math.min(record, Number.MAX_SAFE_INTEGER), perGame, perRound, sides, nameColumn };
}

function openFolder<Result>(plan: Plan<Result>, { out }: RunValues, baseDir = '.'): RunFolder | undefined {
  const headers = plan.logs ? logHeaders(plan.logs) : {};
  if (out === undefined && !plan.logs) return undefined;
  const path = out === undefined ? newRunFolder(plan.command) : isAbsolute(out) ? out : join(baseDir, out);
  const folder = new RunFolder(path, [...Object.keys(plan.files), ...Object.keys(headers)]);
  folder.begin(headers);
  return folder;
}

/** Carries out a plan: takes its folder, plays its games, and writes what it finds. */
export async function conduct<Result extends StudyResult>(
  plan: Plan<Result>,
  options: RunValues,
  controls: Controls,
): Promise<Result> {
  const executor = await openExecutor(options, controls);
  try {
    return await conductOn(executor, plan, options, controls);
  } finally {
    await executor.close();
  }
}

async function conductOn<Result extends StudyResult>(
  executor: Executor,
  plan: Plan<Result>,
  options: RunValues,
  { signal, onProgress, baseDir }: Controls,
): Promise<Result> {
  const folder = openFolder(plan, options, baseDir);
  const manifest = new Manifest(folder, plan, executor.slots);
  const session = new Session({
    executor,
    chunker: new Chunker(options['chunk-sets']),
    bundles: plan.bundles,
    moveTimeout: options['move-timeout'] ?? DEFAULT_MOVE_TIMEOUT,
    folder,
    signal,
    onGames: (games) => onProgress?.({ games, totalGames: plan.totalGames, seconds: manifest.seconds }),
  });
  try {
    manifest.write('running', 0);
    const findings = await plan.play(session);
    const { games, interrupted: partial } = session;
    for (const [name, text] of Object.entries(plan.files)) folder?.write(name, text(findings));
    manifest.write(partial ? 'interrupted' : 'finished', games);
    return { ...findings, out: folder?.path, partial, games, seconds: manifest.seconds } as Result;
  } catch (error) {
    manifest.tryToWrite(signal?.aborted ? 'interrupted' : 'failed', session.games, messageOf(error));
    throw error;
  } finally {
    folder?.close();
  }
}
