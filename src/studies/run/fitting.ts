// Takes a study's fits on the threads. A resumed study asks for them again, and each goes on from its last saved step.
import { Setup } from '../../core/engine/setup.js';
import { addEvidence, Count, type Evidence } from '../../core/fitting/evidence.js';
import { Fit, type FitState, type FittedLine } from '../../core/fitting/fit.js';
import { lineText, type WeightedLine } from '../../core/playbook/line.js';
import { writtenRules, type Rules } from '../../core/rules/rules.js';
import type { Executor } from '../../core/chunks/batch.js';
import { bundlesFor, needsCode, type Bundles, type Entrant, type Player } from '../../core/chunks/entrant.js';
import { DEFAULT_MOVE_TIMEOUT } from '../../node/guard/limits.js';
import { hashOf } from '../../node/store/checkpoint-file.js';
import type { RunFolder } from '../../node/store/folder.js';
import { readSealed, writeSealed } from '../../node/store/sealed-file.js';
import { ThreadPool } from '../../node/threads/pool.js';
import { listed } from '../../output/figures.js';
import type { FitTask } from './fit-task.js';
import { unlessAborted } from './unless-aborted.js';

const FORMAT = 1;
const KEY_DIGITS = 12;
const SAVE_MS = 1000;
/** Shards sent ahead for each thread, so that none idles while an earlier one is awaited. */
const SHARDS_AHEAD = 3;

/** Plays as the learner does. */
export const SELF: Entrant = { label: 'self', spec: 'self', players: [] };

export interface FitCourse {
  readonly rules: Rules;
  readonly seed: string;
  /** In games' worth of tiles. */
  readonly budget: number;
  readonly discover: number;
  readonly lines: readonly WeightedLine[];
  /** What the lines are added to. */
  readonly base?: Player;
  readonly rivals: readonly Entrant[];
  readonly bundles: Bundles;
}

/** The lines that played one step, and how they did. */
export interface FitStep {
  /** The budget that had gone into them. */
  readonly spent: number;
  readonly lines: readonly FittedLine[];
  readonly games: number;
  readonly wins: number;
}

export interface FitOutcome {
  /** After an interruption, those so far, with no intervals. */
  readonly lines: readonly FittedLine[];
  /** The points that a weight of 1 stands for. */
  readonly worth: number;
  readonly steps: readonly FitStep[];
}

export interface FittingParts {
  readonly workers: number;
  /** Its threads are used, if it has any. */
  readonly executor?: Executor;
  readonly moveTimeout?: number;
  readonly folder?: RunFolder;
  readonly signal?: AbortSignal;
  readonly onWarning?: (text: string) => void;
  /** Told of each further games' worth of tiles, and whether it came from a checkpoint. */
  readonly onSpent?: (games: number, isResumed: boolean) => void;
}

interface Saved {
  readonly state: FitState;
  readonly pool?: Record<keyof Evidence, number[]>;
  readonly steps: FitStep[];
}

/** No other course finds the file. Paths are left out, since they depend on the working directory. */
function fileOf({ rules, seed, budget, discover, lines, base, rivals }: FitCourse): string {
  const players = JSON.stringify([base, rivals.map((rival) => rival.players)], (key, value) =>
    key === 'source' ? (value.hash ?? value.builtIn) : value,
  );
  const key = hashOf(JSON.stringify([writtenRules(rules), seed, budget, discover, lines.map(lineText), players]));
  return `checkpoint-fit-${key.slice(0, KEY_DIGITS)}.bin`;
}

function fitOf(course: FitCourse): Fit {
  return new Fit({ ...course, setup: new Setup(course.rules), hasBase: course.base !== undefined });
}

function mapped<From, To>(totals: Record<keyof Evidence, From>, map: (from: From) => To): Record<keyof Evidence, To> {
  const entries = Object.entries(totals).map(([key, each]) => [key, map(each)]);
  return Object.fromEntries(entries);
}

export class Fitting {
  /** Whether the signal cut a fit short. */
  interrupted = false;
  private own?: ThreadPool;
  private readonly warned = new Set<string>();

  constructor(private readonly parts: FittingParts) {}

