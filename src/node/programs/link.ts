// A bot must answer at once, so a playing thread blocks on its program's pipe. A keeper thread does all that cannot wait
// for it: it starts the programs, times them, reads their error output, and wakes the asker when one fails.
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { Program } from '../../core/chunks/entrant.js';
import { builtFile } from '../files/installation.js';
import { SHORTAGES, shortageIn, unstarted, type Failure } from './failure.js';

/** The words that a playing thread shares with its keeper. */
export const enum Shared {
  /** The number of the program that is being asked, `STARTING`, or 0. */
  Asked,
  /** 1 until the keeper has replied to a request. */
  Waiting,
  /** 0 as the keeper loads, then `RUNNING`, and at last `STOPPED` plus the index of any shortage that stopped it. */
  Keeper,
  Count,
}

export const STARTING = -1;
export const RUNNING = 1;
const STOPPED = 3;

/** The words that they share for each program. */
export const enum Status {
  Answers,
  HasFailed,
  Count,
}

/** A program to start, on named pipes whose other ends the playing thread holds. */
export interface Launch {
  readonly program: Program;
  readonly input: string;
  readonly output: string;
  readonly status: Int32Array;
}

/** `start` is answered with any failure, and `fail` with the program's first, once it is dead. `stop` is not answered. */
export type Request = { readonly id: number } & ({ start: Launch } | { fail: Failure } | { stop: true });

/** One end of a line between a playing thread and a keeper. */
export interface Link {
  readonly port: MessagePort;
  readonly shared: Int32Array;
  readonly moveTimeout: number;
}

const TICK_MS = 100;
/** A thread that made its own keeper is not told if that cannot load, since it is blocked. */
const LOADING_TICKS = 300;

export function sharedWords(count: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(4 * count));
}

/** Blocks this thread until the reply comes. */
export function request({ port, shared }: Link, message: Request): Failure | undefined {
  Atomics.store(shared, Shared.Waiting, 1);
  port.postMessage(message);
  for (let ticks = 0; Atomics.wait(shared, Shared.Waiting, 1, TICK_MS) !== 'not-equal'; ticks++) {
    const state = Atomics.load(shared, Shared.Keeper);
    if (state === RUNNING || (state === 0 && ticks < LOADING_TICKS)) continue;
    const shortage = SHORTAGES[state - STOPPED];
    if (shortage) return unstarted(shortage);
    return { what: 'could not be reached', detail: 'The thread that runs its process has stopped.' };
  }
  return receiveMessageOnPort(port)?.message as Failure | undefined;
}

/** Owns the thread that keeps one playing thread's programs. It outlives that thread, to clear up after it. */
export class Keeper {
  private readonly shared = sharedWords(Shared.Count);
  private readonly thread: Worker | undefined;
  private readonly exited: Promise<unknown> | undefined;

  constructor() {
    try {
      // This address is wrong in the playing threads' bundle, but they are handed their links and start no keeper.
      const file = builtFile('src/node/programs/keeper.js');
      const thread = (this.thread = new Worker(file, { execArgv: [], workerData: this.shared }));
      this.exited = new Promise((resolve) => thread.on('exit', resolve)).then(() => this.noteEnd());
      thread.on('error', (error) => this.noteEnd(error)).unref();
      Keeper.open.add(this);
    } catch (error) {
      this.noteEnd(error);
    }
  }

  private static readonly open = new Set<Keeper>();

  static {
    // Node waits for its threads as it exits, and one that is blocked on a program would keep it waiting.
    process.on('exit', () => Keeper.open.forEach(({ thread }) => thread?.postMessage(null)));
  }

  get isAsked(): boolean {
    return Atomics.load(this.shared, Shared.Asked) !== 0;
  }

  link(moveTimeout: number): Link {
    const { port1, port2 } = new MessageChannel();
    this.thread?.postMessage({ port: port1, shared: this.shared, moveTimeout } satisfies Link, [port1]);
    return { port: port2, shared: this.shared, moveTimeout };
  }

  /** Resolves once all of its programs have gone. */
  async close(): Promise<void> {
    this.thread?.ref();
    this.thread?.postMessage(null);
    await this.exited;
  }

  private noteEnd(error?: unknown): void {
    Keeper.open.delete(this);
    if (Atomics.load(this.shared, Shared.Keeper) > RUNNING) return;
    Atomics.store(this.shared, Shared.Keeper, STOPPED + SHORTAGES.indexOf(shortageIn(error)!));
  }
}
