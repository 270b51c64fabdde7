import { bundlesFor, type Bundles } from '../../core/chunks/entrant.js';
import { playersIn, type Batch, type ChunkResult, type Executor } from '../../core/chunks/batch.js';
import { FaultError } from './commands.js';
import { isReady, nextMark, sampleOf, signatureOf, type Sample } from './signature.js';
import { Tally } from '../../core/chunks/tally.js';

const CHUNK_SECONDS = 0.1;

export interface Stage {
  readonly executor: Executor;
  readonly bundles: Bundles;
  readonly moveTimeout: number;
  readonly signal?: AbortSignal;
}

/** One of a batch's fixtures on its own, with no logs. */
export function alone({ seed, firstSet, sets, unlisted }: Batch, fixture: Batch['fixtures'][number]): Batch {
  return { seed, firstSet, sets, unlisted, fixtures: [fixture] };
}

/** Plays a batch of one fixture from its start, only to see how it goes. A bot's failure is a `FaultError`. */
export class Rehearsal {
  readonly tally: Tally;
  private seconds = 0;
  private chunkSets = 1;

  constructor(
    private readonly batch: Batch,
    private readonly stage: Stage,
  ) {
    this.tally = new Tally(batch.fixtures[0]);
  }

  get sample(): Sample {
    return sampleOf(this.tally, this.seconds);
  }

  /** Plays on until it has played `sets`, and gives their digest. */
  async playTo(sets: number): Promise<string> {
    while (this.tally.sets < sets) await this.step(sets);
    return signatureOf(this.tally).digest;
  }

  /** Plays on until it has enough for a signature, or `most` sets. */
  async playEnough(most = Infinity): Promise<void> {
    while (this.tally.sets < most && !isReady(this.sample)) await this.step(Math.min(most, nextMark(this.tally.sets)));
  }

  /** The tally of a single deal set, counted from the batch's first. It is kept apart from the others. */
  async playSet(set: number): Promise<Tally> {
    const tally = new Tally(this.tally.fixture);
    tally.add((await this.play(set, 1)).tallies[0]);
    return tally;
  }

  /** Plays a chunk on each slot. */
  private async step(end: number): Promise<void> {
    const { chunkSets, tally } = this;
    const chunks: Promise<ChunkResult>[] = [];
    for (let from = tally.sets; from < end && chunks.length < this.stage.executor.slots; from += chunkSets)
      chunks.push(this.play(from, Math.min(chunkSets, end - from)));
    const results = await Promise.all(chunks);
    for (const { tallies, seconds } of results) {
      tally.add(tallies[0]);
      this.seconds += seconds;
    }
    if (results[0].seconds < CHUNK_SECONDS) this.chunkSets *= 2;
  }

  private async play(from: number, sets: number): Promise<ChunkResult> {
    const { batch } = this;
    const { executor, moveTimeout, signal } = this.stage;
    signal?.throwIfAborted();
    const bundles = bundlesFor(playersIn(batch), this.stage.bundles);
    const result = await executor.play({ batch, from: batch.firstSet + from, sets, bundles, moveTimeout });
    signal?.throwIfAborted();
    if (result.fault) throw new FaultError(batch, result.fault, moveTimeout);
    return result;
  }
}

/** Whether more playings of the first `sets` all give one digest. On one thread, that finds what a bot remembers too. */
export async function repeats(batch: Batch, sets: number, stage: Stage, digest?: string): Promise<boolean> {
  const again = (): Promise<string> => new Rehearsal(batch, stage).playTo(sets);
  return (digest ?? (await again())) === (await again());
}

export function erraticWarning(label: string, where: string): string {
  return (
    `${label} does not repeat its own moves on the same deals, so capicu cannot check that it is the same bot ${where}. ` +
    'Take all chance from the random or randomSeed that it is given, and keep nothing from game to game.'
  );
}
