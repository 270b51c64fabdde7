import { InputError, shown } from '../../core/text/errors.js';
import { readName } from '../../core/text/names.js';
import { readNumber, toNumber } from '../../core/text/values.js';
import { counted } from '../../output/figures.js';
import { sideCount, type Rules } from '../../core/rules/rules.js';
import type { StoppingRule } from '../run/session.js';
import { EntrantCount, type Tally } from '../../core/chunks/tally.js';
import { estimateRate } from '../../core/stats/intervals.js';
import { eloOfRate } from '../../core/stats/ratings.js';
import {
  decide,
  logLikelihoodRatio,
  nextLook,
  STOPPED_ALPHA,
  USUAL_ERROR_RATE,
  type Bounds,
  type Decision,
  type ErrorRates,
  type SetCounts,
} from '../../core/stats/sprt.js';
import { rounded, withInterval, type WithInterval } from '../../core/stats/columns.js';
import type { OptionTable, OptionValues } from '../input/options.js';
import { summaryRow, type SummaryRow } from './tables.js';

export const SPRT_GAMES = 1_000_000;
const MAX_ELO = 1000;
const [MIN_ERROR_RATE, MAX_ERROR_RATE] = [0.0001, 0.25];

type Hypothesis = Exclude<Decision, 'undecided'>;

/** A sequential test, as it was asked for. */
export interface Test {
  readonly bounds: Bounds;
  readonly rates: ErrorRates;
  readonly expected?: Hypothesis;
}

/** The row of sprt.csv. Elo and sets are the first entrant's. */
export interface SprtRow extends WithInterval<'elo'> {
  elo0: number;
  elo1: number;
  llr: number;
  decision: Decision;
  games: number;
  sets_lost: number;
  sets_split: number;
  sets_won: number;
}

/** A row of sprt-trace.csv. */
export interface LookRow {
  games: number;
  llr: number;
}

export interface SprtFindings {
  readonly sprt: SprtRow;
  readonly sprtTrace: LookRow[];
  readonly errorRates: ErrorRates;
  /** With `expect`: the decision that was expected, and whether the test came to it. */
  readonly expectation?: { readonly expected: Hypothesis; readonly met: boolean };
}

function readBounds(value: unknown, name: string): Bounds {
  const parts: unknown = typeof value === 'string' ? value.split(',') : value;
  if (!Array.isArray(parts) || parts.length !== 2) {
    const given = Array.isArray(value) ? `a list of ${value.length}` : shown(value);
    throw new InputError(`${name} must be two Elo differences, such as 0,10, not ${given}.`);
  }
  const [elo0, elo1] = Array.from(parts, (part) => readNumber(part, `Each bound of ${name}`, -MAX_ELO, MAX_ELO) + 0);
  if (elo0 < elo1) return [elo0, elo1];
  throw new InputError(`The first bound of ${name} must be below the second, as in 0,10, not ${elo0},${elo1}.`);
}

/** Without the last digits' error, so that 7% and 0.07 are one number. */
function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

function readErrorRate(value: unknown, name: string): number {
  const percent = typeof value === 'string' ? /^(.*)%\s*$/.exec(value)?.[1] : undefined;
  const rate = percent === undefined ? toNumber(value) : tidy(toNumber(percent) / 100);
  if (rate >= MIN_ERROR_RATE && rate <= MAX_ERROR_RATE) return rate;
  throw new InputError(
    `${name} must be a chance from ${MIN_ERROR_RATE} to ${MAX_ERROR_RATE}, such as 0.05 or 5%, not ${shown(value)}.`,
  );
}

export const SPRT_OPTIONS = {
  sprt: {
    value: 'ELO0,ELO1',
    help: 'Stop once a sequential test decides between these Elo leads; --games is then a cap (default: 1,000,000)',
    read: readBounds,
  },
  alpha: { value: 'RATE', help: "The test's chance of H1 when the lead is ELO0 (default: 0.05)", read: readErrorRate },
  beta: { value: 'RATE', help: "The test's chance of H0 when the lead is ELO1 (default: 0.05)", read: readErrorRate },
  expect: {
    value: 'H0|H1',
    help: 'Exit with status 3 unless the test decides this',
    read: (value): Hypothesis => readName(value, ['H0', 'H1'], 'decision'),
  },
} as const satisfies OptionTable;

