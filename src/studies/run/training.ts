import { modelText } from '../../core/learning/model-file.js';
import type { Model } from '../../core/learning/model.js';
import { Trainer, type Course } from '../../core/learning/trainer.js';
import { RunError } from '../../core/text/errors.js';
import { readInteger } from '../../core/text/values.js';
import { TrainingFiles } from '../../node/store/training-files.js';
import { TrainingPool } from '../../node/training/pool.js';
import { Fitting, type FittingParts } from './fitting.js';

const MAX_ROUNDS = 1e9;
const SAVE_MS = 3000;
/** The step under which a course's start is saved. */
const START = -1;

export function readRounds(value: unknown, name: string): number {
  return readInteger(value, name, 1, MAX_ROUNDS);
}

interface TrainingParts extends FittingParts {
  readonly onRounds: () => void;
}

/** Takes a study's courses on the threads. A resumed study asks for them again, and is given the saved models. */
export class Training {
  rounds = 0;
  /** Those of the rounds that came from a checkpoint. */
  resumedRounds = 0;
  /** Playbooks learn by fits. */
  readonly fitting: Fitting;
  private isCutShort = false;
  private pool?: TrainingPool;

  constructor(private readonly parts: TrainingParts) {
    this.fitting = new Fitting(parts);
  }

  /** Whether the signal cut a course or a fit short. */
  get interrupted(): boolean {
    return this.isCutShort || this.fitting.interrupted;
  }

  /**
   * The model after each of the rising `shares` of the course, of which the last is 1; those that fall in one step give
   * one. After an interruption, the last is the model so far.
   */
  async *stages(course: Course, shares: readonly number[]): AsyncGenerator<Model> {
    const trainer = new Trainer(course);
    const files = this.parts.folder && new TrainingFiles(this.parts.folder, course);
    const before = this.rounds;
    for (const step of new Set(shares.map((share) => Math.ceil(share * trainer.steps)))) {
      const saved = files?.modelAt(step);
      if (!saved && trainer.stepsDone === 0) files?.restore(trainer, step);
      const resumed = before + (saved ? saved.rounds - (course.from?.rounds ?? 0) : trainer.roundsDone) - this.rounds;
      this.rounds += Math.max(0, resumed);
      this.resumedRounds += Math.max(0, resumed);
      yield saved ?? (await this.trainTo(step, trainer, course, before, files));
      if (this.interrupted) return;
    }
    files?.dropState();
  }

  /** `course`, as the run's folder has it. One that has a first stage and no saved start was begun by capicu 0.3. */
  async enrol(course: Course): Promise<Course> {
    const files = this.parts.folder && new TrainingFiles(this.parts.folder, course);
    if (!files || !course.from || files.modelAt(START)) return course;
    if (files.modelAt(0)) return { ...course, isUnbraked: true };
    await files.saveModel(START, course.from);
    return course;
  }

  /** The model at the course's end or, after an interruption, the model so far. */
  async finish(course: Course): Promise<Model> {
    const models: Model[] = [];
    for await (const model of this.stages(course, [1])) models.push(model);
    return models[0];
  }

  /** Writes `model` to the run's folder, if it has one, and gives its path. */
  keep(name: string, model: Model): string | undefined {
    this.parts.folder?.write(name, modelText(model));
    return this.parts.folder?.pathOf(name);
  }

  async close(): Promise<void> {
    await Promise.all([this.pool?.close(), this.fitting.close()]);
  }

  private async trainTo(
    step: number,
    trainer: Trainer,
    { rules }: Course,
    roundsBefore: number,
    files?: TrainingFiles,
  ): Promise<Model> {
    const { workers, signal, onRounds } = this.parts;
    let savedAt = performance.now();
    while (trainer.stepsDone < step && !signal?.aborted) {
      await (this.pool ??= new TrainingPool(workers)).step(trainer, rules);
      this.rounds = roundsBefore + trainer.roundsDone;
      onRounds();
      if (performance.now() - savedAt < SAVE_MS) continue;
      await files?.saveState(trainer);
      savedAt = performance.now();
    }
    if (trainer.hasDiverged) {
      throw new RunError(
        'Training diverged: its weights are no longer numbers, so it gives no model. Try another --seed.',
      );
    }
    const model = trainer.model();
    this.isCutShort = trainer.stepsDone < step;
    // The state is never saved past a stage whose model is not.
    if (!this.interrupted) await files?.saveModel(step, model);
    if (trainer.stepsDone > 0 && trainer.stepsDone < trainer.steps) await files?.saveState(trainer);
    return model;
  }
}
