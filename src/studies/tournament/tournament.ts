import type { Entrant } from '../../node/entrants/entrant.js';
import type { EntrantInput } from '../../node/entrants/resolve.js';
import { InputError } from '../../core/text/errors.js';
import { readBoolean } from '../../core/text/values.js';
import { counted } from '../../output/figures.js';
import { csvTable } from '../../output/csv.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import type { Fixture } from '../../node/chunks/batch.js';
import { entrantWord, optionWords, ruleWords } from '../../node/chunks/commands.js';
import { GAMES_A_SET } from '../../core/stats/ratings.js';
import { ENTRANTS_OPTION, gameText, readCast } from '../shared/cast.js';
import { conduct, DEFAULT_GAMES, DEFAULT_SEED, planLogs, type Plan } from '../shared/conduct.js';
import { readOptions, RUN_OPTIONS, type RunOptions } from '../shared/options.js';
import { readRules } from '../shared/rules-option.js';
import type { Controls, Study, StudyResult } from '../shared/study.js';
import { standingsTable, tournamentExhibits } from './report.js';
import {
  pairingRows,
  standingRows,
  tournamentVerdict,
  type Pair,
  type PairingRow,
  type StandingRow,
} from './tables.js';

export interface TournamentOptions extends RunOptions {
  /** Two or more. `games` and `record` count for each pairing of them. */
  readonly entrants: readonly EntrantInput[];
  /** Plays only the first entrant against each of the others. */
  readonly gauntlet?: boolean;
}

export interface TournamentResult extends StudyResult {
  readonly standings: StandingRow[];
  readonly pairings: PairingRow[];
}

const TOURNAMENT_OPTIONS = {
  entrants: ENTRANTS_OPTION,
  gauntlet: { help: 'Play only the first entrant against each of the others', read: readBoolean },
  ...RUN_OPTIONS,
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

function pairsOf(entrants: number, gauntlet: boolean): Pair[] {
  const pairs: Pair[] = [];
  for (let first = 0; first < (gauntlet ? 1 : entrants); first++) {
    for (let second = first + 1; second < entrants; second++) pairs.push([first, second]);
  }
  return pairs;
}

function fixtureOf(rules: Rules, entrants: readonly Entrant[], firstGame: number): Fixture {
  return { rules, entrants, name: entrants.map(({ label }) => label).join(' vs '), firstGame };
}

async function run(input: unknown, controls: Controls): Promise<TournamentResult> {
  const options = readOptions(TOURNAMENT_OPTIONS, input);
  const { games = DEFAULT_GAMES, seed = DEFAULT_SEED, 'first-set': firstSet = 0, gauntlet = false } = options;
  const rules = readRules(options, controls.baseDir);
  checkField(options.entrants?.length ?? 0, rules);
  const { entrants, bundles } = await readCast(options.entrants, rules, controls, options);
  const sets = Math.ceil(games / GAMES_A_SET);
  const pairs = pairsOf(entrants.length, gauntlet);
  const fixtures = pairs.map(([first, second], index) =>
    fixtureOf(rules, [entrants[first], entrants[second]], index * (firstSet + sets) * GAMES_A_SET),
  );
  const logs = planLogs(options, fixtures, 'pairing');
  const plan: Plan<TournamentResult> = {
    command: 'tournament',
    settings: { seed, games: sets * GAMES_A_SET, firstSet, gauntlet, rules, entrants },
    words: [
      ...entrants.map(entrantWord),
      ...(gauntlet ? ['--gauntlet'] : []),
      ...ruleWords(rules),
      ...optionWords('games', sets * GAMES_A_SET),
    ],
    bundles,
    totalGames: pairs.length * sets * GAMES_A_SET,
    logs,
    files: {
      'standings.csv': ({ standings }) => csvTable(standings),
      'pairings.csv': ({ pairings }) => csvTable(pairings),
    },
    exhibits: tournamentExhibits,
    async play(session) {
      // In one batch the pairings keep step, so they have played the same deals wherever an interruption falls.
      const [tallies] = await session.play([{ seed, fixtures, firstSet, sets, logs }]);
      const standings = standingRows(entrants, pairs, tallies);
      const size = `${counted(pairs.length, 'pairing')} of ${counted(tallies[0].games, 'game')}`;
      return {
        heading: `${gauntlet ? 'Gauntlet' : 'Round robin'} of ${gameText(rules)}: ${size}, seed ${seed}`,
        verdict: tournamentVerdict(standings),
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
  present: ({ standings }) => [standingsTable(standings)],
};
