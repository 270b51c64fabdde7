import { join } from 'node:path';
import { modelText } from '../../core/learning/model-file.js';
import type { Model } from '../../core/learning/model.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import { InputError, shown } from '../../core/text/errors.js';
import { entrantWord, fileWord, optionWords, ruleWords } from '../../node/chunks/commands.js';
import { modelOf } from '../../node/entrants/models.js';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { hashOf } from '../../node/store/checkpoint-file.js';
import { csvTable } from '../../output/csv.js';
import { counted } from '../../output/figures.js';
import { ENTRANTS_OPTION, gameText, readCast, type Cast } from '../shared/cast.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Plan } from '../shared/conduct.js';
import { readOptions, refused, RUN_OPTIONS, type RunOptions } from '../shared/options.js';
import { studyWords } from '../shared/rescue.js';
import { readRules } from '../shared/rules-option.js';
import type { Controls, Study, StudyResult } from '../shared/study.js';
import { readRounds } from '../shared/training.js';
import { CURVE_SHARES, train, unplayed, validate, type CurveRow, type Lesson, type ModelRow } from './assess.js';
import { learnExhibits, learnVerdict, validationTable } from './report.js';

export interface LearnOptions extends Omit<RunOptions, 'games' | 'queue' | 'firstSet' | 'first-set'> {
  /** Rounds of self-play: 500,000 by default, and at most 1,000,000,000. */
  readonly rounds?: number | string;
  /** The model to go on from: a model.json, or `'learned'`. The default is to start from nothing. */
  readonly from?: EntrantInput;
  /** The opponents that measure it; it never trains against them. The default is `'heuristic'`. */
  readonly against?: EntrantInput | readonly EntrantInput[];
  /** Games of validation against each opponent: by default one for every 20 rounds, from 200 to 10,000. */
  readonly games?: number | string;
}

export interface LearnResult extends StudyResult {
  /** The rounds of this course that the model has had. */
  readonly rounds: number;
  /** The text of model.json. */
  readonly model: string;
  readonly validation: ModelRow[];
  readonly trace: CurveRow[];
}

const MODEL_FILE = 'model.json';
const DEFAULT_ROUNDS = 500_000;
const VALIDATION = { roundsPerGame: 20, fewestGames: 200 };
/** A point of the curve has few enough games to cost little beside the training, and beside the validation. */
const CURVE = { roundsPerGame: 500, fewestGames: 20, shareOfValidation: 1 / 4 };

const LEARN_OPTIONS = {
  rounds: { value: 'N', help: 'Rounds of self-play to learn from (default: 500,000)', read: readRounds },
  from: {
    value: 'MODEL',
    help: 'Go on from a model.json, or from learned (default: from nothing)',
    read: (value: unknown): unknown => value,
  },
  against: {
    ...ENTRANTS_OPTION,
    help: 'An opponent to measure the model by; repeatable (default: heuristic)',
    repeatable: true,
  },
  ...RUN_OPTIONS,
  games: {
    ...RUN_OPTIONS.games,
    help: 'Games of validation against each opponent (default: 200 to 10,000, by --rounds)',
  },
  queue: refused(
    "learn takes no --queue: each step of training waits for megabytes from the last, so it stays on one machine's threads.",
  ),
  'first-set': refused('learn takes no --first-set: for other deals, change --seed.'),
};

/** Errors name `option`, where those of a cast name `entrants`. */
function blamedOn(option: string, cast: Promise<Cast>): Promise<Cast> {
  return cast.catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message, option === 'from' ? [option] : [option, ...error.path.slice(1)]);
  });
}

