import { join } from 'node:path';
import { modelText } from '../../core/learning/model-file.js';
import { sideCount } from '../../core/rules/rules.js';
import { InputError } from '../../core/text/errors.js';
import { entrantWord, fileWord } from '../../node/chunks/commands.js';
import { optionWords, ruleWords } from '../../output/command-words.js';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { hashOf } from '../../node/store/checkpoint-file.js';
import { csvTable } from '../../output/csv.js';
import { counted } from '../../output/figures.js';
import { ENTRANTS_OPTION, gameText, readCast } from '../input/cast.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Plan } from '../run/conduct.js';
import { readOptions, refused, RUN_OPTIONS, type RunOptions } from '../input/options.js';
import { studyWords } from '../run/rescue.js';
import type { Controls, Study, StudyResult } from '../input/study.js';
import { readRounds } from '../run/training.js';
import { CURVE_SHARES, train, unplayed, validate, type CurveRow, type Lesson, type ModelRow } from './assess.js';
import { learnExhibits, learnVerdict, validationTable } from './report.js';
import { choose } from './choose.js';
import { blamedOn, readStart } from './start.js';

export interface LearnOptions extends Omit<RunOptions, 'games' | 'queue' | 'firstSet' | 'first-set'> {
  /** Rounds of self-play: 500,000 by default, and at most 1,000,000,000. */
  readonly rounds?: number | string;
  /** The model to go on from: a model.json, or `'learned'`. Its rules stand in for the default preset. */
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
    help: 'Go on from a model.json or learned, under its rules (default: from nothing)',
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
  const { rules, start } = await readStart(options, controls.baseDir);
  if (against.length === 0) throw new InputError('Name an opponent, or leave against out for heuristic.', ['against']);
  const sides = sideCount(rules);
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
      // Without a preset, --from would bring its own.
      ...(start && rules.preset === 'quinientos' ? ['--preset', rules.preset] : []),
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
      const course = await training.enrol(lesson.course);
      const trained = await train({ ...lesson, course }, means);
      const { trace } = trained;
      curvePoints = trace.length;
      const isStopped = training.interrupted || session.interrupted;
      const { model, findings } = isStopped
        ? { ...trained, findings: [] }
        : await choose(course, trained, controls.signal);
      const validation = isStopped ? unplayed(lesson) : await validate(lesson, model, means, logs);
      const roundsOf = ({ rounds }: { rounds: number }): number => rounds - (start?.model.rounds ?? 0);
      return {
        heading: `Learning ${gameText(rules)} from ${start?.spec ?? 'nothing'}: ${counted(roundsOf(trained.model), 'round')} of self-play, seed ${seed}`,
        verdict: [...findings, learnVerdict({ validation, trace }, sides)].join('\n'),
        rounds: roundsOf(model),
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
