const QUIET_MS = 700;
/** The microseconds of CPU that watching for so long may take. */
const IDLE_CPU = 10_000;

export class Unsettled extends Error {}

/**
 * Settles as `load` does, or fails once nothing is left that could end its wait: it has opened no timer, file or
 * socket, and nothing in this process is at work.
 */
export function unlessUnsettled<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Loaded>((resolve, reject) => {
    let before = process.cpuUsage();
    timer = setInterval(() => {
      const { user, system } = process.cpuUsage(before);
      before = process.cpuUsage();
      if (user + system > IDLE_CPU || process.getActiveResourcesInfo().length > open) return;
      reject(new Unsettled('it awaits a promise that never settles.'));
    }, QUIET_MS);
    const open = process.getActiveResourcesInfo().length;
    load().then(resolve, reject);
  }).finally(() => clearInterval(timer));
}
