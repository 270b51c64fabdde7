import { join, resolve } from 'node:path';
import type { Entrant } from '../../core/chunks/entrant.js';
import { joinPartners } from '../../core/bots/grammar.js';
import { loadDefinition } from '../../node/entrants/load.js';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import { tunedFile } from '../../node/entrants/tuned.js';
import { InputError, shown } from '../../core/text/errors.js';
import { grouped, readText } from '../../core/text/values.js';
import { counted, listed } from '../../output/figures.js';
import { csvTable } from '../../output/csv.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import { entrantWord, fileWord, optionWords, ruleWords } from '../../node/chunks/commands.js';
import { FEWEST_TRIALS } from '../../core/stats/optimiser.js';
import { ENTRANTS_OPTION, gameText, readCast, type Cast } from '../input/cast.js';
import { conduct, DEFAULT_SEED, planLogs, type Findings, type Plan } from '../run/conduct.js';
import { readOptions, refused, RUN_OPTIONS, type OptionValues, type RunOptions } from '../input/options.js';
import { writtenRules } from '../../core/rules/rules.js';
import { readRules } from '../input/rules-option.js';
import type { Controls, Study, StudyResult } from '../input/study.js';
import { tuneExhibits, tuneTables } from './report.js';
import { search, withValues, type TraceRow, type Tuning } from './search.js';
import { Space, type Values } from './space.js';
import { isImproved, tuneVerdict, validate, type ValidationRow } from './validation.js';

export interface TuneOptions extends Omit<RunOptions, 'games' | 'firstSet' | 'first-set'> {
  /** The one strategy to tune. Values given to it are where the search starts, or stay as they are. */
  readonly entrants: EntrantInput | readonly EntrantInput[];
  /** Its opponents. It plays as many games against each. */
  readonly against: EntrantInput | readonly EntrantInput[];
  /** The most games to play, for the search and the validation together. */
  readonly budget: number | string;
  /** The parameters to search, as a list or as `'a,b'`. The default is all that can be searched. */
  readonly params?: string | readonly string[];
}

export interface TuneResult extends StudyResult {
  /** The searched parameters, as they began. */
  readonly start: Values;
  /** The searched parameters to use: the search's if the validation shows a gain, and otherwise the start's. */
  readonly params: Values;
  /** What the search ended with, which is the validation's `tuned`. */
  readonly candidate: Values;
  /** The strategy with `params`, as an entrant, with paths that start from the working directory. */
  readonly entrant: string;
  /** Whether the validation shows a gain: the 95% interval of the change lies above 0. */
  readonly improved: boolean;
  readonly validation: ValidationRow[];
  readonly trace: TraceRow[];
}

/** The start and the tuned values each play one part in this many of the budget. */
const VALIDATION_PARTS = 10;
const LEAST_BUDGET_TRIALS = (FEWEST_TRIALS * VALIDATION_PARTS) / (VALIDATION_PARTS - 2);

function readParamNames(value: unknown, name: string): string[] {
  const typed = [value].flat().flatMap((part) => readText(part, name).split(/[\s,]+/));
  const names = typed.filter((word) => word !== '');
  if (names.length > 0) return names;
  throw new InputError(`${name} must name a parameter, or be left out to search them all.`);
}

const TUNE_OPTIONS = {
  entrants: ENTRANTS_OPTION,
  against: {
    ...ENTRANTS_OPTION,
    help: 'An opponent; required, and repeatable, for equal matches against each',
    repeatable: true,
  },
  budget: {
    ...RUN_OPTIONS.games,
    value: 'GAMES',
    help: 'The most games to play, search and validation together; required',
  },
  params: { value: 'A,B', help: 'The parameters to search (default: all)', repeatable: true, read: readParamNames },
  ...RUN_OPTIONS,
  games: refused('tune takes no --games: --budget counts all that it plays.'),
  'first-set': refused('tune takes no --first-set: for other deals, change --seed.'),
};

type TuneValues = OptionValues<typeof TUNE_OPTIONS>;

/** The strategy to tune, and then its opponents. */
async function readTuneCast(
  { entrants = [], against = [], ...options }: TuneValues,
  rules: Rules,
  controls: Controls,
): Promise<Cast> {
  if (entrants.length !== 1) {
    throw new InputError('Name one strategy to tune, and its opponents with --against.', ['entrants']);
  }
  if (against.length === 0) throw new InputError('Name an opponent, as in --against pip-dump.', ['against']);
  const cast = await readCast([...entrants, ...against], rules, controls, options).catch((error: unknown) => {
    if (!(error instanceof InputError) || !error.path[1]) throw error;
    throw new InputError(error.message, ['against', Number(error.path[1]) - 1, ...error.path.slice(2)]);
  });
  const [{ spec, players }] = cast.entrants;
  if (players.length === 1) return cast;
  throw new InputError(`${shown(spec)} names partners, and tune takes one strategy. Name one.`, ['entrants']);
}

