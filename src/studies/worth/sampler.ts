import type { Batch } from '../../core/chunks/batch.js';
import type { Bundles } from '../../core/chunks/entrant.js';
import type { Tally } from '../../core/chunks/tally.js';
import type { Seen } from '../../core/worth/choices.js';
import { addSeen, sampleSets } from '../../core/worth/sample.js';
import { ThreadPool } from '../../node/threads/pool.js';

/** Steps grow until they take this long, so that an interruption is soon heard. */
const STEP_SECONDS = 0.25;

interface Means {
  readonly bundles: Bundles;
  readonly moveTimeout: number;
  readonly signal?: AbortSignal;
}

/**
 * Plays the batch's first deal sets again, looking at each choice. It takes a thread of this machine, which watches
 * users' code. There is no sample of an entrant that is not lines or weights, or once the signal has come.
 */
export async function takeSample(
  { fixtures: [fixture, ...lacking], seed, firstSet }: Batch,
  tallies: readonly Tally[],
  { bundles, moveTimeout, signal }: Means,
): Promise<Seen[] | undefined> {
  const players = [...fixture.entrants, ...lacking.map(({ entrants }) => entrants[0])].flatMap((each) => each.players);
  const errand = { errand: 'worth', label: fixture.entrants.at(-1)!.label, players, bundles, moveTimeout };
  const pool = new ThreadPool(1);
  let seen: Seen[] = [];
  try {
    for (let played = 0, end = 0, step = 1; ;) {
      if (played === end) end = sampleSets(tallies, seen);
      if (played === end) return seen;
      if (signal?.aborted) return undefined;
      const input = { fixture, seed, from: firstSet + played, sets: Math.min(step, end - played) };
      const { value, seconds } = await pool.runErrand<Seen[] | undefined>({ ...errand, input });
      if (!value) return undefined;
      seen = addSeen(seen, value);
      played += input.sets;
      if (seconds < STEP_SECONDS) step *= 3;
    }
  } finally {
    await pool.close();
  }
}
