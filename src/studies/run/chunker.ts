import type { Batch, ChunkResult } from '../../core/chunks/batch.js';

const CHUNK_SECONDS = 0.1;
const CHUNK_LOG_CHARACTERS = 100_000;
const MOST_GROWTH = 8;

/** Sizes chunks from how earlier ones went: long enough to be cheap to send, and short enough to keep memory flat. */
export class Chunker {
  private readonly sizes = new Map<Batch | string, number>();

  /** With `fixedSize`, every chunk has that many deal sets. */
  constructor(private readonly fixedSize?: number) {}

  size(batch: Batch): number {
    return this.fixedSize ?? this.sizes.get(batch.pace ?? batch) ?? 1;
  }

  learn(batch: Batch, sets: number, { seconds, logs }: ChunkResult): void {
    const characters = Object.values(logs).reduce((sum, text) => sum + text.length, 0);
    const room = Math.min(CHUNK_SECONDS / seconds, CHUNK_LOG_CHARACTERS / characters);
    const size = Math.min(sets * room, Math.max(sets * MOST_GROWTH, this.size(batch)));
    this.sizes.set(batch.pace ?? batch, Math.max(1, Math.floor(size)));
  }
}