function splitBudget(
  budget: number | undefined,
  trialGames: number,
): Pick<Tuning, 'searchTrials' | 'validationTrials'> {
  if (budget === undefined) throw new InputError('Say how many games to spend, as in --budget 200k.', ['budget']);
  const trials = Math.floor(budget / trialGames);
  if (trials < LEAST_BUDGET_TRIALS) {
    const least = grouped(LEAST_BUDGET_TRIALS * trialGames);
    const message = `A budget of ${counted(budget, 'game')} is too small to search and validate. Give at least ${least}.`;
    throw new InputError(message, ['budget']);
  }
  const validationTrials = Math.floor(trials / VALIDATION_PARTS);
  return { searchTrials: trials - 2 * validationTrials, validationTrials };
}

/** The text of best.json, for `folder`. */
function bestFile(tuning: Tuning, findings: Findings<TuneResult>, folder: string, budget?: number): string {
  const { rules, seed, opponents } = tuning;
  const { improved, verdict, start, params, candidate, validation } = findings;
  const spelled = ({ players }: Entrant): string => joinPartners(players.map((player) => spellPlayer(player, folder)));
  const provenance = {
    improved,
    verdict,
    start,
    ...(!improved && { candidate }),
    against: opponents.map(spelled),
    seed,
    budget,
    rules: writtenRules(rules),
    validation,
  };
  return tunedFile(withValues(tuning.start, params), folder, provenance);
}

async function run(input: unknown, controls: Controls): Promise<TuneResult> {
  const options = readOptions(TUNE_OPTIONS, input);
  const { budget, seed = DEFAULT_SEED } = options;
  const rules = readRules(options, controls.baseDir);
  const { entrants, bundles } = await readTuneCast(options, rules, controls);
  const [subject, ...opponents] = entrants;
  const [start] = subject.players;
  const space = new Space(await loadDefinition(start, bundles), options.params, controls.onWarning);
  const trialGames = sideCount(rules) * opponents.length;
  const tuning: Tuning = { rules, seed, start, space, opponents, ...splitBudget(budget, trialGames) };
  const logs = planLogs(options, [{ rules, entrants }], 'pairing');
  // Without `out`, files go to some new folder under results/, and a path is the same from any of those.
  const folder = options.out === undefined ? join('results', 'tune') : resolve(controls.baseDir ?? '.', options.out);
  const against = listed(opponents.map(({ label }) => label));
  const plan: Plan<TuneResult> = {
    command: 'tune',
    settings: { seed, budget, rules, entrants: [subject], against: opponents, params: space.names },
    words: [
      entrantWord(subject),
      ...entrants
        .map(entrantWord)
        .slice(1)
        .flatMap((word) => optionWords('against', word)),
      ...ruleWords(rules),
      ...optionWords('budget', budget!),
      ...(options.params ? optionWords('params', options.params.join()) : []),
    ],
    bundles,
    totalGames: (tuning.searchTrials + 2 * tuning.validationTrials) * trialGames,
    logs,
    files: {
      'best.json': (findings) => bestFile(tuning, findings, folder, budget),
      'validation.csv': ({ validation }) => csvTable(validation),
      'trace.csv': ({ trace }) => csvTable(trace),
    },
    exhibits: (findings) => tuneExhibits(findings, space),
    async play(session) {
      const { values, trace } = await search(tuning, session);
      const validation = await validate(tuning, withValues(start, values), session, logs);
      const improved = isImproved(validation);
      const params = improved ? values : space.valuesOf(start);
      return {
        heading: `Tuning ${subject.label} against ${against}: ${counted(session.games, 'game')} of ${gameText(rules)}, seed ${seed}`,
        verdict: tuneVerdict(validation),
        start: space.valuesOf(start),
        params,
        candidate: values,
        entrant: spellPlayer(withValues(start, params), '.'),
        improved,
        validation,
        trace,
      };
    },
  };
  return conduct(plan, options, controls);
}

export const tuneStudy: Study<TuneResult> = {
  name: 'tune',
  options: TUNE_OPTIONS,
  run,
  present: tuneTables,
  nextStep: (out) => `To play the values that were kept, name ${fileWord(join(out, 'best.json'))} as an entrant.`,
};
