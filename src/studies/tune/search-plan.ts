// tune, for a strategy that is no playbook: its parameters are searched.
import { joinPartners } from '../../core/bots/grammar.js';
import { sideCount, writtenRules } from '../../core/rules/rules.js';
import { FEWEST_TRIALS } from '../../core/stats/optimiser.js';
import { InputError } from '../../core/text/errors.js';
import { grouped } from '../../core/text/values.js';
import type { Entrant } from '../../core/chunks/entrant.js';
import { loadDefinition } from '../../node/entrants/load.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import { tunedFile } from '../../node/entrants/tuned.js';
import { csvTable } from '../../output/csv.js';
import { counted, listed } from '../../output/figures.js';
import type { Findings } from '../run/conduct.js';
import { VALIDATION_PARTS, type Method, type Request, type TuneResult } from './method.js';
import { tuneExhibits } from './report.js';
import { search, withValues, type Tuning } from './search.js';
import { Space } from './space.js';
import { isImproved, tuneVerdict, validate } from './validation.js';

const LEAST_BUDGET_TRIALS = (FEWEST_TRIALS * VALIDATION_PARTS) / (VALIDATION_PARTS - 2);

function splitBudget(budget: number, trialGames: number): Pick<Tuning, 'searchTrials' | 'validationTrials'> {
  const trials = Math.floor(budget / trialGames);
  if (trials < LEAST_BUDGET_TRIALS) {
    const least = grouped(LEAST_BUDGET_TRIALS * trialGames);
    const message = `A budget of ${counted(budget, 'game')} is too small to search and validate. Give at least ${least}.`;
    throw new InputError(message, ['budget']);
  }
  const validationTrials = Math.floor(trials / VALIDATION_PARTS);
  return { searchTrials: trials - 2 * validationTrials, validationTrials };
}

function driftSentence(names: readonly string[]): string {
  if (names.length === 0) return '';
  const values = names.length === 1 ? 'Its tuned value' : 'Their tuned values';
  return `\nIn the search's games, ${listed(names)} made no measurable difference. ${values} may be mere drift.`;
}

/** The text of best.json, for `folder`. */
function bestFile(tuning: Tuning, findings: Findings<TuneResult>, folder: string, budget?: number): string {
  const { rules, seed, opponents } = tuning;
  const { improved, start, params, candidate, validation } = findings;
  const spelled = ({ players }: Entrant): string => joinPartners(players.map((player) => spellPlayer(player, folder)));
  const provenance = {
    improved,
    verdict: tuneVerdict(validation),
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

export async function searchMethod(request: Request, warn?: (text: string) => void): Promise<Method> {
  const { rules, seed, start, rivals: opponents, bundles, budget, folder, logs } = request;
  const space = new Space(await loadDefinition(start, bundles), request.params, warn);
  const trialGames = sideCount(rules) * opponents.length;
  const tuning: Tuning = { rules, seed, start, space, opponents, ...splitBudget(budget, trialGames) };
  return {
    params: space.names,
    totalGames: () => (tuning.searchTrials + 2 * tuning.validationTrials) * trialGames,
    files: {
      'best.json': (findings) => bestFile(tuning, findings, folder, budget),
      'validation.csv': ({ validation }) => csvTable(validation),
      'trace.csv': ({ trace }) => csvTable(trace),
    },
    exhibits: (findings) => tuneExhibits(findings, space),
    async play(session) {
      const { values, trace, noDifference } = await search(tuning, session);
      const validation = await validate(tuning, withValues(start, values), session, logs);
      const improved = isImproved(validation);
      const params = improved ? values : space.valuesOf(start);
      return {
        verdict: tuneVerdict(validation) + driftSentence(noDifference),
        start: space.valuesOf(start),
        params,
        candidate: values,
        entrant: spellPlayer(withValues(start, params), '.'),
        improved,
        validation,
        trace,
        noDifference,
      };
    },
  };
}
