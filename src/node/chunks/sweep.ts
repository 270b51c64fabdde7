import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const LEAST_GARBAGE = 6_000_000;

let collect: (() => void) | undefined;
let live = 0;

/**
 * Collects this thread's garbage once there is a fair amount. Log text outlives the quick collections, and V8 would
 * let tens of megabytes of it pile up, so that a long run took more memory than a short one.
 */
export function sweep(): void {
  const used = getHeapStatistics().used_heap_size;
  live ||= used;
  if (used - live < Math.max(LEAST_GARBAGE, live / 2)) return;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
  live = getHeapStatistics().used_heap_size;
}
