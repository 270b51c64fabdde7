// The page only draws. The engine runs in three workers, so that no slow job stands in another's way.
import { wrap } from 'comlink';
import type { Services } from './worker.js';

type Calls = Record<keyof Services, (...args: unknown[]) => Promise<never>>;

class Engine {
  #running?: { readonly worker: Worker; readonly calls: Calls };
  readonly #waiting = new Set<(error: Error) => void>();

  call<Name extends keyof Services>(
    name: Name,
    ...args: Parameters<Services[Name]>
  ): Promise<Awaited<ReturnType<Services[Name]>>> {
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
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onerror = ({ message }) => this.stop(message ?? 'The engine did not load. Is the server still running?');
    return { worker, calls: wrap(worker) as unknown as Calls };
  }
}

/** Quick jobs: rules, files, and a round's story. */
export const clerk = new Engine();
/** The bots, which may think for ever. */
export const players = new Engine();
/** Hints, advice and each move's worth. */
export const analyst = new Engine();
