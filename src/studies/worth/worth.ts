import { gamesPerSet, numbered, setsFor } from '../../core/chunks/seating.js';
import { entrantWinRate } from '../../core/chunks/win-rates.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import { withInterval, type WithInterval } from '../../core/stats/columns.js';
import { InputError } from '../../core/text/errors.js';
import { linesOf, liveLines, worthFixtures, type WorthLine } from '../../core/worth/lines.js';
import { worthRows, type WorthRow } from '../../core/worth/rows.js';
import { entrantWord } from '../../node/chunks/commands.js';
import { loadDefinition } from '../../node/entrants/load.js';
import { withUniqueLabels, type EntrantInput } from '../../node/entrants/resolve.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import { DEFAULT_MOVE_TIMEOUT } from '../../node/guard/limits.js';
import { adviseCommand, optionWords, ruleWords } from '../../output/command-words.js';
import { csvTable } from '../../output/csv.js';
import { counted, listed } from '../../output/figures.js';
import { ENTRANTS_OPTION, gameText, readSubjectCast, type Cast } from '../input/cast.js';
import { readOptions, RUN_OPTIONS, type OptionValues, type RunOptions } from '../input/options.js';
import { readRules } from '../input/rules-option.js';
import type { Controls, Study, StudyResult } from '../input/study.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Plan } from '../run/conduct.js';
import { worthExhibits, worthTables, worthVerdict } from './report.js';
import { takeSample } from './sampler.js';

export interface WorthOptions extends RunOptions {
  /** The one strategy whose lines are weighed. */
  readonly entrants: EntrantInput | readonly EntrantInput[];
  /** The other sides, as in a match. The default is the entrant itself, with all its lines. */
  readonly against?: EntrantInput | readonly EntrantInput[];
}

/** Its `win_rate` is the entrant's, with all its lines. */
export interface WorthResult extends StudyResult, WithInterval<'win_rate'> {
  /** In the order in which the strategy gives them. */
  readonly lines: WorthRow[];
  /** The games in which moves were counted. */
  readonly sampledGames: number;
}

const WORTH_OPTIONS = {
  entrants: ENTRANTS_OPTION,
  against: {
    ...ENTRANTS_OPTION,
    help: 'The opponent; repeatable, for each other side (default: the entrant itself)',
    repeatable: true,
  },
  ...RUN_OPTIONS,
  games: { ...RUN_OPTIONS.games, help: 'Games with every line, and as many without each (default: 10,000)' },
};

/** The strategy to weigh, and then its opponents. */
async function readWorthCast(
  { entrants = [], against = [], ...options }: OptionValues<typeof WORTH_OPTIONS>,
  rules: Rules,
  controls: Controls,
): Promise<Cast> {
  if (entrants.length !== 1) {
    throw new InputError('Name one strategy, such as ./club.playbook, and any opponent with --against.', ['entrants']);
  }
  if (against.length >= sideCount(rules)) {
    const others = counted(sideCount(rules) - 1, 'other side');
    throw new InputError(`There are ${against.length} opponents, and this game has ${others}. Name fewer.`, [
      'against',
    ]);
  }
  const cast = await readSubjectCast('worth', [...entrants, ...against], rules, controls, options);
  const [subject] = cast.entrants;
  return against.length > 0 ? cast : { ...cast, entrants: withUniqueLabels([subject, subject]) };
}

async function readLines({ entrants: [{ label, players }], bundles }: Cast): Promise<WorthLine[]> {
  const lines = linesOf(await loadDefinition(players[0], bundles), players[0]);
  if (liveLines(lines).length > 0) return lines;
  const fault =
    lines.length > 0
      ? 'its lines are all 0 already. Give one a weight.'
      : 'it has no line, and no numeric parameter that may be 0. Name a playbook, or a strategy such as heuristic.';
  throw new InputError(`${label} has nothing to weigh: ${fault}`, ['entrants']);
}

async function run(input: unknown, controls: Controls): Promise<WorthResult> {
  const options = readOptions(WORTH_OPTIONS, input);
  const { games = DEFAULT_GAMES, seed = DEFAULT_SEED, 'first-set': firstSet = 0 } = options;
  const { 'move-timeout': moveTimeout = DEFAULT_MOVE_TIMEOUT } = options;
  const rules = readRules(options, controls.baseDir);
  const cast = await readWorthCast(options, rules, controls);
  const lines = await readLines(cast);
  const { entrants, bundles } = cast;
  const [subject, ...opponents] = entrants;
  const fixtures = worthFixtures({ rules, entrants }, lines, (player) => spellPlayer(player, '.'));
  const [sets, perSet] = [setsFor(games, fixtures[0]), gamesPerSet(fixtures[0])];
  const logs = planLogs(options, fixtures, 'without');
  const batch = { seed, fixtures: numbered(fixtures, firstSet + sets), firstSet, sets, logs };
  const named = options.against?.length ? opponents : [];
  const plan: Plan<WorthResult> = {
    command: 'worth',
    settings: { seed, games: sets * perSet, firstSet, rules, entrants: [subject], against: opponents },
    words: [
      ...[subject, ...named].map(entrantWord).flatMap((word, place) => (place ? optionWords('against', word) : word)),
      ...ruleWords(rules),
      ...optionWords('games', games),
    ],
    bundles,
    totalGames: sets * perSet * fixtures.length,
    logs,
    files: { 'worth.csv': (found) => csvTable(found.lines) },
    exhibits: worthExhibits,
    async play(session) {
      const { signal } = controls;
      const [tallies] = await session.play([batch]);
      const sample = await takeSample(batch, tallies, { bundles, moveTimeout, signal });
      session.interrupted ||= !sample && Boolean(signal?.aborted);
      const found = { lines: worthRows(lines, tallies, sample, (position) => adviseCommand(position, rules)) };
      const sampledGames = perSet * Number(sample?.[0].changes.sets ?? 0);
      return {
        heading:
          `The lines of ${subject.label} against ${listed(named.map(({ label }) => label)) || 'itself'}: ` +
          `${counted(tallies[0].games, 'game')} of ${gameText(rules)}, and the same deals without each, seed ${seed}`,
        verdict: worthVerdict(found, subject.label, sampledGames),
        ...withInterval('win_rate', entrantWinRate(tallies[0], 0)),
        ...found,
        sampledGames,
      };
    },
  };
  return conduct(plan, options, controls);
}

export const worthStudy: Study<WorthResult> = { name: 'worth', options: WORTH_OPTIONS, run, present: worthTables };
