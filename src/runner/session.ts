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
  readonly moveTimeout: number;
  readonly folder?: RunFolder;
  readonly signal?: AbortSignal;
  readonly onGames: (games: number) => void;
}

/** Ends play early, by looking at a batch's tallies at fixed counts of deal sets and at its end. */
export interface StoppingRule<State = unknown> {
  /** All that the rule remembers, as plain JSON. Putting a saved one back restores the rule. */
  state: State;
  /** The first count beyond `sets` at which to look. It depends on `sets` alone. */
  nextLook(sets: number): number;
  /** Takes a look, and says whether to stop. */
  look(tallies: readonly Tally[]): boolean;
}

interface Sent {
  readonly index: number;
  readonly sets: number;
  /** Whether the chunk ends at a look, or at its batch's end. */
  readonly endsAtLook: boolean;
  readonly result: Promise<ChunkResult>;
}

/** Plays a study's batches. Chunks are committed strictly in order, so nothing depends on how they were played. */
export class Session {
  games = 0;
  /** Whether the signal cut some batch short. */
  interrupted = false;

  constructor(private readonly parts: SessionParts) {}

  /**
   * By batch and fixture, the tally of all its deal sets, or of those before an interruption or the rule's stop.
   * Chunks are sent ahead past a look, and those beyond a stop are dropped with their logs and faults.
   */
  async play(batches: readonly Batch[], rule?: StoppingRule): Promise<Tally[][]> {
    const tallies = batches.map(({ fixtures }) => fixtures.map((fixture) => new Tally(fixture)));
    const unsent = this.send(batches, rule);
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
      if (oldest.endsAtLook && rule?.look(tallies[oldest.index])) return tallies;
    }
    if (this.games === 0) this.parts.signal?.throwIfAborted();
    this.interrupted ||= batches.some((batch, index) => tallies[index][0].sets < batch.sets);
    return tallies;
  }

  private *send(batches: readonly Batch[], rule?: StoppingRule): Generator<Sent> {
    const { executor, chunker, bundles, moveTimeout } = this.parts;
    for (const [index, batch] of batches.entries()) {
      for (let done = 0; done < batch.sets;) {
        const end = Math.min(rule?.nextLook(done) ?? Infinity, batch.sets);
        const sets = Math.min(chunker.size(batch), end - done);
        const result = executor.play({ batch, from: batch.firstSet + done, sets, bundles, moveTimeout });
        result.catch(() => {}); // its failure is met in its turn, or not at all if the run ends first
        yield { index, sets, endsAtLook: done + sets === end, result };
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
