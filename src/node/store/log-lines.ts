import { readSync } from 'node:fs';
import type { LogName } from '../../core/chunks/batch.js';

const BLOCK_BYTES = 1 << 16;
/** A character for each byte, so that text comes back as it was, wherever a block ends. */
export const BYTES = 'latin1';
const RECORD_START = '{"format":1,"game":';
const DIGITS = /^\d+$/;

/** A log no longer holds the lines that capicu wrote. */
export class DamagedLog extends Error {}

/** Steps through some of a log's bytes a line at a time. A CSV line may hold line breaks between quotes. */
export class LogLines {
  /** The number of the line's game. A header has none. */
  game: number | undefined;
  private line = '';
  private afterGame = 0;
  private text = '';
  private at = 0;
  private nextQuote = Infinity;
  private isHeaderNext: boolean;
  private readonly isCsv: boolean;
  private readonly block = Buffer.allocUnsafe(BLOCK_BYTES);

  constructor(
    private readonly descriptor: number,
    name: LogName,
    private position: number,
    private readonly end: number,
  ) {
    this.isCsv = name.endsWith('.csv');
    this.isHeaderNext = this.isCsv && position === 0;
  }

  /** Moves to the next line, if there is one. */
  next(): boolean {
    let end: number;
    while ((end = this.lineEnd()) < 0) if (!this.readMore()) return false;
    this.line = this.text.slice(this.at, end + 1);
    this.at = end + 1;
    this.game = this.isHeaderNext ? undefined : this.readGame();
    this.isHeaderNext = false;
    return true;
  }

  /** The line, with another number for its game unless it is a header. */
  numbered(game: number): string {
    if (this.game === undefined) return this.line;
    return `${this.isCsv ? '' : RECORD_START}${game}${this.line.slice(this.afterGame)}`;
  }

  private readGame(): number {
    const start = this.isCsv ? '' : RECORD_START;
    this.afterGame = this.line.indexOf(',', start.length);
    const digits = this.line.slice(start.length, this.afterGame);
    if (!this.line.startsWith(start) || !DIGITS.test(digits)) throw new DamagedLog();
    return Number(digits);
  }

  private lineEnd(): number {
    let end = this.text.indexOf('\n', this.at);
    while (this.nextQuote < end) {
      const closing = this.text.indexOf('"', this.nextQuote + 1);
      if (closing < 0) return -1;
      if (closing > end) end = this.text.indexOf('\n', closing);
      this.findQuote(closing + 1);
    }
    return end;
  }

  private findQuote(from: number): void {
    const found = this.isCsv ? this.text.indexOf('"', from) : -1;
    this.nextQuote = found < 0 ? Infinity : found;
  }

  private readMore(): boolean {
    const bytes = readSync(
      this.descriptor,
      this.block,
      0,
      Math.min(BLOCK_BYTES, this.end - this.position),
      this.position,
    );
    if (bytes === 0 && this.at < this.text.length) throw new DamagedLog();
    this.position += bytes;
    this.text = this.text.slice(this.at) + this.block.toString(BYTES, 0, bytes);
    this.at = 0;
    this.findQuote(0);
    return bytes > 0;
  }
}
