import { getHeapStatistics } from 'node:v8';

const LEAST_GARBAGE = 6_000_000;

let live = 0;

/**
 * Collects this thread's garbage once there is a fair amount. Log text outlives the quick collections, and V8 would
 * let tens of megabytes of it pile up, so that a long run took more memory than a short one.
 * Only capicu's own processes have `gc`.
 */
export function sweep(): void {
  const used = getHeapStatistics().used_heap_size;
  live ||= used;
  if (used - live < Math.max(LEAST_GARBAGE, live / 2)) return;
  globalThis.gc?.();
  live = getHeapStatistics().used_heap_size;
}
