import { availableParallelism } from 'node:os';
import { isAbsolute, join } from 'node:path';
import type { Bundles } from '../../core/chunks/entrant.js';
import { DEFAULT_MOVE_TIMEOUT } from '../../node/guard/limits.js';
import { InputError, messageOf } from '../../core/text/errors.js';
import type { Exhibits } from '../../output/report/chart.js';
import type * as Page from '../../output/report/page.js';
import { sideCount } from '../../core/rules/rules.js';
import type { Executor, Fixture, LogPlan } from '../../core/chunks/batch.js';
import { fieldsOf, MANIFEST } from '../../node/store/checkpoint-file.js';
import type { Checkpoints } from '../../node/store/checkpoints.js';
import { Chunker } from './chunker.js';
import { commandLine, optionWords } from '../../output/command-words.js';
import { bonusesIn } from '../../node/chunks/logbook.js';
import { newRunFolder, RunFolder } from '../../node/store/folder.js';
import { savedPlay } from './survey.js';
import { Session } from './session.js';
import { VERSION } from '../../node/files/installation.js';
import { ThreadPool } from '../../node/threads/pool.js';
import { openExecutor } from './executor.js';
import { ChangedBot } from '../resume/first-sets.js';
import type { Described } from '../resume/identity.js';
import { Manifest } from './manifest.js';
import type { OptionValues, RUN_OPTIONS } from '../input/options.js';
import { beginRun, writeResult } from './run-files.js';
import { printWarning, type Controls, type Hooks, type StudyResult } from '../input/study.js';
import type { Replays } from '../resume/take-up.js';
import { Training } from './training.js';

type RunValues = OptionValues<typeof RUN_OPTIONS>;

export const DEFAULT_GAMES = 10_000;
export const DEFAULT_SEED = '1';
const REPORT = 'report.html';

/** A study's own part of its result. */
export type Findings<Result> = Omit<Result, 'out' | 'partial' | 'command' | 'games' | 'resumedGames' | 'seconds'>;

/** A study whose input has all been checked. Nothing has been written yet. */
export interface Plan<Result> extends Described {
  /** What follows the command's name to give these settings, but for the options that every study shares. */
  readonly words: readonly string[];
  readonly bundles: Bundles;
  readonly totalGames: number;
  /** The rounds of self-play that it trains for, if any. */
  readonly totalRounds?: number;
  /** Whether it fits playbooks, which takes this machine's threads even with a queue. */
  readonly fits?: boolean;
  readonly stopsEarly?: boolean;
  /** By name, the text of each file that the findings make. */
  readonly files: Readonly<Record<string, (findings: Findings<Result>) => string>>;
  exhibits(findings: Findings<Result>): Exhibits;
  play(session: Session, training: Training): Promise<Findings<Result>>;
}

export function planLogs(options: RunValues, fixtures: readonly Fixture[], nameColumn?: string): LogPlan | undefined {
  const { record = 0, 'per-game': perGame = false, 'per-round': perRound = false } = options;
  if (record === 0 && !perGame && !perRound) return undefined;
  const sides = Math.max(...fixtures.map(({ rules }) => sideCount(rules)));
  return {
    record: Math.min(record, Number.MAX_SAFE_INTEGER),
    perGame,
    perRound,
    sides,
    nameColumn,
    bonuses: bonusesIn(fixtures),
  };
}

function folderPath(plan: Described, { out, resume }: RunValues, baseDir = '.'): string | undefined {
  if (out !== undefined) return isAbsolute(out) ? out : join(baseDir, out);
  if (resume) throw new InputError('--resume needs --out, to name the folder of the run to go on with.', ['resume']);
  return plan.logs && newRunFolder(plan.command);
}

function sharedWords(options: RunValues): string[] {
  const { seed = DEFAULT_SEED, 'first-set': firstSet, record } = options;
  return [
    ...optionWords('seed', seed),
    ...(firstSet ? optionWords('first-set', firstSet) : []),
    ...(record ? optionWords('record', record === Infinity ? 'all' : record) : []),
    ...(['per-game', 'per-round'] as const).filter((flag) => options[flag]).map((flag) => `--${flag}`),
  ];
}

/** Carries out a plan: takes its folder, plays its games, and writes what it finds. */
export async function conduct<Result extends StudyResult>(
  plan: Plan<Result>,
  options: RunValues,
  hooks: Hooks,
): Promise<Result> {
  const controls = { ...hooks, onWarning: hooks.onWarning ?? printWarning };
  const path = folderPath(plan, options, controls.baseDir);
  controls.onPlanned?.(path);
  const executor = await openExecutor(options, controls, Boolean(plan.totalRounds || plan.fits));
  let folder: RunFolder | undefined;
  try {
    if (path !== undefined) folder = await RunFolder.take(path);
    const results = [...Object.keys(plan.files), REPORT];
    const checkpoints =
      folder &&
      (await beginRun(
        folder,
        plan,
        results,
        options.resume ?? false,
        replaysOf(plan, { executor, folder }, options, controls),
        controls,
      ));
    return await conductWith({ executor, folder, checkpoints }, plan, options, controls);
  } finally {
    await executor.close().finally(() => folder?.close());
  }
}

