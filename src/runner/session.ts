import type { Bundles } from '../entrants/entrant.js';
import type { Batch, ChunkResult, Executor } from './batch.js';
import type { Chunker } from './chunker.js';
import { faultError } from './commands.js';
import type { RunFolder } from './folder.js';
import { gamesPerSet } from './seating.js';
import { Tally } from './tally.js';

/** Chunks sent ahead for each slot, so that none idles while an earlier chunk is awaited. */
const CHUNKS_AHEAD = 3;

export interface SessionParts {
  readonly executor: Executor;
  readonly chunker: Chunker;
  readonly bundles: Bundles;
  readonly folder?: RunFolder;
  readonly signal?: AbortSignal;
  readonly onGames: (games: number) => void;
}

interface Sent {
  readonly index: number;
  readonly sets: number;
  readonly result: Promise<ChunkResult>;
}

/** Plays a study's batches. Chunks are committed strictly in order, so nothing depends on how they were played. */
export class Session {
  games = 0;
  /** Whether the signal cut some batch short. */
  interrupted = false;

  constructor(private readonly parts: SessionParts) {}

  /** By batch and fixture, the tally of all its deal sets, or of those played before an interruption. */
  async play(batches: readonly Batch[]): Promise<Tally[][]> {
    const tallies = batches.map(({ fixtures }) => fixtures.map((fixture) => new Tally(fixture)));
    const unsent = this.send(batches);
    const sent: Sent[] = [];
    for (;;) {
      while (sent.length < CHUNKS_AHEAD * this.parts.executor.slots && !this.parts.signal?.aborted) {
        const next = unsent.next();
        if (next.done) break;
        sent.push(next.value);
      }
      const oldest = sent.shift();
      const result = oldest && (await this.unlessAborted(oldest.result));
      if (!oldest || !result) break;
      this.commit(batches[oldest.index], oldest.sets, result, tallies[oldest.index]);
    }
    if (this.games === 0) this.parts.signal?.throwIfAborted();
    this.interrupted ||= batches.some((batch, index) => tallies[index][0].sets < batch.sets);
    return tallies;
  }

  private *send(batches: readonly Batch[]): Generator<Sent> {
    const { executor, chunker, bundles } = this.parts;
    for (const [index, batch] of batches.entries()) {
      for (let done = 0; done < batch.sets;) {
        const sets = Math.min(chunker.size(batch), batch.sets - done);
        const result = executor.play({ batch, from: batch.firstSet + done, sets, bundles });
        result.catch(() => {}); // its failure is met in its turn, or not at all if the run ends first
        yield { index, sets, result };
        done += sets;
      }
    }
  }

  private commit(batch: Batch, sets: number, result: ChunkResult, tallies: readonly Tally[]): void {
    if (result.fault) throw faultError(batch, result.fault);
    this.parts.chunker.learn(batch, sets, result);
    this.parts.folder?.append(result.logs);
    tallies.forEach((tally, fixture) => tally.add(result.tallies[fixture]));
    this.games += sets * batch.fixtures.reduce((sum, fixture) => sum + gamesPerSet(fixture), 0);
    this.parts.onGames(this.games);
  }

  /** Racing one long-lived promise would keep every result alive, so each wait has a listener of its own. */
  private unlessAborted(result: Promise<ChunkResult>): Promise<ChunkResult | undefined> {
    const { signal } = this.parts;
    return new Promise((resolve, reject) => {
      const abort = (): void => resolve(undefined);
      if (signal?.aborted) return abort();
      signal?.addEventListener('abort', abort);
      result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
    });
  }
}
