// The keeper thread: it is sent links to serve, and at last a null.
import { parentPort, workerData } from 'node:worker_threads';
import { tooSlow, watchForStall } from '../guard/limits.js';
import { Child } from './child.js';
import type { Failure } from './failure.js';
import { RUNNING, Shared, type Link, type Request } from './link.js';

const FLUSH = 'A program must end each answer with a newline, and flush its output.';

const shared = workerData as Int32Array;
const children = new Map<number, Child>();
let isClosing = false;
let stopping: Promise<unknown> = Promise.resolve();
let stopWatching = (): void => {};

const asked = (): number => Atomics.load(shared, Shared.Asked);

function dismiss(id: number): void {
  stopping = Promise.all([stopping, children.get(id)?.stop(id === asked())]).then(() => {});
  children.delete(id);
}

function progress(): string | undefined {
  const id = asked();
  const answers = children.get(id)?.progress;
  return answers === undefined ? undefined : `${id} ${answers}`;
}

function watch(seconds: number): void {
  stopWatching();
  stopWatching = watchForStall(seconds, progress, () => {
    void children.get(asked())?.fail({ what: tooSlow(seconds), detail: FLUSH });
    watch(seconds);
  });
}

async function answer(request: Exclude<Request, { stop: true }>): Promise<Failure | undefined> {
  if (isClosing) return { what: 'was stopped', detail: '' };
  if ('fail' in request) return children.get(request.id)?.fail(request.fail);
  const child = new Child(request.start);
  children.set(request.id, child);
  return child.start();
}

function serve({ port, moveTimeout }: Link): void {
  watch(moveTimeout);
  port.on('message', async (request: Request) => {
    if ('stop' in request) return dismiss(request.id);
    port.postMessage(await answer(request));
    Atomics.store(shared, Shared.Waiting, 0);
    Atomics.notify(shared, Shared.Waiting);
  });
}

async function close(): Promise<void> {
  isClosing = true;
  for (const id of children.keys()) dismiss(id);
  await stopping;
  process.exit(); // of this thread alone
}

Atomics.store(shared, Shared.Keeper, RUNNING);
parentPort?.on('message', (link: Link | null) => (link ? serve(link) : close()));
