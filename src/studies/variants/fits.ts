// Players that are fitted to each variant, as by training, owe something to luck. So the fit is made several times, each
// plays its own share of the deal sets, and the intervals come from the scatter between them.
import type { Estimate } from '../../core/stats/intervals.js';
import { acrossReplicates } from '../../core/stats/replicates.js';
import type { Batch, Fixture } from '../../core/chunks/batch.js';
import { gamesPerSet } from '../../core/chunks/seating.js';
import { Tally } from '../../core/chunks/tally.js';
import type { Session } from '../run/session.js';

/** Each costs a whole fit. With three the intervals would be half as wide again, and with five a fifth narrower. */
export const FITS = 4;

/** Seats the players of one fit. */
export type Fit = (fixture: Fixture) => Fixture;

/** A fixture's games. */
export interface Games {
  readonly tally: Tally;
  /** The same games by fit, if the players were fitted. */
  readonly byFit?: readonly Tally[];
}

/** The least and the most that a figure can be. */
export type Range = readonly [least: number, most: number];

function shareOf(batch: Batch, fit: Fit, index: number, fits: number): Batch {
  const [from, to] = [index, index + 1].map((edge) => Math.ceil((batch.sets * edge) / fits));
  const { fixtures, firstSet, logs } = batch;
  const before = from * Math.min(...fixtures.map(gamesPerSet));
  return {
    ...batch,
    fixtures: fixtures.map(fit),
    firstSet: firstSet + from,
    sets: to - from,
    logs: logs && { ...logs, record: Math.max(0, logs.record - before) },
  };
}

/** By fixture, the games of `batch`, whose deal sets are shared out among the `fits`, if there are any. */
export async function playFitted(session: Session, batch: Batch, fits?: readonly Fit[]): Promise<Games[]> {
  if (!fits) return (await session.play([batch]))[0].map((tally) => ({ tally }));
  const shares = await session.play(fits.map((fit, index) => shareOf(batch, fit, index, fits.length)));
  return shares[0].map(({ fixture }, index) => {
    const byFit = shares.map((tallies) => tallies[index]);
    const tally = new Tally(fixture);
    for (const share of byFit) tally.add(share.toJSON());
    return { tally, byFit };
  });
}

/** A figure of some fixtures that played the same deal sets, with the luck of the fits in its interval. */
export function figureOf(
  games: readonly Games[],
  estimate: (tallies: Tally[], alpha?: number) => Estimate,
  [least, most]: Range,
  alpha?: number,
): Estimate {
  const whole = estimate(
    games.map(({ tally }) => tally),
    alpha,
  );
  const replicates = games[0].byFit?.flatMap(({ sets }, fit) => {
    const { value } = estimate(games.map(({ byFit }) => byFit![fit]));
    return value === null ? [] : [{ value, weight: sets }];
  });
  if (!replicates) return whole;
  const { value, low, high } = acrossReplicates(whole, replicates, alpha);
  return { value, low: low === null ? null : Math.max(least, low), high: high === null ? null : Math.min(most, high) };
}
