// How a model is measured: the learning curve as it trains, and the validation at the end.
import type { Model } from '../../core/learning/model.js';
import type { Course } from '../../core/learning/trainer.js';
import { sideCount } from '../../core/rules/rules.js';
import { withInterval, type WithInterval } from '../../core/stats/columns.js';
import { estimateRate, UNKNOWN } from '../../core/stats/intervals.js';
import { RunError } from '../../core/text/errors.js';
import type { Batch, LogPlan } from '../../core/chunks/batch.js';
import { FaultError } from '../../node/chunks/commands.js';
import { EntrantCount, type Tally } from '../../core/chunks/tally.js';
import type { Bundles, Entrant, Player } from '../../core/chunks/entrant.js';
import { modelPlayer } from '../../node/entrants/models.js';
import { DiskError } from '../../node/store/folder.js';
import { respelled } from '../run/rescue.js';
import type { Session } from '../run/session.js';
import type { Training } from '../run/training.js';

export interface Lesson {
  readonly course: Course;
  readonly opponents: readonly Entrant[];
  readonly bundles: Bundles;
  /** Deal sets for each point of the curve, and for each opponent in the validation. */
  readonly curveSets: number;
  readonly validationSets: number;
}

export interface CurveRow extends WithInterval<'win_rate'> {
  /** Those of this course so far. */
  rounds: number;
  opponent: string;
  games: number;
}

export interface ModelRow extends WithInterval<'win_rate'> {
  entrant: string;
  opponent: string;
  games: number;
}

export interface Trained {
  readonly model: Model;
  readonly trace: CurveRow[];
  /** The model at each point of the trace. */
  readonly stages: Model[];
}

interface Means {
  readonly session: Session;
  readonly training: Training;
  /** The words of the whole run's command. */
  readonly study: string[];
}

const LABEL = 'model';
const SPEC = './model.json';
const RESCUED = 'model.partial.json';
const STAGES = 12;
export const CURVE_SHARES = Array.from({ length: STAGES + 1 }, (_, stage) => stage / STAGES);

function against(tally: Tally): Omit<ModelRow, 'entrant'> {
  const winRate = withInterval('win_rate', estimateRate(tally.ofEntrant(0, EntrantCount.Wins)));
  return { opponent: tally.fixture.entrants[1].label, games: tally.games, ...winRate };
}

/** A bot's fault must not cost the training, and its game cannot be played again without the model. */
function rescuing(model: Model, player: Player, { training, study }: Means, error: unknown): unknown {
  if (!(error instanceof RunError) || error instanceof DiskError) return error;
  const path = training.keep(RESCUED, model);
  if (path === undefined) return error instanceof FaultError ? error.reproducedBy(study) : error;
  const saved = (entrant: Entrant): Entrant =>
    entrant.players[0] === player ? respelled(entrant, new Map([[player, path]])) : entrant;
  const { message } = error instanceof FaultError ? error.between(error.fixture.entrants.map(saved)) : error;
  return new RunError(`${message}\nThe model so far is saved as ${path}.`);
}

/** Every chunk carries the run's bundles, so the model is among them only while it plays. */
async function playAs(
  model: Model,
  { bundles }: Lesson,
  means: Means,
  batches: (entrant: Entrant) => Batch[],
): Promise<Tally[]> {
  const kept = new Set(Object.keys(bundles));
  const player = modelPlayer(model, bundles);
  const tallies = await means.session
    .play(batches({ label: LABEL, spec: SPEC, players: [player] }))
    .catch((error: unknown) => Promise.reject(rescuing(model, player, means, error)));
  for (const hash of Object.keys(bundles)) if (!kept.has(hash)) delete bundles[hash];
  return tallies.flat();
}

/** Takes the course. Every point of the curve plays the same deals, which neither training nor validation sees. */
export async function train(lesson: Lesson, means: Means): Promise<Trained> {
  const { session, training } = means;
  const { course, opponents, curveSets: sets } = lesson;
  const { rules, seed, from } = course;
  const trace: CurveRow[] = [];
  const stages: Model[] = [];
  let model!: Model;
  for await (model of training.stages(course, CURVE_SHARES)) {
    if (training.interrupted) break;
    const [tally] = await playAs(model, lesson, means, (entrant) => [
      {
        seed: `learn-curve:${seed}`,
        fixtures: [{ rules, entrants: [entrant, opponents[0]] }],
        firstSet: 0,
        sets,
        pace: 'learn:0',
      },
    ]);
    if (tally.sets > 0) {
      trace.push({ rounds: model.rounds - (from?.rounds ?? 0), ...against(tally) });
      stages.push(model);
    }
    if (session.interrupted) break;
  }
  return { model, trace, stages };
}

export async function validate(lesson: Lesson, model: Model, means: Means, logs?: LogPlan): Promise<ModelRow[]> {
  const { course, opponents, validationSets: sets } = lesson;
  const { rules, seed } = course;
  const tallies = await playAs(model, lesson, means, (entrant) =>
    opponents.map((opponent, index) => {
      const name = `${LABEL} against ${opponent.label}`;
      const fixture = { rules, entrants: [entrant, opponent], name, firstGame: index * sets * sideCount(rules) };
      return { seed: `learn-validation:${seed}`, fixtures: [fixture], firstSet: 0, sets, logs, pace: `learn:${index}` };
    }),
  );
  return tallies.map((tally) => ({ entrant: LABEL, ...against(tally) }));
}

/** The rows of a validation that was never begun. */
export function unplayed({ opponents }: Lesson): ModelRow[] {
  const winRate = withInterval('win_rate', UNKNOWN);
  return opponents.map(({ label }) => ({ entrant: LABEL, opponent: label, games: 0, ...winRate }));
}
