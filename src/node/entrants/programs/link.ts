// A bot must answer at once, and a pipe cannot be read so. A keeper thread talks to the programs while the asker sleeps.
import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import type { Program } from '../entrant.js';
import { builtFile } from '../../files/installation.js';

export interface Question {
  readonly program: Program;
  /** Questions with the same key go to the same process. */
  readonly key: string;
  /** Tells one game's bot from the next's. */
  readonly bot: number;
  /** A JSON object: the protocol's line, but for `protocol` and `newGame`. */
  readonly fields: string;
  readonly turns: readonly string[];
}

/** An index into the question's turns, or what the program did wrong. */
export type Reply = number | { readonly what: string; readonly detail: string };

/** One end of a line between a playing thread and a keeper. */
export interface Link {
  readonly port: MessagePort;
  /** One shared word, which is 1 while a question is open. */
  readonly asking: Int32Array;
  readonly moveTimeout: number;
}

export function wake(asking: Int32Array): void {
  Atomics.store(asking, 0, 0);
  Atomics.notify(asking, 0);
}

/** Blocks this thread until the reply comes. */
export function ask({ port, asking }: Link, question: Question): Reply {
  Atomics.store(asking, 0, 1);
  port.postMessage(question);
  while (Atomics.load(asking, 0) === 1) Atomics.wait(asking, 0, 1);
  const reply = receiveMessageOnPort(port)?.message as Reply | undefined;
  return reply ?? { what: 'could not be reached', detail: 'The thread that ran its process has stopped.' };
}

/** Owns the thread that keeps one playing thread's programs. It outlives that thread, to clear up after it. */
export class Keeper {
  private readonly asking = new Int32Array(new SharedArrayBuffer(4));
  // This address is wrong in the playing threads' bundle, but they are handed their links and start no keeper.
  private readonly thread = new Worker(builtFile('src/node/entrants/programs/keeper.js'), { execArgv: [] });
  private readonly exited = new Promise((resolve) => this.thread.on('error', () => {}).on('exit', resolve));

  constructor() {
    this.thread.unref();
    void this.exited.then(() => wake(this.asking));
  }

  get isAsked(): boolean {
    return Atomics.load(this.asking, 0) === 1;
  }

  link(moveTimeout: number): Link {
    const { port1, port2 } = new MessageChannel();
    this.thread.postMessage({ port: port1, asking: this.asking, moveTimeout } satisfies Link, [port1]);
    return { port: port2, asking: this.asking, moveTimeout };
  }

  /** Resolves once all of its programs have gone. */
  async close(): Promise<void> {
    this.thread.ref();
    this.thread.postMessage(null);
    await this.exited;
  }
}
