import { seedKey, Stream } from '../../core/engine/random.js';
import type { Entrant, Player } from '../../core/chunks/entrant.js';
import type { Choice } from '../../core/bots/params.js';
import { spellPlayer } from '../../node/entrants/spell.js';
import type { Rules } from '../../core/rules/rules.js';
import type { Batch } from '../../core/chunks/batch.js';
import type { Session } from '../run/session.js';
import { EntrantCount, type Tally } from '../../core/chunks/tally.js';
import { addSums, estimateRate, type Sums } from '../../core/stats/intervals.js';
import { influential, type Generation } from '../../core/stats/influence.js';
import { optimise, type Probe } from '../../core/stats/optimiser.js';
import { withInterval, type WithInterval } from '../../core/stats/columns.js';
import type { Space, Values } from './space.js';

/** What is tuned, and against whom. A trial is one deal set against each opponent. */
export interface Contest {
  readonly rules: Rules;
  readonly seed: string;
  readonly start: Player;
  readonly opponents: readonly Entrant[];
  readonly validationTrials: number;
}

export interface Tuning extends Contest {
  readonly space: Space;
  readonly searchTrials: number;
}

/** The best guess as a generation began, and how it did in that generation. */
export interface TraceRow extends WithInterval<'win_rate'> {
  generation: number;
  /** All the games of the search so far. */
  games: number;
  /** In a fit, how many lines it had. */
  lines?: number;
  [param: `param_${string}`]: Choice;
}

export function withValues(player: Player, values: Values): Player {
  return { source: player.source, params: { ...player.params, ...values } };
}

export function asEntrant(label: string, player: Player): Entrant {
  return { label, spec: spellPlayer(player, '.'), players: [player] };
}

/** The first entrant's wins, over tallies that share no deal set. */
export function winsIn(tallies: readonly Tally[]): Sums {
  return tallies.map((tally) => tally.ofEntrant(0, EntrantCount.Wins)).reduce(addSums);
}

/** A batch for each candidate and opponent, so that even a short generation spreads over the threads. */
function batchesFor(tuning: Tuning, { point, trials }: Probe, firstTrial: number): Batch[] {
  const { rules, seed, start, space, opponents, searchTrials } = tuning;
  const candidate = asEntrant('candidate', withValues(start, space.valuesAt(point)));
  return opponents.map((opponent, index) => ({
    seed: `tune-search:${seed}`,
    fixtures: [{ rules, entrants: [candidate, opponent] }],
    firstSet: index * searchTrials + firstTrial,
    sets: trials,
    pace: `tune-search:${index}`,
    unlisted: true,
  }));
}

function traceRow(generation: number, games: number, wins: Sums, values: Values): TraceRow {
  const params = Object.entries(values).map(([name, value]) => [`param_${name.replaceAll('-', '_')}`, value]);
  return { generation, games, ...withInterval('win_rate', estimateRate(wins)), ...Object.fromEntries(params) };
}

interface Searched {
  readonly values: Values;
  readonly trace: TraceRow[];
  /** The parameters that the search's games do not show to matter. */
  readonly noDifference: string[];
}

/** Without the best guess, which leads its generation and has no mirror image. */
function generationOf(space: Space, [, ...probes]: readonly Probe[], [, ...scores]: readonly number[]): Generation {
  const settings = probes.map(({ point }) => {
    const values = space.valuesAt(point);
    const shares = space.sharesOf(values);
    return space.names.map((name, at) => (typeof values[name] === 'number' ? shares[at] : String(values[name])));
  });
  return { trials: probes[0].trials, settings, scores };
}

/** Searches for better values. If the session is interrupted, they are the best guess so far. */
export async function search(tuning: Tuning, session: Session): Promise<Searched> {
  const { seed, start, space, opponents, searchTrials } = tuning;
  const random = new Stream().start(seedKey(`tune-candidates:${seed}`), 0, 0, 0);
  const optimiser = optimise(space.place(space.valuesOf(start)), searchTrials, random);
  const trace: TraceRow[] = [];
  const generations: Generation[] = [];
  let firstTrial = 0;
  let step = optimiser.next();
  while (!step.done) {
    const probes = step.value;
    const tallies = (await session.play(probes.flatMap((probe) => batchesFor(tuning, probe, firstTrial)))).flat();
    const wins = probes.map(() => winsIn(tallies.splice(0, opponents.length)));
    const values = space.valuesAt(probes[0].point);
    trace.push(traceRow(trace.length + 1, session.games, wins[0], values));
    if (session.interrupted) return { values, trace, noDifference: [] };
    firstTrial += Math.max(...probes.map(({ trials }) => trials));
    const scores = wins.map(({ x, y }) => Number(x) / Number(y));
    generations.push(generationOf(space, probes, scores));
    step = optimiser.next(scores);
  }
  const matters = influential(generations, space.names.length);
  return { values: space.valuesAt(step.value), trace, noDifference: space.names.filter((_, at) => !matters[at]) };
}
