// tune, for a playbook: its weights are fitted, and lines may be found.
import type { Player } from '../../core/chunks/entrant.js';
import { MAX_LINES } from '../../core/playbook/playbook.js';
import { sideCount } from '../../core/rules/rules.js';
import { InputError, shown } from '../../core/text/errors.js';
import { findName, suggestion } from '../../core/text/names.js';
import { grouped } from '../../core/text/values.js';
import type { PlayedPlaybook } from '../../node/entrants/playbooks.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import { csvLines, csvTable } from '../../output/csv.js';
import { counted } from '../../output/figures.js';
import { SELF, type FitStep } from '../run/fitting.js';
import { MEASURED_STEPS, measuredCurve, ownCurve } from './curve.js';
import { baseUnder, namedLines, playerOfLines, type NamedLine } from './fitted-lines.js';
import { VALIDATION_PARTS, type Method, type Request } from './method.js';
import { baseFrom, rewritten } from './playbook-file.js';
import { asEntrant, withValues, type Contest } from './search.js';
import type { Values } from './space.js';
import { isImproved, tuneVerdict, validate } from './validation.js';
import { fitExhibits, weightRow, weightsVerdict } from './weights.js';

export const BEST_PLAYBOOK = 'best.playbook';
/** A fit has a dozen steps or more, and each plays some games with all their branches. */
const LEAST_FIT_BUDGET = 2000;
/** A measured curve takes one part in this many of the budget. */
const CURVE_PARTS = 40;
const WEIGHT_COLUMNS = ['line', 'weight', 'weight_low', 'weight_high', 'start', 'status', 'rule'];
const TRACE_COLUMNS = ['generation', 'games', 'win_rate', 'win_rate_low', 'win_rate_high', 'lines'];

function freeLines({ lines, path }: PlayedPlaybook, typed?: readonly string[]): PlayedPlaybook['lines'] {
  if (!typed) return lines;
  const known = lines.map(({ name }) => name);
  const names = typed.map((word) => {
    const name = findName(word, known);
    if (name) return name;
    throw new InputError(`${path} has no line ${shown(word)}. ${suggestion(word, known)}`, ['params']);
  });
  return lines.filter(({ name }) => names.includes(name));
}

function checkRoom({ lines, path }: PlayedPlaybook, discover: number): void {
  if (lines.length === 0 && discover === 0) {
    throw new InputError(`${path} has no line to fit. Write some, or let it find them with --discover 20.`, [
      'entrants',
    ]);
  }
  if (discover > 0 && lines.length === MAX_LINES) {
    throw new InputError(`${path} has all the ${MAX_LINES} lines that a playbook may. Remove some.`, ['discover']);
  }
}

const valuesOf = (lines: readonly Pick<NamedLine, 'name' | 'weight'>[]): Values =>
  Object.fromEntries(lines.map(({ name, weight }) => [name, weight]));

const csvOf = (columns: string[], rows: readonly object[] = []): string =>
  csvLines([columns, ...rows.map((row) => Object.values(row))]);

export async function fitMethod(request: Request, book: PlayedPlaybook): Promise<Method> {
  const { rules, seed, start, rivals, bundles, budget, folder, logs } = request;
  checkRoom(book, request.discover);
  const free = freeLines(book, request.params);
  const discover = Math.min(request.discover, MAX_LINES - book.lines.length);
  const isMeasured = rivals.includes(SELF);
  const opponents = rivals.map((rival) => (rival === SELF ? asEntrant('the start', start) : rival));
  const trialGames = sideCount(rules) * opponents.length;
  const least = Math.max(LEAST_FIT_BUDGET, CURVE_PARTS * trialGames);
  if (budget < least) {
    const message = `A budget of ${counted(budget, 'game')} is too small to fit and validate. Give at least ${grouped(least)}.`;
    throw new InputError(message, ['budget']);
  }
  const curveTrials = isMeasured ? Math.ceil(budget / trialGames / CURVE_PARTS / MEASURED_STEPS) : 0;
  const gamesWith = (trials: number): number => (2 * trials + MEASURED_STEPS * curveTrials) * trialGames;
  const reserved = Math.floor(budget / trialGames / VALIDATION_PARTS);
  // What a step's games will cost is known only roughly, so the validation leaves room for the last to overrun.
  const validationTrials = Math.max(1, reserved - Math.ceil(Math.sqrt(budget) / trialGames));
  const played = gamesWith(validationTrials);
  const contest: Contest = { rules, seed, start, opponents, validationTrials };
  const base = baseUnder(free, book, bundles);
  const course = {
    rules,
    seed: `tune-fit:${seed}`,
    budget: budget - gamesWith(reserved),
    discover,
    lines: free,
    base,
    rivals,
    bundles,
  };
  const [baseHere, baseThere] = [await baseFrom('.', book, rules), await baseFrom(folder, book, rules)];
  const before = valuesOf(free);
  let kept: readonly NamedLine[] | PlayedPlaybook['lines'] = book.lines;
  let totalGames = budget;
  return {
    params: free.map(({ name }) => name),
    totalGames: () => totalGames,
    files: {
      [BEST_PLAYBOOK]: () => rewritten(book, kept, baseThere),
      'weights.csv': ({ weights }) => csvOf(WEIGHT_COLUMNS, weights),
      'validation.csv': ({ validation }) => csvTable(validation),
      'trace.csv': ({ trace }) => csvOf(TRACE_COLUMNS, trace),
    },
    exhibits: (found) => fitExhibits({ ...found, weights: found.weights! }, isMeasured),
    async play(session, { fitting }) {
      const { steps, worth, ...outcome } = await fitting.fit(course);
      const isDone = !fitting.interrupted;
      if (isDone) totalGames = session.games + played;
      const lines = namedLines(outcome.lines, free, book);
      const playerAt = (step: FitStep): Player => playerOfLines(namedLines(step.lines, free, book), book, bundles);
      const trace = !isMeasured
        ? ownCurve(steps)
        : isDone
          ? await measuredCurve(steps, playerAt, contest, curveTrials, session)
          : [];
      const validation = await validate(contest, playerOfLines(lines, book, bundles), session, logs);
      const improved = isImproved(validation);
      if (improved) kept = lines;
      const weights = lines.map((line) => weightRow(line, before, isDone));
      const candidate = valuesOf(lines.filter(({ origin }) => origin !== 'fixed'));
      const params = improved ? candidate : before;
      return {
        verdict: [tuneVerdict(validation), ...(isDone ? weightsVerdict(weights, worth, discover) : [])].join('\n'),
        start: before,
        params,
        candidate,
        entrant: kept.length > book.lines.length ? '' : spellPlayer(withValues(start, params), '.'),
        improved,
        validation,
        trace,
        weights,
        pointsPerWeight: Number(worth.toPrecision(3)),
        playbook: rewritten(book, kept, baseHere),
      };
    },
  };
}
