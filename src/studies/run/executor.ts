import { availableParallelism } from 'node:os';
import type { Executor } from '../../core/chunks/batch.js';
import { ThreadPool } from '../../node/threads/pool.js';
import type { OptionValues, RUN_OPTIONS } from '../input/options.js';
import type { Controls } from '../input/study.js';

/** The way of playing chunks that the options ask for. A study that `trains` needs its own threads even with a queue. */
export async function openExecutor(
  options: OptionValues<typeof RUN_OPTIONS>,
  controls: Controls,
  trains = false,
): Promise<Executor> {
  controls.signal?.throwIfAborted();
  if (options.queue === undefined) return new ThreadPool(options.workers ?? availableParallelism());
  const warn = (text: string): void => controls.onWarning?.(text);
  if (options.workers !== undefined && !trains)
    warn('With a queue, workers has no effect: each capicu worker sets its own.');
  const { openQueue } = await import('../../node/queue/coordinator.js');
  return openQueue(options.queue, warn);
}
