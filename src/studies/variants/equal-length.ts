import type { Rules } from '../../core/rules/rules.js';
import { MAX_POINTS } from '../../core/rules/switches.js';
import type { Fixture } from '../../core/chunks/batch.js';
import type { Session } from '../run/session.js';
import { GameCount, type Tally } from '../../core/chunks/tally.js';

/** The most targets that are tried for one variant. */
export const MAX_TRIALS = 8;
const SHARE_OF_SETS = 1 / 8;
const FEWEST_SETS = 400;
/** A length within this share of the base's ends the search. */
const CLOSE_ENOUGH = 0.002;
/** No trial's target is more than this many times the last, lest its games be very long. */
const MAX_GROWTH = 3;
/** Under `streak=reset` a game's length grows exponentially with its target. */
const MAX_STREAK_GROWTH = 1.25;

interface Trial {
  readonly target: number;
  readonly rounds: number;
}

/** The deal sets that each trial plays, when the study itself plays `sets`. */
export function trialSets(sets: number): number {
  return Math.max(Math.ceil(sets * SHARE_OF_SETS), Math.min(sets, FEWEST_SETS));
}

function nearest(trials: readonly Trial[], goal: number): Trial {
  return trials.reduce((best, trial) => (Math.abs(trial.rounds - goal) < Math.abs(best.rounds - goal) ? trial : best));
}

/** Each trial lies between the closest too short and too long before it, so the latest of each kind are the closest. */
function guess(trials: readonly Trial[], goal: number, rules: Rules): number {
  const short = trials.findLast(({ rounds }) => rounds < goal);
  const long = trials.findLast(({ rounds }) => rounds > goal);
  if (short && long) {
    const share = (goal - short.rounds) / (long.rounds - short.rounds);
    // Staying off the ends shrinks the gap even where length rises in steps.
    return short.target + (long.target - short.target) * Math.min(0.9, Math.max(0.1, share));
  }
  // A game overshoots its target by about half a round. Each miss on the same side lengthens the stride.
  const { target, rounds } = trials.at(-1)!;
  const growth = 1 + trials.length * ((goal - 0.5) / (rounds - 0.5) - 1);
  const most = rules.streak === 'reset' ? Math.max(MAX_STREAK_GROWTH, 1 + 1 / target) : MAX_GROWTH;
  return target * Math.min(most, Math.max(1 / MAX_GROWTH, growth));
}

/** The target to try next, unless the search is over. */
function nextTarget(trials: readonly Trial[], goal: number, rules: Rules): number | undefined {
  if (trials.length === MAX_TRIALS || Math.abs(nearest(trials, goal).rounds - goal) <= goal * CLOSE_ENOUGH) return;
  const target = Math.min(MAX_POINTS, Math.max(1, Math.round(guess(trials, goal, rules))));
  return trials.some((trial) => trial.target === target) ? undefined : target;
}

function roundsPerGame(tally: Tally): number {
  return Number(tally.ofGames(GameCount.Rounds).x) / tally.games;
}

interface Search {
  /** The base, then the variants. */
  readonly fixtures: readonly Fixture[];
  /** The study's own seed and number of deal sets. */
  readonly seed: string;
  readonly sets: number;
  readonly withTarget: (fixture: Fixture, target: number) => Promise<Fixture>;
}

/** The fixtures, each variant with the target that brings its games nearest in length to the base's. */
export async function equalizeLengths(session: Session, search: Search): Promise<Fixture[]> {
  const { fixtures, withTarget } = search;
  // Every trial plays the same deals, which the study itself never sees.
  const batch = { seed: `equal-length:${search.seed}`, firstSet: 0, sets: trialSets(search.sets), unlisted: true };
  const [first] = await session.play([{ ...batch, fixtures }]);
  const trialOf = (tally: Tally): Trial => ({ target: tally.fixture.rules.target, rounds: roundsPerGame(tally) });
  const goal = roundsPerGame(first[0]);
  const trials = first.map((tally) => [trialOf(tally)]);
  while (!session.interrupted) {
    const open: { index: number; fixture: Fixture }[] = [];
    for (const [index, fixture] of fixtures.entries()) {
      const target = nextTarget(trials[index], goal, fixture.rules);
      if (target !== undefined) open.push({ index, fixture: await withTarget(fixture, target) });
    }
    if (open.length === 0) break;
    const [tallies] = await session.play([{ ...batch, fixtures: open.map(({ fixture }) => fixture) }]);
    if (!session.interrupted) open.forEach(({ index }, place) => trials[index].push(trialOf(tallies[place])));
  }
  const matched: Fixture[] = [];
  for (const [index, fixture] of fixtures.entries()) {
    matched.push(await withTarget(fixture, nearest(trials[index], goal).target));
  }
  return matched;
}
