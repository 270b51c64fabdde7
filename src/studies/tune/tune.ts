import { join, resolve } from 'node:path';
import { MAX_LINES } from '../../core/playbook/playbook.js';
import type { Rules } from '../../core/rules/rules.js';
import { InputError, shown } from '../../core/text/errors.js';
import { grouped, readInteger, readText } from '../../core/text/values.js';
import { entrantWord, fileWord } from '../../node/chunks/commands.js';
import { optionWords, ruleWords } from '../../output/command-words.js';
import type { Entrant } from '../../core/chunks/entrant.js';
import { playbookOf } from '../../node/entrants/playbooks.js';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { counted, listed } from '../../output/figures.js';
import { ENTRANTS_OPTION, gameText, readSubjectCast, type Cast } from '../input/cast.js';
import { readOptions, refused, RUN_OPTIONS, type OptionValues, type RunOptions } from '../input/options.js';
import { readRules } from '../input/rules-option.js';
import type { Controls, Study } from '../input/study.js';
import { conduct, DEFAULT_SEED, planLogs, type Plan } from '../run/conduct.js';
import { SELF } from '../run/fitting.js';
import { BEST_PLAYBOOK, fitMethod } from './fit-plan.js';
import type { Request, TuneResult } from './method.js';
import { tuneTables } from './report.js';
import { searchMethod } from './search-plan.js';
import { fitTables } from './weights.js';

export interface TuneOptions extends Omit<RunOptions, 'games' | 'firstSet' | 'first-set'> {
  /** The one strategy to tune. Values given to it are where the search starts, or stay as they are. */
  readonly entrants: EntrantInput | readonly EntrantInput[];
  /** Its opponents. It plays as many games against each. For a playbook, `'self'` plays as it does at each step. */
  readonly against: EntrantInput | readonly EntrantInput[];
  /** The most games to play, for the search and the validation together. A fit counts the tiles that it lays, in games' worth. */
  readonly budget: number | string;
  /** The parameters to search, as a list or as `'a,b'`. The default is all that can be searched. */
  readonly params?: string | readonly string[];
  /** For a playbook, how many lines of its own finding it may add. */
  readonly discover?: number | string;
}

export type { TuneResult };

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
    help: 'An opponent, or self for a playbook; required, and repeatable, for equal matches against each',
    repeatable: true,
  },
  budget: {
    ...RUN_OPTIONS.games,
    value: 'GAMES',
    help: 'The most games to play, search and validation together; required',
  },
  discover: {
    value: 'N',
    help: 'Let a playbook gain up to N lines of its own finding',
    read: (value: unknown, name: string): number => readInteger(value, name, 0, MAX_LINES),
  },
  params: {
    value: 'A,B',
    help: 'The parameters or lines to tune (default: all)',
    repeatable: true,
    read: readParamNames,
  },
  ...RUN_OPTIONS,
  games: refused('tune takes no --games: --budget counts all that it plays.'),
  'first-set': refused('tune takes no --first-set: for other deals, change --seed.'),
};

type TuneValues = OptionValues<typeof TUNE_OPTIONS>;

const isSelf = (input: unknown): boolean => typeof input === 'string' && input.trim().toLowerCase() === SELF.label;

/** The strategy to tune, and then its opponents but for `self`. */
async function readTuneCast(
  { entrants = [], against = [], ...options }: TuneValues,
  rules: Rules,
  controls: Controls,
): Promise<Cast> {
  if (entrants.length !== 1) {
    throw new InputError('Name one strategy to tune, and its opponents with --against.', ['entrants']);
  }
  if (against.length === 0) throw new InputError('Name an opponent, as in --against pip-dump.', ['against']);
  const others = against.map((rival) => (isSelf(rival) ? undefined : rival));
  return readSubjectCast('tune', [...entrants, ...others], rules, controls, options);
}

function checkSearchable({ spec }: Entrant, { rivals, discover }: Request): void {
  const fix = `To build on a bot such as heuristic, write "base heuristic" in a file named mine.playbook, and tune that.`;
  if (discover > 0) {
    throw new InputError(`--discover adds lines to a playbook's file, and ${shown(spec)} is none. ${fix}`, [
      'discover',
    ]);
  }
  if (rivals.includes(SELF)) {
    const message = `--against self is for a playbook's file, and ${shown(spec)} is none. To tune it against its start, name it again after --against.`;
    throw new InputError(message, ['against']);
  }
}

async function run(input: unknown, controls: Controls): Promise<TuneResult> {
  const options = readOptions(TUNE_OPTIONS, input);
  const { budget, seed = DEFAULT_SEED, discover = 0, params } = options;
  const rules = readRules(options, controls.baseDir);
  const { entrants, bundles } = await readTuneCast(options, rules, controls);
  if (budget === undefined) throw new InputError('Say how many games to spend, as in --budget 200k.', ['budget']);
  const [subject, ...opponents] = entrants;
  const [start] = subject.players;
  const self = options.against!.some(isSelf) || undefined;
  const rivals = self ? [...opponents, SELF] : opponents;
  const logs = planLogs(options, [{ rules, entrants }], 'pairing');
  // Without `out`, files go to some new folder under results/, and a path is the same from any of those.
  const folder = options.out === undefined ? join('results', 'tune') : resolve(controls.baseDir ?? '.', options.out);
  const request: Request = { rules, seed, start, rivals, bundles, budget, discover, params, folder, logs };
  const book = playbookOf(start, bundles);
  if (!book) checkSearchable(subject, request);
  const method = await (book ? fitMethod(request, book) : searchMethod(request, controls.onWarning));
  const against = listed(rivals.map(({ label }) => label));
  const plan: Plan<TuneResult> = {
    command: 'tune',
    settings: {
      ...{ seed, budget, rules, entrants: [subject], against: opponents, params: method.params },
      ...{ self, discover: discover || undefined },
    },
    words: [
      entrantWord(subject),
      ...rivals.map(entrantWord).flatMap((word) => optionWords('against', word)),
      ...ruleWords(rules),
      ...optionWords('budget', budget),
      ...(discover ? optionWords('discover', discover) : []),
      ...(params ? optionWords('params', params.join()) : []),
    ],
    bundles,
    get totalGames() {
      return method.totalGames();
    },
    fits: book !== undefined,
    logs,
    files: method.files,
    exhibits: method.exhibits,
    async play(session, training) {
      const found = await method.play(session, training);
      const games = book ? `${grouped(session.games)} games' worth` : counted(session.games, 'game');
      return {
        heading: `Tuning ${subject.label} against ${against}: ${games} of ${gameText(rules)}, seed ${seed}`,
        ...found,
      };
    },
  };
  return conduct(plan, options, controls);
}

export const tuneStudy: Study<TuneResult> = {
  name: 'tune',
  options: TUNE_OPTIONS,
  run,
  present: ({ weights, ...result }) => (weights ? fitTables({ ...result, weights }) : tuneTables(result)),
  nextStep: (out, { weights }) =>
    `To play the values that were kept, name ${fileWord(join(out, weights ? BEST_PLAYBOOK : 'best.json'))} as an entrant.`,
};
