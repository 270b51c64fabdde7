// Shares an analysis among threads. Their findings are added in the file's order, so they cannot change a result.
import { Piscina } from 'piscina';
import { kernelFailure } from '../../core/kernel/instances.js';
import { needsProgram } from '../../node/entrants/entrant.js';
import { builtFile } from '../../node/files/installation.js';
import type { LoadedPolicy } from '../shared/policy.js';
import type { Findings, Stretch } from './findings.js';
import type { Request } from './options.js';
import type { SentPolicy, Task, TaskResult } from './weigh-task.js';

/** A job that takes no longer is over before threads would have started. */
const ALONE_MS = 300;
const BATCH_MS = 100;
const MOST_ROUNDS_A_BATCH = 256;

type Batch = readonly Stretch<LoadedPolicy>[];

interface Weighed {
  /** The games that a batch finished. */
  readonly games: number;
  /** Why the kernel could not start, if it could not. */
  readonly failure?: string;
}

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

function taskOf(batch: Batch, { samples, seed, top }: Request): Task {
  const sent = new Map<LoadedPolicy, SentPolicy>();
  for (const { policy } of batch) {
    sent.set(policy, { label: policy.label, spec: policy.spec, player: policy.player, bundles: policy.bundles });
  }
  const stretches = batch.map((stretch) => ({ ...stretch, policy: sent.get(stretch.policy)! }));
  return { method: { samples, seed, top }, stretches };
}

function startThreads(workers: number): Piscina<Task, TaskResult | undefined> {
  const threads = new Piscina<Task, TaskResult | undefined>({
    filename: builtFile('src/studies/analyze/thread.js'),
    // They start as they are needed, and stay.
    minThreads: 0,
    maxThreads: workers,
    idleTimeout: 60_000,
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
    execArgv: [],
  });
  // A thread that dies in a task fails that task.
  return threads.on('error', () => {});
}

/**
 * Adds `games` to `findings`, yielding as each batch goes in. A batch whose policy fails or prints on a thread is weighed
 * again on this one, so that the user sees what one thread would have shown.
 */
export async function* weighAll(
  games: AsyncIterable<Stretch<LoadedPolicy>>,
  findings: Findings,
  request: Request,
  signal?: AbortSignal,
): AsyncGenerator<Weighed> {
  const pending: { readonly batch: Batch; readonly result?: Promise<TaskResult | undefined> }[] = [];
  let threads: ReturnType<typeof startThreads> | undefined;
  let [rounds, spent] = [0, 0];

  const size = (): number => Math.min(MOST_ROUNDS_A_BATCH, rounds, Math.ceil((BATCH_MS * rounds) / spent)) || 1;
  const isForThreads = (batch: Batch): boolean =>
    request.workers > 1 &&
    request.turn === undefined &&
    spent > ALONE_MS &&
    !batch.some(({ policy }) => needsProgram(policy.player));

  async function takeNext(): Promise<Weighed> {
    const { batch, result } = pending.shift()!;
    const found = await result;
    signal?.throwIfAborted();
    const began = performance.now();
    if (found) for (const [entrant, entries] of found.ledgers) findings.ledgerOf(entrant).append(entries);
    else for (const stretch of batch) findings.weigh(stretch);
    spent += found?.milliseconds ?? performance.now() - began;
    for (const stretch of batch) rounds += roundsIn(stretch);
    return { games: batch.filter(({ endsGame }) => endsGame).length, failure: found?.failure ?? kernelFailure() };
  }

  const stop = (): Promise<void> | undefined => threads?.destroy();
  signal?.addEventListener('abort', stop);
  try {
    for await (const batch of batchesOf(games, size)) {
      signal?.throwIfAborted();
      if ('error' in batch) {
        while (pending.length > 0) yield await takeNext();
        throw batch.error;
      }
      const pool = isForThreads(batch) ? (threads ??= startThreads(request.workers)) : undefined;
      pending.push({ batch, result: pool?.run(taskOf(batch, request)).catch(() => undefined) });
      while (pending.length > (pool ? 2 * request.workers : 0)) yield await takeNext();
    }
    while (pending.length > 0) yield await takeNext();
  } finally {
    signal?.removeEventListener('abort', stop);
    await stop();
  }
}
