import type { Player } from '../../core/chunks/entrant.js';
import { estimateText, intervalText, PERCENT, POINTS, valueText } from '../../output/figures.js';
import type { Batch, Fixture, LogPlan } from '../../core/chunks/batch.js';
import { sideCount } from '../../core/rules/rules.js';
import type { Session } from '../run/session.js';
import { estimateRate, type Estimate, type Sums } from '../../core/stats/intervals.js';
import { estimateRateChange } from '../../core/stats/paired.js';
import { estimateIn, withInterval, type WithInterval } from '../../core/stats/columns.js';
import { asEntrant, winsIn, type Contest } from './search.js';

export interface ValidationRow extends WithInterval<'win_rate' | 'win_rate_change'> {
  entrant: 'start' | 'tuned';
  games: number;
}

const NO_CHANGE: Estimate = { value: 0, low: 0, high: 0 };

/** Each opponent has deal sets of its own, so that the sets of all of them are independent and their sums add. */
function validationBatches(tuning: Contest, tuned: Player, logs?: LogPlan): Batch[] {
  const { rules, seed, start, opponents, validationTrials: sets } = tuning;
  const gamesEach = sets * opponents.length * sideCount(rules);
  const rivals = [asEntrant('start', start), asEntrant('tuned', tuned)];
  return opponents.map((opponent, index) => {
    const fixtures = rivals.map((rival, place): Fixture => ({
      rules,
      entrants: [rival, opponent],
      name: `${rival.label} against ${opponent.label}`,
      firstGame: place * gamesEach,
    }));
    return { seed: `tune-validation:${seed}`, fixtures, firstSet: index * sets, sets, logs };
  });
}

function validationRow(entrant: ValidationRow['entrant'], wins: Sums, change: Estimate): ValidationRow {
  return {
    entrant,
    games: Number(wins.y),
    ...withInterval('win_rate', estimateRate(wins)),
    ...withInterval('win_rate_change', change),
  };
}

/** Plays the start and the tuned player on the same deals, which the search never saw. */
export async function validate(
  tuning: Contest,
  tuned: Player,
  session: Session,
  logs?: LogPlan,
): Promise<ValidationRow[]> {
  const tallies = await session.play(validationBatches(tuning, tuned, logs));
  const [before, after] = [0, 1].map((place) => winsIn(tallies.map((pair) => pair[place])));
  const products = tallies.reduce((sum, pair) => sum + pair[1].winsWithBase, 0n);
  return [
    validationRow('start', before, NO_CHANGE),
    validationRow('tuned', after, estimateRateChange(before, after, products)),
  ];
}

export function isImproved([, tuned]: readonly ValidationRow[]): boolean {
  return (tuned.win_rate_change_low ?? 0) > 0;
}

export function tuneVerdict(validation: readonly ValidationRow[]): string {
  const [start, tuned] = validation;
  const change = estimateIn(tuned, 'win_rate_change');
  if (change.high === null)
    return 'No gain is shown: the run stopped before the tuned values were validated. The start is kept.';
  const [before, after] = [start, tuned].map((row) => estimateText(estimateIn(row, 'win_rate'), PERCENT));
  const figures =
    `on unseen deals the tuned values won ${after} and the start ${before}, ` +
    `a change of ${valueText(change, POINTS)} percentage points (95% interval ${intervalText(change, POINTS)}).`;
  if (isImproved(validation)) return `Tuning helped: ${figures}`;
  const advice =
    change.high < 0 ? 'The start is better, and is kept.' : 'The start is kept. A larger budget may find a gain.';
  return `Tuning found no gain: ${figures} ${advice}`;
}