/** Saved games are played again on this machine, whose bots any queue's workers are then held to. */
function replaysOf<Result>(
  plan: Plan<Result>,
  { executor, folder }: Means,
  options: RunValues,
  { signal }: Controls,
): Replays {
  const { bundles } = plan;
  const moveTimeout = options['move-timeout'] ?? DEFAULT_MOVE_TIMEOUT;
  const ignore = (): void => {};
  const played = { ...bundles };
  return {
    async find(standings) {
      const parts = { executor, chunker: new Chunker(), bundles, moveTimeout, onGames: ignore };
      // It gives the saved models, and trains none.
      const training = new Training({ workers: 1, folder, signal: AbortSignal.abort(), onRounds: ignore });
      const { found, seated } = await savedPlay(standings, parts, (session) => plan.play(session, training));
      Object.assign(played, seated);
      return found;
    },
    async onStage(use) {
      const own = options.queue === undefined ? undefined : new ThreadPool(availableParallelism());
      await use({ executor: own ?? executor, bundles: played, moveTimeout, signal }).finally(() => own?.close());
    },
  };
}

function wantsReport({ 'no-report': noReport = false, report = !noReport }: RunValues): boolean {
  return report;
}

const loadReport = (): Promise<typeof Page> => import('../../output/report/page.js');

function writeFiles<Result extends StudyResult>(folder: RunFolder, plan: Plan<Result>, result: Result): void {
  for (const [name, text] of Object.entries(plan.files)) writeResult(folder, name, text(result), result.partial);
}

/** An earlier finish's files stay until these take their place. Its report goes then even if there is no new one. */
async function writeReport<Result extends StudyResult>(
  folder: RunFolder,
  plan: Plan<Result>,
  result: Result,
  options: RunValues,
): Promise<void> {
  const isNews = !result.partial && fieldsOf(folder.read(MANIFEST)).status !== 'finished';
  if (!wantsReport(options)) return isNews ? folder.remove(REPORT) : undefined;
  const { reportPage } = await loadReport();
  const page = await reportPage({ ...result, ...plan.exhibits(result), version: VERSION });
  writeResult(folder, REPORT, page, result.partial);
}

/** Whether the logs are now in order, which only the signal can prevent. */
async function sortLogs({ growable }: Described, checkpoints?: Checkpoints, signal?: AbortSignal): Promise<boolean> {
  try {
    if (growable) await checkpoints?.sortLogs((game) => growable.order(game), signal);
    return true;
  } catch (error) {
    if (signal?.aborted && (error as Error).name === 'AbortError') return false;
    throw error;
  }
}

interface Means {
  readonly executor: Executor;
  readonly folder?: RunFolder;
  readonly checkpoints?: Checkpoints;
}

async function conductWith<Result extends StudyResult>(
  { executor, folder, checkpoints }: Means,
  plan: Plan<Result>,
  options: RunValues,
  { signal, onProgress, onWarning, onResult }: Hooks,
): Promise<Result> {
  const manifest = new Manifest(folder, plan, executor.slots);
  const session = new Session({
    executor,
    chunker: new Chunker(options['chunk-sets']),
    bundles: plan.bundles,
    moveTimeout: options['move-timeout'] ?? DEFAULT_MOVE_TIMEOUT,
    checkpoints,
    signal,
    onWarning,
    onGames: reportProgress,
  });
  const workers = options.workers ?? availableParallelism();
  const training = new Training({
    ...{ workers, executor, folder, signal, onWarning },
    moveTimeout: options['move-timeout'],
    onRounds: reportProgress,
    onSpent: (games, isResumed) => session.count(games, isResumed),
  });
  function reportProgress(): void {
    const { totalGames, totalRounds, stopsEarly } = plan;
    const { games, resumedGames } = session;
    const { rounds, resumedRounds } = training;
    const trained = totalRounds ? { training: { rounds, totalRounds, resumedRounds } } : {};
    onProgress?.({ games, totalGames, stopsEarly, resumedGames, seconds: manifest.seconds, ...trained });
  }
  try {
    manifest.write('running', session);
    // The charts load while the threads start and play. If they cannot, writeReport says so.
    if (folder && wantsReport(options)) loadReport().catch(() => {});
    const found = await plan.play(session, training).finally(() => training.close());
    if (!session.interrupted && !training.interrupted) await session.checkBots();
    await checkpoints?.end();
    const { games, resumedGames } = session;
    const partial = session.interrupted || training.interrupted || !(await sortLogs(plan, checkpoints, signal));
    const result = {
      ...found,
      heading: partial ? `Partial results: ${found.heading}` : found.heading,
      out: folder?.path,
      partial,
      command: commandLine([plan.command, ...plan.words, ...sharedWords(options)]),
      games,
      resumedGames,
      seconds: manifest.seconds,
    } as Result;
    if (folder) writeFiles(folder, plan, result);
    onResult?.(result);
    if (folder) await writeReport(folder, plan, result, options);
    manifest.write(partial ? 'interrupted' : 'finished', session);
    return result;
  } catch (error) {
    const ending = error instanceof ChangedBot ? checkpoints?.takeBack() : checkpoints?.end();
    await ending?.catch(() => {}); // the first failure is the one to report
    manifest.tryToWrite(signal?.aborted ? 'interrupted' : 'failed', session, messageOf(error));
    throw error;
  }
}
