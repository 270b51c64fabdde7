// A fit's learning curve.
import { withInterval } from '../../core/stats/columns.js';
import { estimateRate, type Sums } from '../../core/stats/intervals.js';
import type { Player } from '../../core/chunks/entrant.js';
import type { FitStep } from '../run/fitting.js';
import type { Session } from '../run/session.js';
import { asEntrant, winsIn, type Contest, type TraceRow } from './search.js';

/** How many steps are measured, where the fit's own games cannot tell. */
export const MEASURED_STEPS = 8;

function rowOf(step: FitStep, steps: readonly FitStep[], wins: Sums): TraceRow {
  return {
    generation: steps.indexOf(step),
    games: Math.floor(step.spent),
    ...withInterval('win_rate', estimateRate(wins)),
    lines: step.lines.length,
  };
}

/** Each game of a step has a deal set of its own. The first step is a short trial, and is left out. */
export function ownCurve(steps: readonly FitStep[]): TraceRow[] {
  return steps.slice(1).map((step) => {
    const [games, wins] = [BigInt(step.games), BigInt(step.wins)];
    return rowOf(step, steps, { sets: games, x: wins, y: games, xx: wins, xy: wins, yy: games });
  });
}

/** Against itself a bot always wins its share, so some steps play the validation's opponents, `sets` deal sets each. */
export async function measuredCurve(
  steps: readonly FitStep[],
  playerOf: (step: FitStep) => Player,
  { rules, seed, opponents }: Contest,
  sets: number,
  session: Session,
): Promise<TraceRow[]> {
  const chosen = Array.from(
    { length: MEASURED_STEPS },
    (_, point) => steps[1 + Math.round((point * (steps.length - 2)) / (MEASURED_STEPS - 1))],
  );
  const learners = chosen.map((step) => asEntrant(`step ${steps.indexOf(step)}`, playerOf(step)));
  const batches = opponents.map((opponent, index) => ({
    seed: `tune-curve:${seed}`,
    fixtures: learners.map((learner) => ({ rules, entrants: [learner, opponent] })),
    firstSet: index * sets,
    sets,
    unlisted: true,
  }));
  const tallies = await session.play(batches);
  if (session.interrupted) return [];
  return chosen.map((step, point) => rowOf(step, steps, winsIn(tallies.map((each) => each[point]))));
}