/** Other rules than its own are the point of training it further, so it gives no warning of them. */
async function readStart(from: unknown, rules: Rules, { baseDir }: Controls): Promise<{ model: Model; spec: string }> {
  const { entrants, bundles } = await blamedOn('from', readCast([from], rules, { baseDir }));
  const [{ spec, players }] = entrants;
  const model = players.length === 1 ? modelOf(players[0], bundles) : undefined;
  if (model) return { model, spec };
  const fix = 'Name a model.json, or leave --from out to start from nothing.';
  throw new InputError(`${shown(spec)} is not a model for these rules. ${fix}`, ['from']);
}

function defaultGames(rounds: number): number {
  return Math.min(DEFAULT_GAMES, Math.max(VALIDATION.fewestGames, Math.ceil(rounds / VALIDATION.roundsPerGame)));
}

function curveGames(rounds: number, games: number): number {
  return Math.min(games * CURVE.shareOfValidation, Math.max(CURVE.fewestGames, rounds / CURVE.roundsPerGame));
}

async function run(input: unknown, controls: Controls): Promise<LearnResult> {
  const options = readOptions(LEARN_OPTIONS, input);
  const { rounds = DEFAULT_ROUNDS, games = defaultGames(rounds), seed = DEFAULT_SEED } = options;
  const { against = ['heuristic'] } = options;
  const rules = readRules(options, controls.baseDir);
  if (against.length === 0) throw new InputError('Name an opponent, or leave against out for heuristic.', ['against']);
  const sides = sideCount(rules);
  const start = options.from === undefined ? undefined : await readStart(options.from, rules, controls);
  const { entrants: opponents, bundles } = await blamedOn('against', readCast(against, rules, controls, options));
  const lesson: Lesson = {
    course: { rules, seed, rounds, from: start?.model },
    opponents,
    bundles,
    curveSets: Math.ceil(curveGames(rounds, games) / sides),
    validationSets: Math.ceil(games / sides),
  };
  const logs = planLogs(options, [{ rules, entrants: opponents }], 'pairing');
  const validationGames = lesson.validationSets * sides;
  let curvePoints = CURVE_SHARES.length;
  const plan: Plan<LearnResult> = {
    command: 'learn',
    settings: {
      seed,
      rounds,
      games: validationGames,
      rules,
      from: start && `the model with hash ${hashOf(modelText(start.model)).slice(0, 16)}`,
      against: opponents,
    },
    words: [
      ...ruleWords(rules),
      ...optionWords('rounds', rounds),
      ...(start ? optionWords('from', start.spec) : []),
      ...opponents.map(entrantWord).flatMap((word) => optionWords('against', word)),
      ...optionWords('games', games),
    ],
    bundles,
    get totalGames() {
      return curvePoints * lesson.curveSets * sides + opponents.length * validationGames;
    },
    totalRounds: rounds,
    logs,
    files: {
      [MODEL_FILE]: ({ model }) => model,
      'validation.csv': ({ validation }) => csvTable(validation),
      'trace.csv': ({ trace }) => csvTable(trace),
    },
    exhibits: (found) => learnExhibits(found, sides),
    async play(session, training) {
      const means = { session, training, study: studyWords(plan, options) };
      const { model, trace } = await train(lesson, means);
      curvePoints = trace.length;
      const isStopped = training.interrupted || session.interrupted;
      const validation = isStopped ? unplayed(lesson) : await validate(lesson, model, means, logs);
      const done = model.rounds - (start?.model.rounds ?? 0);
      return {
        heading: `Learning ${gameText(rules)} from ${start?.spec ?? 'nothing'}: ${counted(done, 'round')} of self-play, seed ${seed}`,
        verdict: learnVerdict({ validation, trace }, sides),
        rounds: done,
        model: modelText(model),
        validation,
        trace,
      };
    },
  };
  return conduct(plan, options, controls);
}

export const learnStudy: Study<LearnResult> = {
  name: 'learn',
  options: LEARN_OPTIONS,
  run,
  present: (result) => [validationTable(result)],
  nextStep: (out) =>
    `To play the model, name ${fileWord(join(out, MODEL_FILE))} as an entrant. To train it further, give it to --from.`,
};
