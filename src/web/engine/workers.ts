// The page only draws. The engine runs in three workers, so that no slow job stands in another's way.
import { wrap } from 'comlink';
import type { Services } from './worker.js';

type Calls = Record<PropertyKey, (...args: unknown[]) => Promise<never>>;

/** A worker that offers some services. It starts when it is first called. */
export class Engine<Offered extends Record<string, (...args: never[]) => unknown>> {
  #running?: { readonly worker: Worker; readonly calls: Calls };
  readonly #waiting = new Set<(error: Error) => void>();

  constructor(private readonly launch: () => Worker) {}

  call<Name extends keyof Offered>(
    name: Name,
    ...args: Parameters<Offered[Name]>
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    const { calls } = (this.#running ??= this.#start());
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      void calls[name](...args)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /** Ends any work in hand, which fails with `reason`. The next call starts a new worker. */
  stop(reason: string): void {
    if (this.#waiting.size === 0) return;
    this.#running?.worker.terminate();
    this.#running = undefined;
    for (const reject of this.#waiting) reject(new Error(reason));
    this.#waiting.clear();
  }

  #start(): { worker: Worker; calls: Calls } {
    const worker = this.launch();
    worker.onerror = ({ message }) => this.stop(message ?? 'The engine did not load. Is the server still running?');
    return { worker, calls: wrap(worker) as unknown as Calls };
  }
}

const launch = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

/** Quick jobs: rules, files, and a round's story. */
export const clerk = new Engine<Services>(launch);
/** The bots, which may think for ever. */
export const players = new Engine<Services>(launch);
/** Hints, advice and each move's worth. */
export const analyst = new Engine<Services>(launch);