  async fit(course: FitCourse): Promise<FitOutcome> {
    const { signal, onSpent } = this.parts;
    const file = fileOf(course);
    const { fit, steps } = await this.restore(file, course);
    let [told, savedAt, savedStep] = [0, performance.now(), fit.state.step];
    const tell = (spent: number, isResumed = false): void => {
      onSpent?.(Math.floor(spent) - told, isResumed);
      told = Math.floor(spent);
    };
    if (savedStep > 0) tell(fit.state.spent, true);
    while (!fit.isDone && !signal?.aborted) {
      const { spent } = fit.state;
      const evidence = await this.playStep(fit, course, (more) => tell(spent + more));
      if (!evidence) break;
      steps.push({ spent, lines: fit.lines, games: evidence.counts[Count.Games], wins: evidence.counts[Count.Wins] });
      fit.absorb(evidence);
      tell(fit.state.spent);
      if (performance.now() - savedAt < SAVE_MS) continue;
      await this.save(file, fit, steps);
      [savedAt, savedStep] = [performance.now(), fit.state.step];
    }
    if (fit.state.step > savedStep) await this.save(file, fit, steps);
    this.interrupted ||= !fit.isDone;
    return { lines: fit.isDone ? fit.result() : fit.lines, worth: fit.state.worth, steps };
  }

  async close(): Promise<void> {
    await this.own?.close();
  }

  private get pool(): ThreadPool {
    const { executor, workers } = this.parts;
    return executor instanceof ThreadPool ? executor : (this.own ??= new ThreadPool(workers));
  }

  /** The sum of the shards' evidence, in their order; nothing, if the signal comes first. */
  private async playStep(
    fit: Fit,
    course: FitCourse,
    onPlayed: (games: number) => void,
  ): Promise<Evidence | undefined> {
    const unsent = fit.shards().entries();
    const sent: Promise<Evidence>[] = [];
    let total: Evidence | undefined;
    for (;;) {
      for (let next; sent.length < SHARDS_AHEAD * this.pool.slots && (next = unsent.next().value);) {
        sent.push(this.play(course, next[1], fit.state.step + next[0]));
        sent.at(-1)!.catch(() => {}); // its failure is met in its turn
      }
      if (sent.length === 0) return total;
      const evidence = await unlessAborted(sent.shift()!, this.parts.signal);
      if (!evidence) return undefined;
      total = addEvidence(total, evidence);
      const { counts } = total;
      onPlayed(counts[Count.Games] * (1 + counts[Count.BranchTiles] / counts[Count.GameTiles]));
    }
  }

  private async play(
    { rules, base, rivals, bundles }: FitCourse,
    shard: FitTask['shard'],
    turn: number,
  ): Promise<Evidence> {
    const players = [...(base ? [base] : []), ...rivals.flatMap((rival) => rival.players)];
    const sizes = rivals.map(({ label, players }) => ({ label, players: players.length }));
    const input: FitTask = { rules, shard, hasBase: base !== undefined, rivals: sizes, turn };
    const labels = rivals.filter((rival) => rival !== SELF).map(({ label }) => label);
    const { value, warnings } = await this.pool.runErrand<Evidence>({
      errand: 'fit',
      input,
      label: labels.length > 1 ? `One of ${listed(labels)}` : (labels[0] ?? SELF.label),
      players,
      bundles: bundlesFor(players, bundles),
      moveTimeout: this.parts.moveTimeout ?? DEFAULT_MOVE_TIMEOUT,
    });
    for (const warning of warnings) {
      if (!this.warned.has(warning)) this.parts.onWarning?.(warning);
      this.warned.add(warning);
    }
    return value;
  }

  private async restore(file: string, course: FitCourse): Promise<{ fit: Fit; steps: FitStep[] }> {
    const fit = fitOf(course);
    const bytes = this.parts.folder && readSealed(this.parts.folder, file, FORMAT);
    if (!bytes) return { fit, steps: [] };
    const { state, pool, steps } = JSON.parse(bytes.toString()) as Saved;
    fit.state = state;
    fit.pool = pool && mapped(pool, (totals) => Float64Array.from(totals));
    if (fit.isDone || (await this.beginsAlike(course, steps[1]?.spent ?? state.spent))) return { fit, steps };
    this.parts.onWarning?.("An opponent no longer plays the fit's first games as it did, so the fit starts again.");
    return { fit: fitOf(course), steps: [] };
  }

  /** Users' code may have changed since a fit was stopped. What the first step `spent` counts every tile that it laid. */
  private async beginsAlike(course: FitCourse, spent: number): Promise<boolean> {
    if (this.parts.signal?.aborted || !course.rivals.some(({ players }) => players.some(needsCode))) return true;
    const fit = fitOf(course);
    const evidence = await this.playStep(fit, course, () => {});
    if (evidence) fit.absorb(evidence);
    return !evidence || fit.state.spent === spent;
  }

  private async save(file: string, { state, pool }: Fit, steps: FitStep[]): Promise<void> {
    const { folder } = this.parts;
    if (!folder) return;
    const saved: Saved = { state, pool: pool && mapped(pool, (totals: Float64Array) => [...totals]), steps };
    await writeSealed(folder, file, FORMAT, Buffer.from(JSON.stringify(saved)));
  }
}