export function readTest(options: OptionValues<typeof SPRT_OPTIONS>): Test | undefined {
  const { sprt: bounds, alpha = USUAL_ERROR_RATE, beta = USUAL_ERROR_RATE, expect: expected } = options;
  if (bounds) return { bounds, rates: { alpha, beta }, expected };
  const stray = (['expect', 'alpha', 'beta'] as const).find((name) => options[name] !== undefined);
  if (stray === undefined) return undefined;
  throw new InputError(`${stray} needs a sequential test. Add one, as in --sprt 0,10, or leave ${stray} out.`, [stray]);
}

/** The rates that a run's identity and command name. Runs that were saved with none had the usual ones. */
export function unusualRates(test?: Test): Partial<ErrorRates> {
  return Object.fromEntries(Object.entries(test?.rates ?? {}).filter(([, rate]) => rate !== USUAL_ERROR_RATE));
}

export function checkTestable(entrants: number, rules: Rules): void {
  const sides = sideCount(rules);
  if (sides !== 2) {
    throw new InputError(`sprt needs a game with two sides, and this has ${sides}. Set players=2, or leave sprt out.`, [
      'sprt',
    ]);
  }
  if (entrants !== 2) {
    throw new InputError(`sprt compares two entrants, not ${entrants}. Name the new one, then the old one.`, ['sprt']);
  }
}

/** A set's wins are 0, 1 or 2, so their sum and the sum of their squares give all three counts. */
function setCounts(tally: Tally): SetCounts {
  const { sets, x, xx } = tally.ofEntrant(0, EntrantCount.Wins);
  const won = (xx - x) / 2n;
  const split = x - 2n * won;
  return [Number(sets - split - won), Number(split), Number(won)];
}

/** All that the test remembers. */
interface SprtState {
  readonly looks: LookRow[];
  decision: Decision;
}

export function sprtRule({ bounds, rates }: Test): StoppingRule<SprtState> {
  return {
    state: { looks: [], decision: 'undecided' },
    nextLook,
    look([tally]) {
      const { llr, decision } = decide(setCounts(tally), bounds, rates);
      this.state.looks.push({ games: tally.games, llr: rounded(llr) });
      this.state.decision = decision;
      return decision !== 'undecided';
    },
  };
}

/** With a summary of its own, whose intervals allow for the stopping. */
export function sprtFindings(
  tally: Tally,
  { bounds, rates, expected }: Test,
  { looks, decision }: SprtState,
): SprtFindings & { summary: SummaryRow[] } {
  const { games } = tally;
  const counts = setCounts(tally);
  const llr = rounded(logLikelihoodRatio(counts, bounds));
  const elo = eloOfRate(estimateRate(tally.ofEntrant(0, EntrantCount.Wins), STOPPED_ALPHA), games);
  const [[elo0, elo1], [sets_lost, sets_split, sets_won]] = [bounds, counts];
  return {
    sprt: { elo0, elo1, llr, decision, games, sets_lost, sets_split, sets_won, ...withInterval('elo', elo) },
    // An interruption may fall between two looks.
    sprtTrace: looks.at(-1)?.games === games ? looks : [...looks, { games, llr }],
    errorRates: rates,
    summary: tally.fixture.entrants.map((_, entrant) => summaryRow(tally, entrant, STOPPED_ALPHA)),
    ...(expected && { expectation: { expected, met: decision === expected } }),
  };
}

export function sprtVerdict({ sprt: row, errorRates }: SprtFindings, first: string, second: string): string {
  const { elo0, elo1, decision } = row;
  const after = `after ${counted(row.games, 'game')}`;
  const lead = `${first}'s lead over ${second}`;
  const outcome = {
    H1: `The test passed ${after} (H1): ${lead} is more than ${elo0} Elo.`,
    H0: `The test failed ${after} (H0): ${lead}, if any, is less than ${elo1} Elo.`,
    undecided: `The test is undecided ${after}: it needs more games to choose between ${elo0} and ${elo1} Elo for ${lead}.`,
  }[decision];
  const percent = tidy(100 * (decision === 'H1' ? errorRates.alpha : errorRates.beta));
  const risk = decision === 'undecided' ? '' : ` Were that untrue, at most about ${percent}% of tests would say so.`;
  const alike = row.sets_lost + row.sets_won === 0 ? ' Every deal set was split, as when two entrants play alike.' : '';
  return outcome + risk + alike;
}

/** What to say of a test that did not end as expected. */
export function unmetExpectation({ sprt, expectation }: Partial<SprtFindings>): string | undefined {
  if (!sprt || !expectation || expectation.met) return undefined;
  const outcome =
    sprt.decision === 'undecided'
      ? `is undecided at its cap of ${counted(sprt.games, 'game')}. A larger --games lets it go on`
      : `decided ${sprt.decision}`;
  return `Expected ${expectation.expected}, but the test ${outcome}.`;
}
