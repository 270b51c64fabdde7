import type { Entrant } from '../../core/chunks/entrant.js';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { InputError, shown } from '../../core/text/errors.js';
import { findName, suggestion } from '../../core/text/names.js';
import { readBoolean, readText } from '../../core/text/values.js';
import { counted } from '../../output/figures.js';
import { csvTable } from '../../output/csv.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import { entrantWord } from '../../node/chunks/commands.js';
import { optionWords, ruleWords } from '../../output/command-words.js';
import { GAMES_A_SET } from '../../core/stats/ratings.js';
import { ENTRANTS_OPTION, gameText, readCast } from '../input/cast.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Plan } from '../run/conduct.js';
import { readOptions, RUN_OPTIONS, type RunOptions } from '../input/options.js';
import { readRules } from '../input/rules-option.js';
import type { Controls, Study, StudyResult } from '../input/study.js';
import { standingsTable, tournamentExhibits } from './report.js';
import { levelEntrants, Schedule } from './schedule.js';
import { pairingRows, standingRows, tournamentVerdict, type PairingRow, type StandingRow } from './tables.js';

export interface TournamentOptions extends RunOptions {
  /** Two or more. `games` and `record` count for each pairing of them. */
  readonly entrants: readonly EntrantInput[];
  /** Plays only the first entrant against each of the others. */
  readonly gauntlet?: boolean;
  /** The label of the entrant whose Elo is 0. Without it, the ratings' mean is 0. */
  readonly anchor?: string;
}

export interface TournamentResult extends StudyResult {
  readonly standings: StandingRow[];
  readonly pairings: PairingRow[];
  /** The label of the entrant that the ratings count from, if they count from one. */
  readonly anchor?: string;
}

const TOURNAMENT_OPTIONS = {
  entrants: ENTRANTS_OPTION,
  gauntlet: { help: 'Play only the first entrant against each of the others', read: readBoolean },
  anchor: { value: 'LABEL', help: 'The entrant whose Elo is 0 (default: the mean is 0)', read: readText },
  ...RUN_OPTIONS,
  resume: { ...RUN_OPTIONS.resume, help: 'Go on with the run in --out, with any more games or entrants at the end' },
  games: { ...RUN_OPTIONS.games, help: 'Games for each pairing, rounded up to whole deal sets (default: 10,000)' },
  record: { ...RUN_OPTIONS.record, help: 'Write the first N games of each pairing to games.jsonl' },
};

function checkField(entrants: number, rules: Rules): void {
  const sides = sideCount(rules);
  if (sides !== 2) {
    throw new InputError(
      `A tournament needs a game with two sides, and this has ${sides}. Set players=2, or use match.`,
    );
  }
  if (entrants < 2) {
    throw new InputError('A tournament needs two or more entrants, such as greedy, pip-dump and random.', ['entrants']);
  }
}

/** The place of the entrant that `typed` names. Another spelling will do, unless it suits two labels. */
function readAnchor(typed: string, labels: readonly string[]): number {
  const meant = labels.includes(typed) ? [typed] : labels.filter((label) => findName(typed, [label]) !== undefined);
  if (meant.length === 1) return labels.indexOf(meant[0]);
  const fix = meant.length > 1 ? `Did you mean ${meant.join(' or ')}?` : suggestion(typed, labels);
  throw new InputError(`The anchor ${shown(typed)} is not an entrant's label. ${fix}`, ['anchor']);
}

function catchingUpText(late: readonly Entrant[]): string {
  const labels = late.map(({ label }) => label).join(', ');
  return late.length > 0 ? ` Still catching up, and so not yet rated: ${labels}.` : '';
}

async function run(input: unknown, controls: Controls): Promise<TournamentResult> {
  const options = readOptions(TOURNAMENT_OPTIONS, input);
  const { games = DEFAULT_GAMES, seed = DEFAULT_SEED, 'first-set': firstSet = 0, gauntlet = false } = options;
  const rules = readRules(options, controls.baseDir);
  checkField(options.entrants?.length ?? 0, rules);
  const { entrants, bundles } = await readCast(options.entrants, rules, controls, options);
  const sets = Math.ceil(games / GAMES_A_SET);
  const labels = entrants.map(({ label }) => label);
  const anchor = options.anchor === undefined ? undefined : readAnchor(options.anchor, labels);
  const terms = { games: sets * GAMES_A_SET, firstSet, gauntlet, rules, entrants };
  const schedule = new Schedule(terms);
  const { pairs, fixtures } = schedule;
  const logs = planLogs(options, fixtures, 'pairing');
  const plan: Plan<TournamentResult> = {
    command: 'tournament',
    settings: { seed, ...terms },
    words: [
      ...entrants.map(entrantWord),
      ...(gauntlet ? ['--gauntlet'] : []),
      ...(anchor === undefined ? [] : optionWords('anchor', labels[anchor])),
      ...ruleWords(rules),
      ...optionWords('games', sets * GAMES_A_SET),
    ],
    bundles,
    totalGames: pairs.length * sets * GAMES_A_SET,
    logs,
    growable: schedule,
    files: {
      'standings.csv': ({ standings }) => csvTable(standings),
      'pairings.csv': ({ pairings }) => csvTable(pairings),
    },
    exhibits: tournamentExhibits,
    async play(session) {
      // In one batch the pairings keep step, but for those of entrants who joined later and are catching up.
      const [tallies] = await session.play([{ seed, fixtures, firstSet, sets, logs }]);
      const rated = levelEntrants(pairs, tallies);
      const origin = anchor !== undefined && anchor < rated ? anchor : undefined;
      const standings = standingRows(entrants.slice(0, rated), pairs, tallies, origin);
      const level = pairs.filter(([, second]) => second < rated);
      const size = `${counted(level.length, 'pairing')} of ${counted(tallies[0].games, 'game')}`;
      const zero = anchor === undefined ? '' : `, with ${origin === undefined ? 'the mean' : labels[origin]} at 0 Elo`;
      return {
        heading: `${gauntlet ? 'Gauntlet' : 'Round robin'} of ${gameText(rules)}: ${size}, seed ${seed}${zero}`,
        verdict: tournamentVerdict(standings) + catchingUpText(entrants.slice(rated)),
        ...(origin === undefined ? {} : { anchor: labels[origin] }),
        standings,
        pairings: pairingRows(pairs, tallies),
      };
    },
  };
  return conduct(plan, options, controls);
}

export const tournamentStudy: Study<TournamentResult> = {
  name: 'tournament',
  options: TOURNAMENT_OPTIONS,
  run,
  present: (result) => [standingsTable(result)],
};
