// Shares an analysis among threads. Their findings are added in the file's order, so they cannot change a result.
import { fallbackWarning, kernelFailure } from '../../core/kernel/instances.js';
import { needsCode, needsProgram } from '../../core/chunks/entrant.js';
import type { Errand } from '../../node/threads/job.js';
import { ThreadPool } from '../../node/threads/pool.js';
import type { LoadedPolicy } from '../input/policy.js';
import type { Findings, Stretch } from './findings.js';
import type { Request } from './options.js';
import type { Task, TaskResult } from './weigh-task.js';

/** A job that takes no longer is over before threads would have started. */
const ALONE_MS = 300;
const BATCH_MS = 100;
const MOST_ROUNDS_A_BATCH = 256;

type Batch = readonly Stretch<LoadedPolicy>[];

interface Weighed {
  /** The games that a batch finished. */
  readonly games: number;
  readonly warnings: readonly string[];
}

/** Adds what was found in a batch. */
type Take = () => { readonly seconds: number; readonly warnings: readonly string[] };

const roundsIn = ({ first, last }: Stretch): number => Math.max(1, last - first + 1);

/** Regroups whole games into batches of `size()` rounds. A fault in reading comes after all that was read before it. */
async function* batchesOf(
  games: AsyncIterable<Stretch<LoadedPolicy>>,
  size: () => number,
): AsyncGenerator<Batch | { readonly error: unknown }> {
  let batch: Stretch<LoadedPolicy>[] = [];
  let room = size();
  let fault: { error: unknown } | undefined;
  try {
    for await (const game of games) {
      let { first } = game;
      do {
        const last = Math.min(game.last, first + room - 1);
        batch.push({ ...game, first, last, endsGame: last === game.last });
        room -= roundsIn(batch.at(-1)!);
        first = last + 1;
        if (room > 0) continue;
        yield batch;
        [batch, room] = [[], size()];
      } while (first <= game.last);
    }
  } catch (error) {
    fault = { error };
  }
  if (batch.length > 0) yield batch;
  if (fault) yield fault;
}

function errandOf(batch: Batch, { samples, seed, top, moveTimeout }: Request): Errand<Task> {
  const policies = [...new Set(batch.map(({ policy }) => policy))];
  const stretches = batch.map((stretch) => ({ ...stretch, policy: policies.indexOf(stretch.policy) }));
  return {
    errand: 'weigh',
    input: { method: { samples, seed, top }, stretches },
    label: policies[0].label,
    players: policies.map(({ player }) => player),
    bundles: Object.fromEntries(policies.flatMap(({ bundles }) => Object.entries(bundles))),
    moveTimeout,
  };
}

/** Adds `games` to `findings`, yielding as each batch goes in. Users' code always plays in the pool, which watches it. */
export async function* weighAll(
  games: AsyncIterable<Stretch<LoadedPolicy>>,
  findings: Findings,
  request: Request,
  signal?: AbortSignal,
): AsyncGenerator<Weighed> {
  const pending: { readonly batch: Batch; readonly take: Take | Promise<Take> }[] = [];
  let pool: ThreadPool | undefined;
  let [rounds, spent] = [0, 0];

  const size = (): number => Math.min(MOST_ROUNDS_A_BATCH, rounds, Math.ceil((BATCH_MS * rounds) / spent)) || 1;

  function weighHere(batch: Batch): Take {
    return () => {
      const began = performance.now();
      for (const stretch of batch) findings.weigh(stretch);
      const failure = kernelFailure();
      return { seconds: (performance.now() - began) / 1000, warnings: failure ? [fallbackWarning(failure)] : [] };
    };
  }

  /** A fault waits for its turn, so that the first in the file is the one reported. */
  function weighInPool(batch: Batch): Promise<Take> {
    pool ??= new ThreadPool(request.workers, 1);
    return pool.runErrand<TaskResult>(errandOf(batch, request)).then(
      (result) => () => {
        for (const [entrant, entries] of result.value.ledgers) findings.ledgerOf(entrant).append(entries);
        findings.turns.push(...result.value.turns);
        return result;
      },
      (error: unknown) => () => {
        throw error;
      },
    );
  }

  async function takeNext(): Promise<Weighed> {
    const { batch, take } = pending.shift()!;
    const add = await take;
    signal?.throwIfAborted();
    const { seconds, warnings } = add();
    spent += seconds * 1000;
    for (const stretch of batch) rounds += roundsIn(stretch);
    return { games: batch.filter(({ endsGame }) => endsGame).length, warnings };
  }

  const stop = (): Promise<void> | undefined => pool?.close();
  signal?.addEventListener('abort', stop);
  try {
    for await (const batch of batchesOf(games, size)) {
      signal?.throwIfAborted();
      if ('error' in batch) {
        while (pending.length > 0) yield await takeNext();
        throw batch.error;
      }
      const isShared = request.workers > 1 && request.turn === undefined && spent > ALONE_MS;
      const isUsers = batch.some(({ policy: { player } }) => needsCode(player) || needsProgram(player));
      pending.push({ batch, take: isShared || isUsers ? weighInPool(batch) : weighHere(batch) });
      while (pending.length > (isShared ? 2 * request.workers : 0)) yield await takeNext();
    }
    while (pending.length > 0) yield await takeNext();
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
}
