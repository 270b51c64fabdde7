// The keeper thread: it is sent links to serve, and at last a null.
import { parentPort } from 'node:worker_threads';
import { messageOf } from '../../../core/text/errors.js';
import { Child } from './child.js';
import { wake, type Link, type Question, type Reply } from './link.js';

/** Enough for every seat of several entrants. Beyond it, the one that has waited longest is stopped. */
const MOST_CHILDREN = 16;

/** The most recently asked comes last. */
const children = new Map<string, Child>();
let isClosing = false;
let stopping: Promise<unknown> = Promise.resolve();

function dismiss(key: string): void {
  stopping = Promise.all([stopping, children.get(key)?.stop()]).then(() => {});
  children.delete(key);
}

async function answer(question: Question, seconds: number): Promise<Reply> {
  const { key, program } = question;
  const child = children.get(key) ?? new Child(program);
  children.delete(key);
  children.set(key, child);
  if (children.size > MOST_CHILDREN) dismiss([...children.keys()][0]);
  const reply = await child.ask(question, seconds);
  if (typeof reply !== 'number') dismiss(key);
  return reply;
}

function serve({ port, asking, moveTimeout }: Link): void {
  const unstarted = (error: unknown): Reply => ({ what: 'could not be started', detail: messageOf(error) });
  port.on('message', async (question: Question) => {
    if (isClosing) return;
    port.postMessage(await answer(question, moveTimeout).catch(unstarted));
    wake(asking);
  });
}

async function close(): Promise<void> {
  isClosing = true;
  for (const key of children.keys()) dismiss(key);
  await stopping;
  process.exit(); // of this thread alone
}

parentPort?.on('message', (link: Link | null) => (link ? serve(link) : close()));
