// Shares a run's deal sets among Web Workers, and hands their results to the desk in order.
import { Engine } from '../engine/workers.js';
import type { Question } from './engine/question.js';
import type { Report } from './engine/report.js';
import type { LabServices } from './engine/worker.js';

const MOST_HANDS = 8;
/** A hand's chunks grow until one takes this many ms, or a few times its quickest on a slow machine. */
const CHUNK_TIME = 150;
/** However quick the games, the page hears of them this often. */
const LEAST_CHUNKS = 24;

type Hand = Engine<LabServices>;

const newHand = (): Hand =>
  new Engine(() => new Worker(new URL('./engine/worker.ts', import.meta.url), { type: 'module' }));

/** Checks what is typed, and adds up a run. It plays nothing, so it always answers at once. */
export const desk = newHand();
const hands = Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, MOST_HANDS) }, newHand);

export async function refuseMistakes(text: string): Promise<void> {
  const [mistake] = await desk.call('playbookMistakes', text);
  if (mistake) throw new Error(`Mend line ${mistake.row} of the playbook first: ${mistake.message}`);
}

function stopHands(): void {
  for (const hand of hands) hand.stop('The run was stopped.');
}

async function share<Part>(
  [first, end]: readonly [number, number],
  signal: AbortSignal,
  play: (hand: Hand, from: number, sets: number) => Promise<Part>,
  commit: (part: Part) => Promise<void>,
): Promise<void> {
  const most = Math.ceil((end - first) / LEAST_CHUNKS);
  const early = new Map<number, { part: Part; sets: number }>();
  let [dealt, committed] = [first, first];
  async function work(hand: Hand): Promise<void> {
    for (let size = 1, quickest = Infinity; dealt < end;) {
      signal.throwIfAborted();
      const [from, sets, began] = [dealt, Math.min(size, most, end - dealt), performance.now()];
      dealt += sets;
      early.set(from, { part: await play(hand, from, sets), sets });
      const took = performance.now() - began;
      quickest = Math.min(quickest, took);
      if (took < Math.max(CHUNK_TIME, 3 * quickest)) size = 2 * sets;
      const commits: Promise<void>[] = [];
      for (let next; !signal.aborted && (next = early.get(committed)); committed += next.sets) {
        early.delete(committed);
        commits.push(commit(next.part));
      }
      await Promise.all(commits);
    }
  }
  await Promise.all(hands.map(work));
  signal.throwIfAborted();
}

/** Plays what `question` asks, and reports as it goes. Once `signal` comes, it fails. Run one at a time. */
export async function conduct(question: Question, signal: AbortSignal, hear: (report: Report) => void): Promise<void> {
  signal.addEventListener('abort', stopHands);
  const sets = await desk.call('begin', question);
  await share(
    [0, sets],
    signal,
    (hand, ...range) => hand.call('play', question, ...range),
    (played) => desk.call('addPlayed', played).then(hear),
  );
  if (question.study === 'match') return;
  for (let from = 0, end; (end = await desk.call('sampleEnd')) > from; from = end) {
    await share(
      [from, end],
      signal,
      (hand, ...range) => hand.call('sample', question, ...range),
      (seen) => desk.call('addSample', seen),
    );
  }
  hear(await desk.call('sampledReport'));
}
