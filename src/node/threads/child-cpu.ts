// Node counts no child's CPU time, but Linux does.
import { readdirSync, readFileSync } from 'node:fs';

const TICKS_A_SECOND = 100;

/** From /proc/PID/stat: the process's own ticks, and those of the children that it has seen out. */
function ticksOf(pid: string): { own: number; ended: number } {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  const [user, system, endedUser, endedSystem] = stat.slice(stat.lastIndexOf(')')).split(' ').slice(12).map(Number);
  return { own: user + system, ended: endedUser + endedSystem };
}

/** Any thread or process may end as it is being read. */
function unlessGone<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function ticksBelow(pid: string): number {
  const { ended } = ticksOf(pid);
  return readdirSync(`/proc/${pid}/task`)
    .flatMap(
      (task) => unlessGone(() => readFileSync(`/proc/${pid}/task/${task}/children`, 'latin1').match(/\d+/g)) ?? [],
    )
    .reduce((sum, child) => sum + (unlessGone(() => ticksOf(child).own + ticksBelow(child)) ?? 0), ended);
}

/** The CPU time of all that this process has started, running or ended, where the system tells it. */
export function descendantsCpuSeconds(): number | undefined {
  return unlessGone(() => ticksBelow('self') / TICKS_A_SECOND);
}
