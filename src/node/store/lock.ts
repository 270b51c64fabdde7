import { createHash, randomBytes, randomInt } from 'node:crypto';
import { readdirSync, readFileSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError, RunError } from '../../core/text/errors.js';

const RENEW_MS = 1000;
const LAPSE_MS = 10_000;
const ATTEMPTS = 6;
const LONGEST_PAUSE_MS = 60;
/** All is in the name, so that no kill can leave half a lock: the system, the folder, the process and its start. */
const LOCK_NAME = /^\.lock-(\w+)-(\d+)-(\d+)-(\d*)-\w+$/;

function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}

/** Names the machine, boot and container within which a process id means something. */
function thisSystem(): string {
  const boot = orEmpty(() => readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'));
  const container = orEmpty(() => readlinkSync('/proc/self/ns/pid'));
  return createHash('sha256').update([hostname(), boot, container].join()).digest('hex').slice(0, 12);
}

/** When a live process began, which tells it from a later one with its id. Only Linux says. */
function startOf(pid: number): string {
  const stat = orEmpty(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return state === 'Z' ? '' : (fields[18] ?? '');
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Who holds the lock called `name`, unless its run is dead. */
function holderOf(folder: string, name: string): string | undefined {
  const [, system, inode, pid, start] = LOCK_NAME.exec(name)!;
  const renewedAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const isFresh = Date.now() - renewedAt < LAPSE_MS;
  if (system !== thisSystem()) {
    return isFresh ? `on another system; a dead one's lock lapses in ${LAPSE_MS / 1000} seconds` : undefined;
  }
  const isCopy = inode !== String(statSync(folder, { bigint: true }).ino);
  const isAlive = start === '' ? isFresh && exists(Number(pid)) : start === startOf(Number(pid));
  return isAlive && !isCopy ? `process ${pid}` : undefined;
}

/** The holder of any live lock but `own`. Dead ones are removed, which is safe because no name is ever used twice. */
function rivalOf(folder: string, own: string): string | undefined {
  for (const name of readdirSync(folder).filter((name) => name !== own && LOCK_NAME.test(name))) {
    const holder = holderOf(folder, name);
    if (holder) return holder;
    rmSync(join(folder, name), { force: true });
  }
  return undefined;
}

/** Keeps a folder to one live run. */
export class Lock {
  private readonly timer = setInterval(() => this.touch(), RENEW_MS).unref();

  private constructor(
    private readonly folder: string,
    private readonly name: string,
  ) {}

  /** A run puts its own lock down and then looks for others, so two cannot both miss each other. Both may step back. */
  static async take(folder: string): Promise<Lock> {
    const owner = [thisSystem(), statSync(folder, { bigint: true }).ino, process.pid, startOf(process.pid)].join('-');
    for (let attempt = 1; ; attempt++) {
      const name = `.lock-${owner}-${randomBytes(4).toString('hex')}`;
      writeFileSync(join(folder, name), '');
      const rival = rivalOf(folder, name);
      if (!rival) return new Lock(folder, name);
      rmSync(join(folder, name), { force: true });
      if (attempt === ATTEMPTS) {
        throw new InputError(`${folder} is in use by another run (${rival}). Stop that one, or choose another --out.`);
      }
      await sleep(randomInt(LONGEST_PAUSE_MS));
    }
  }

  /** A run that slept until its lock lapsed must write nothing more. */
  check(): void {
    if (statSync(join(this.folder, this.name), { throwIfNoEntry: false })) return;
    throw new RunError(`This run has lost its lock on ${this.folder}: it was removed, or another run took it over.`);
  }

  release(): void {
    clearInterval(this.timer);
    try {
      rmSync(join(this.folder, this.name));
    } catch {
      // A lock that is left behind blocks nothing once this process ends.
    }
  }

  private touch(): void {
    try {
      utimesSync(join(this.folder, this.name), new Date(), new Date());
    } catch {
      // The next write meets the same fault, and reports it.
    }
  }
}
